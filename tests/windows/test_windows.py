"""What is particular to Windows."""

import json
import re
import shlex
import shutil
import subprocess
import zipfile
from pathlib import Path

from PIL import Image

from tests.cli.test_player_library import DECLARED
from tests.support.pictures import share_that_differs
from tests.support.program import BUILD, HEIST, TRAILBACK, ProgramTest
from tests.support.sharing import unpack
from tests.support.viewer import YARD, ViewerTest, duel
from tests.support.wine import HELPERS, PREFIX, WINDOWS, WINE, UnderWine, needs_wine, on_drive

SYSTEM_DLLS = {
    "advapi32",
    "gdi32",
    "imm32",
    "kernel32",
    "msvcrt",
    "ole32",
    "oleaut32",
    "shell32",
    "user32",
    "version",
    "winmm",
}
JAPANESE = "試合 記録/美術館.json"


@needs_wine
class Package(UnderWine, ProgramTest):
    def describe(self, name):
        return self.run_program("x86_64-w64-mingw32-objdump", "-p", WINDOWS / name).stdout

    def test_each_program_and_library_needs_only_the_systems_own(self):
        for name in ("trailback.exe", "trailback.com", "heist.exe", "trailback.dll", "trailback-player.dll"):
            needed = set(re.findall(r"dll name: (\S+)\.dll", self.describe(name).lower()))
            self.assertIn("kernel32", needed)
            self.assertEqual(needed - SYSTEM_DLLS, set(), name)

    def test_a_double_click_opens_no_console_and_a_shell_waits_for_the_launcher(self):
        for name in ("trailback", "heist"):
            self.assertIn("(Windows GUI)", self.describe(f"{name}.exe"))
            self.assertIn("(Windows CUI)", self.describe(f"{name}.com"))
        done = self.wine(WINDOWS / "trailback.com", "info", "無い.json", status=1)
        self.assertIn("無い.json: cannot open it: No such file", done.stderr)

    def test_a_command_prints_whole_letters_in_a_console(self):
        self.write("duel.json", duel("美術館"))
        for file, wanted in (("duel.json", "美術館"), ("無い.json", "無い.json")):
            line = shlex.join([WINE, "cmd", "/c", on_drive(WINDOWS / "trailback"), "info", file])
            shown = self.run_program(
                "script", "-qc", line, "/dev/null", stdin=subprocess.DEVNULL, status=None
            )
            self.assertIn(wanted, shown.stdout)

    def test_the_unpacked_zip_shares_a_match(self):
        [archive] = BUILD.glob("trailback-*-windows.zip")
        zipfile.ZipFile(archive).extractall(self.folder / "道具")
        licences = (self.folder / "道具/licences.txt").read_text()
        for name in ("Trailback", "SDL", "FreeType", "HarfBuzz", "Inter", "MinGW-w64"):
            self.assertIn(f"==== {name} ====", licences)
        self.write("duel.json", duel())
        self.wine(self.folder / "道具/trailback.exe", "share", "duel.json", "-o", "page.html")
        self.assertEqual(list(unpack(self.folder / "page.html")[1]), ["duel.json"])

    def test_the_player_shows_only_its_own_functions_and_draws_as_on_linux(self):
        exported = (
            self.describe("trailback-player.dll").split("[Ordinal/Name Pointer] Table")[1].split("\n\n")[0]
        )
        self.assertEqual(set(re.findall(r"\] (\w+)", exported)), DECLARED)
        self.run_program(HEIST, "--bots", "--seed", 41, "-o", "heist.json")
        self.env["WINEPATH"] = on_drive(WINDOWS)
        self.wine(HELPERS / "recap_game.exe", "heist.json", 40, "windows.raw")
        self.run_program(BUILD / "tests/recap_game", "heist.json", 40, "linux.raw")
        pictures = [
            Image.frombytes("RGBA", (640, 360), (self.folder / name).read_bytes())
            for name in ("windows.raw", "linux.raw")
        ]
        self.assertLess(share_that_differs(*pictures), 0.001)


@needs_wine
class Paths(UnderWine, ProgramTest):
    def titles(self, *files):
        found = self.trailback_json("find", "event:Wave", *files, "--json")
        return [moment["match"] for moment in found["moments"]]

    def test_drive_letters_backslashes_and_long_paths(self):
        deep = self.write("/".join(["フォルダー" * 8] * 8) + "/duel.json", duel())
        for path in (on_drive(deep), "\\\\?\\" + on_drive(deep), "z:" + str(deep)):
            self.assertEqual(self.trailback_json("info", path, "--json")["title"], "Duel")
        self.trailback("convert", on_drive(deep), "-o", on_drive(deep.with_suffix(".csv")))
        self.assertEqual(sorted(path.name for path in deep.parent.iterdir()), ["duel.csv", "duel.json"])

    def test_wildcards_stand_for_files_in_any_part_of_a_path(self):
        for name in ("one/b.json", "one/a.json", "one/.hidden.json", "two/c.json", "two/c.txt"):
            self.write(name, duel())
        self.assertEqual(self.titles("one\\*.json"), ["one/a.json", "one/b.json"])
        self.assertEqual(self.titles("*\\?.json"), ["one/a.json", "one/b.json", "two/c.json"])
        self.assertEqual(self.titles("t*/c.json"), ["two/c.json"])
        self.assertIn("one\\*.csv: cannot open it", self.trailback("info", "one\\*.csv", status=1).stderr)

    def test_an_input_is_known_under_another_spelling(self):
        before = self.write("Log.csv", "t,id,x,y\n0,a,0,0\n1,a,1,1\n2,a,2,2\n").read_bytes()
        other = on_drive(self.folder / "LOG.CSV")
        for line in (f"heatmap Log.csv -o {other}", f"heatmap - -o {other} < Log.csv"):
            done = self.wine("cmd", "/c", f"{on_drive(WINDOWS)}\\trailback.com {line}", status=None)
            self.assertIn("another name", done.stderr)
        self.assertEqual((self.folder / "Log.csv").read_bytes(), before)

    def test_a_converted_replay_finds_its_map_from_another_folder_or_drive(self):
        self.write("maps/yard.json", json.dumps(YARD))
        self.write("in/duel.json", duel(map="..\\maps\\yard.json"))
        (self.folder / "out/deep").mkdir(parents=True)
        on_c = PREFIX / f"drive_c/{self.folder.name}.json"
        self.addCleanup(on_c.unlink, missing_ok=True)
        for target, saved, wanted in (
            ("out\\deep\\duel.json", self.folder / "out/deep/duel.json", "../../maps/yard.json"),
            (f"C:\\{on_c.name}", on_c, f"Z:{self.folder}/maps/yard.json"),
        ):
            self.trailback("convert", "in\\duel.json", "-o", target)
            self.assertEqual(json.loads(saved.read_text())["map"], wanted)
            self.assertEqual(self.trailback("check", target).stderr, "")

    def test_a_replay_cannot_lead_to_another_machine(self):
        # `?` stands where a server's name would, and reaches only this machine's own drives.
        self.write("yard.json", json.dumps(YARD))
        self.write("duel.json", duel(map="\\\\?\\" + on_drive(self.folder / "yard.json")))
        self.assertIn("<another machine>", self.trailback("render", "duel.json", "-o", "a.png").stderr)

    def test_a_device_is_not_read_as_a_map(self):
        self.write("duel.json", duel(map=".\\NUL"))
        self.assertIn("device", self.trailback("render", "duel.json", "-o", "a.png").stderr)


@needs_wine
class Output(UnderWine, ProgramTest):
    CLIP = ("render", "duel.json", "--to", 1, "--fps", 5, "--size", "320x180")

    def setUp(self):
        super().setUp()
        self.write("duel.json", duel())

    def test_standard_streams_carry_bytes_unchanged(self):
        frames = self.trailback(*self.CLIP, "-o", "-", text=False).stdout
        self.assertEqual(
            len(frames), len(self.run_program(TRAILBACK, *self.CLIP, "-o", "-", text=False).stdout)
        )
        self.trailback("convert", "duel.json", "-o", "duel.json.gz")
        packed = (self.folder / "duel.json.gz").read_bytes()
        self.assertEqual(
            self.trailback_json("info", "-", "--json", input=packed, text=False)["title"], "Duel"
        )

    def test_video_goes_through_an_ffmpeg_on_the_path_and_never_one_in_the_working_folder(self):
        shutil.copy(HELPERS / "ffmpeg.exe", self.folder)
        self.assertIn("beside trailback.exe", self.trailback(*self.CLIP, "-o", "a b.webm", status=1).stderr)
        self.env["WINEPATH"] = on_drive(HELPERS)
        self.assertIn("nothing was prepared", self.trailback(*self.CLIP, "-o", "a b.webm", status=1).stderr)
        self.run_program(TRAILBACK, *self.CLIP, "-o", "prepared.webm")
        self.trailback(*self.CLIP, "-o", "a b.webm")
        self.assertEqual(
            (self.folder / "a b.webm").read_bytes(), (self.folder / "prepared.webm").read_bytes()
        )
        self.assertIn("-video_size\n320x180\n", (self.folder / "arguments.txt").read_text())
        self.assertEqual((self.folder / "frames.raw").stat().st_size, 5 * 320 * 180 * 4)

    def test_other_scripts_are_drawn_with_the_systems_fonts(self):
        for font in ("truetype/noto/NotoSansArabic-Regular.ttf", "opentype/noto/NotoSansCJK-Regular.ttc"):
            link = PREFIX / "drive_c/windows/Fonts" / Path(font).name
            link.unlink(missing_ok=True)
            link.symlink_to(Path("/usr/share/fonts") / font)

        def draw(title):
            self.write("titled.json", duel(title))
            self.trailback("render", "titled.json", "--at", 1, "--size", "640x360", "-o", "a.png")
            return Image.open(self.folder / "a.png").tobytes()

        # With no font, any two titles of one length would be the same row of boxes.
        self.assertNotEqual(draw("美術館"), draw("試合中"))
        self.assertNotEqual(draw("متحف"), draw("لعبة"))


@needs_wine
class Window(UnderWine, ViewerTest):
    def setUp(self):
        super().setUp()
        del self.env["SDL_VIDEODRIVER"]

    def launch(self, program, *arguments):
        super().launch(WINE, WINDOWS / "trailback.exe", *arguments)

    def on_both(self, *arguments):
        on_linux = self.run_program(TRAILBACK, *arguments).stdout
        self.assertEqual(self.trailback(*arguments).stdout, on_linux)
        return json.loads(on_linux)

    def test_a_heist_in_a_japanese_folder_is_recorded_searched_annotated_exported_and_shared(self):
        self.wine(WINDOWS / "heist.exe", "--bots", "--seed", 41, "-o", "試合 記録\\")
        next((self.folder / "試合 記録").iterdir()).rename(self.folder / JAPANESE)
        hits = self.on_both("find", "event:Hit", JAPANESE, "--json")["moments"]
        self.assertGreater(len(hits), 3)
        self.assertGreater(len(self.on_both("report", JAPANESE, "--json")), 3)
        self.on_both("query", JAPANESE, "--at", 60, "--json")

        self.view(on_drive(self.folder / JAPANESE), "--paused", "--at", 42)
        self.press("n")
        self.type_text("Too dark")
        self.press("Return")
        self.expect(notes=1)
        self.press("slash")
        self.type_text('event:"Hit"')
        self.expect(found=len(hits))
        self.press("Escape", "ctrl+c")
        command = self.wait_for(
            lambda: self.run_program("xclip", "-o", "-selection", "clipboard", status=None).stdout
        )
        for key in ("ctrl+e", "ctrl+s"):
            before = self.state["notice"]
            self.press(key)
            self.use("start export")
            self.until(lambda state: state["notice"].startswith("Saved") and state["notice"] != before)
        self.press("ctrl+q")
        self.assertEqual(self.process.wait(30), 0)

        saved = self.folder / "試合 記録"
        self.assertEqual(
            sorted(path.name for path in saved.iterdir()),
            ["美術館-0m42s.html", "美術館-0m42s.png", "美術館.json", "美術館.json.notes.json"],
        )
        self.assertIn(b"Too dark", unpack(saved / "美術館-0m42s.html")[1]["美術館.json.notes.json"])
        self.run_program(TRAILBACK, "convert", JAPANESE, "--from", 30, "-o", "on-linux.json")
        self.assertIn("Too dark", (self.folder / "on-linux.json.notes.json").read_text())
        [settings] = PREFIX.glob("drive_c/users/*/AppData/Roaming/Trailback")
        self.assertIn(
            f"{self.folder.name}/{JAPANESE}", "".join(path.read_text() for path in settings.glob("*.json"))
        )
        for name, run in (
            ("windows.png", self.trailback),
            ("linux.png", lambda *words: self.run_program(TRAILBACK, *words)),
        ):
            run("render", JAPANESE, "--at", 99, "-o", name)
        self.assertLess(
            share_that_differs(*(Image.open(self.folder / name) for name in ("windows.png", "linux.png"))),
            0.001,
        )

        # The copied command, through the real shell.
        self.assertIn(f'"Z:{self.folder}/{JAPANESE}"', command)
        self.state_file.unlink()
        self.env.update(WINEPATH=on_drive(WINDOWS), COPIED=command)
        shell = subprocess.Popen([WINE, "cmd", "/c", "%COPIED%"], env=self.env, stdin=subprocess.DEVNULL)
        self.addCleanup(shell.kill)
        self.expect(search='event:"Hit"', notes=1, t=42)
        self.xdotool("search", "--onlyvisible", "--name", "Trailback", "windowfocus", "--sync")
        self.press("ctrl+q")
        self.assertEqual(shell.wait(30), 0)

    def test_a_growing_file_is_followed_at_the_displays_scale(self):
        desktop = ("HKCU\\Control Panel\\Desktop", "/v", "LogPixels", "/f")
        self.wine("reg", "add", *desktop, "/t", "REG_DWORD", "/d", 144)
        self.addCleanup(self.wine, "reg", "delete", *desktop)
        lines = duel().splitlines(keepends=True)
        path = self.write("live.json", "".join(lines[:40]))
        self.view("live.json", "--live", size="1600x1000")
        self.until(lambda state: 0 < state["duration"] < 50 and state["scale"] == 1.5)
        with path.open("a") as file:
            file.writelines(lines[40:])
        self.expect(duration=100)
        self.press("ctrl+q")
        self.assertEqual(self.process.wait(30), 0)
