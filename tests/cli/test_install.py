"""What `make install` and `make deb` deliver, used from where it lands and with nothing of the checkout."""

import json
import os
import re
import shlex
import subprocess
import tempfile
from pathlib import Path

from PIL import Image, ImageChops

from tests.support.program import BUILD, ROOT, ProgramTest, needs_web, plain_build_only, replay_text
from tests.support.window import WindowTest

VERSION = re.search(r"^VERSION := (.*)", (ROOT / "Makefile").read_text(), re.M)[1]
WALK = [{"t": 0, "type": "spawn", "id": 1, "pos": [5, 5]}, {"t": 9, "type": "sample", "at": [[1, 9, 5]]}]
WATCHER = """#include <stdio.h>
#include <trailback_player.h>
int main(void) {
    static uint32_t pixels[64 * 64];
    trailback_player *player = trailback_player_open("chase.json", NULL);
    printf("%g %d", trailback_player_duration(player), trailback_player_draw(player, pixels, 64, 64, 0));
    trailback_player_close(player);
}
"""
CMAKE_PROJECT = """cmake_minimum_required(VERSION 3.16)
project(Game C)
find_package(Trailback 99 QUIET)
if(Trailback_FOUND)
    message(FATAL_ERROR "accepted as a later version")
endif()
find_package(Trailback 1.0 REQUIRED)
find_package(Trailback REQUIRED)
foreach(kind "" _static)
    add_executable(record${kind} record.c)
    target_link_libraries(record${kind} Trailback::recorder${kind} m)
    add_executable(watch${kind} watch.c)
    target_link_libraries(watch${kind} Trailback::player${kind})
endforeach()
"""


def make(*words):
    """Runs make on the existing build, deaf to the settings of the make that runs the tests."""
    env = {key: os.environ[key] for key in ("PATH", "HOME") if key in os.environ}
    build = BUILD.relative_to(ROOT) if BUILD.is_relative_to(ROOT) else BUILD
    return subprocess.run(["make", f"BUILD={build}", *words], cwd=ROOT, env=env, text=True, umask=0o077,
                          stdout=subprocess.PIPE, stderr=subprocess.STDOUT)


def must_make(*words):
    done = make(*words)
    assert done.returncode == 0, done.stdout


def files_in(folder):
    return {str(path.relative_to(folder)) for path in folder.rglob("*") if not path.is_dir()}


class Delivered:
    """The claims that hold however it was installed. `deliver` sets `prefix` and `libdir`."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        scratch = tempfile.TemporaryDirectory(prefix="trailback-install-")
        cls.addClassCleanup(scratch.cleanup)
        cls.root = Path(scratch.name)
        cls.deliver()
        cls.program = cls.prefix / "bin/trailback"

    def setUp(self):
        super().setUp()
        self.write("record.c", (self.prefix / "share/doc/trailback/examples/minimal.c").read_text())
        self.write("watch.c", WATCHER)

    def render(self, name="I", **header):
        self.write("walk.json", replay_text([{**WALK[0], "name": name}, WALK[1]], **header))
        done = self.run_program(self.program, "render", "walk.json", "--at", 5, "--camera", "overview",
                                "--bare", "--size", "640x360", "-o", "walk.png")
        self.assertNotIn("warning", done.stderr)
        with Image.open(self.folder / "walk.png") as picture:
            return picture.convert("RGB")

    def assert_records_and_plays(self, recorder, watcher, shared):
        env = {**self.env, "LD_LIBRARY_PATH": str(self.libdir)}
        (self.folder / "chase.json").unlink(missing_ok=True)
        self.run_program(recorder, env=env)
        self.assertEqual(self.run_program(watcher, env=env).stdout, "30 1")
        needed = re.findall(r"NEEDED.*\[(libtrailback.*)\]",
                            self.run_program("readelf", "-d", recorder, watcher).stdout)
        self.assertEqual(needed, ["libtrailback.so.1", "libtrailback-player.so.1"] if shared else [])

    def test_it_renders_a_built_in_map_and_text(self):
        museum = self.render(map="museum")
        left, top, right, bottom = ImageChops.difference(museum, self.render(map="football")).getbbox()
        self.assertGreater((right - left) * (bottom - top), 640 * 360 / 2)
        # Names of one length differ only if their letters are drawn.
        self.assertIsNotNone(ImageChops.difference(self.render("dog"), self.render("god")).getbbox())

    def test_it_plays_to_the_end_in_a_window(self):
        self.write("walk.json", replay_text(WALK, map="museum"))
        self.env["TRAILBACK_STATE_FILE"] = "state.json"
        self.run_program(self.program, "walk.json", "--exit-at-end", "--speed", 256)
        last_frame = json.loads((self.folder / "state.json").read_text())
        self.assertEqual((last_frame["duration"], last_frame["notice"]), (9, ""))

    @needs_web
    def test_it_shares_from_its_own_copy_of_the_page(self):
        self.write("walk.json", replay_text(WALK, map="museum"))
        blank = self.prefix / "share/trailback/web/index.html"
        blank.write_text(blank.read_text().replace("<title>Trailback", "<title>Installed"))
        self.run_program(self.program, "share", "walk.json", "-o", "walk.html")
        self.assertIn("<title>Installed", (self.folder / "walk.html").read_text())
        self.assertIn("Zstandard", (blank.parent / "licences.txt").read_text())

    def test_games_build_with_pkg_config(self):
        def flags(*words):
            env = {**self.env, **self.pkg_config_settings, "PKG_CONFIG_LIBDIR": f"{self.libdir}/pkgconfig"}
            return shlex.split(self.run_program("pkg-config", *words, env=env).stdout)

        for shared in (True, False):
            for name, module, more in [("record", "trailback", ["-lm"]), ("watch", "trailback-player", [])]:
                self.assertEqual(flags("--modversion", module), [VERSION])
                archive = [] if shared else ["-Wl,--as-needed", f"-l:lib{module}.a"]
                found = flags("--cflags", "--libs", module, *([] if shared else ["--static"]))
                self.run_program("cc", f"{name}.c", *archive, *found, *more, "-o", name)
            self.assert_records_and_plays("./record", "./watch", shared)

    def test_games_build_with_cmake(self):
        self.write("CMakeLists.txt", CMAKE_PROJECT)
        self.env.pop("MAKEFLAGS", None)
        self.run_program("cmake", "-B", "out", f"-DCMAKE_PREFIX_PATH={self.prefix}")
        self.run_program("cmake", "--build", "out")
        self.assert_records_and_plays("out/record", "out/watch", shared=True)
        self.assert_records_and_plays("out/record_static", "out/watch_static", shared=False)

    def test_nothing_points_back_at_the_checkout(self):
        checkout = rb"(?:[\s=\"']|-[IL])" + re.escape(os.fsencode(ROOT)) + b"/"
        for name in files_in(self.prefix):
            path = self.prefix / name
            self.assertTrue(path.resolve(strict=True).is_relative_to(self.root.resolve()), name)
            content = path.read_bytes()
            if content.startswith(b"\x7fELF"):
                self.assertNotRegex(self.run_program("readelf", "-d", path).stdout, "RPATH|RUNPATH")
            elif path.suffix != ".a":
                self.assertIsNone(re.search(checkout, content), name)

    def test_everyone_may_read_it_whatever_the_umask(self):
        self.assertEqual([path for path in self.prefix.rglob("*") if not path.stat().st_mode & 0o004], [])


@plain_build_only
class InAPrefix(Delivered, WindowTest):
    pkg_config_settings = {}

    @classmethod
    def deliver(cls):
        cls.prefix = cls.root / "my tools"
        cls.libdir = cls.prefix / "lib"
        must_make("install", f"PREFIX={cls.prefix}")

    def help_by_command(self):
        """Each command's options and their meanings; the window's are under the empty name."""
        def text(*command):
            return self.run_program(self.program, *command, "--help").stdout

        helps = {"": text(), **{name: text(name) for name in re.findall(r"^  (\w+)", text(), re.M)}}
        self.assertIn("render", helps)
        return {name: dict(re.findall(r"^  (--[\w-]+) .*?  +(.*)", said, re.M))
                for name, said in helps.items()}

    def complete(self, *words):
        script = ('. "$0"; COMP_WORDS=(trailback "$@"); COMP_CWORD=$#; '
                  'read -r _ _ function _ < <(complete -p trailback); $function; '
                  'for reply in "${COMPREPLY[@]}"; do echo "$reply"; done')
        done = self.run_program("bash", "-c", script,
                                self.prefix / "share/bash-completion/completions/trailback", *words)
        self.assertEqual(done.stderr, "")
        return done.stdout.splitlines()

    def test_the_desktop_entry_is_valid_and_names_the_program_and_its_icon(self):
        path = self.prefix / "share/applications/trailback.desktop"
        self.assertEqual(self.run_program("desktop-file-validate", path).stdout, "")
        entry = dict(re.findall(r"^(\w+)=(.*)", path.read_text(), re.M))
        self.assertEqual(shlex.split(entry["Exec"]), [str(self.program), "%F"])
        self.assertIn(f"share/icons/hicolor/scalable/apps/{entry['Icon']}.svg", files_in(self.prefix))

    def test_the_man_page_formats_cleanly_and_explains_every_option(self):
        done = self.run_program("groff", "-man", "-ww", "-Tascii", "-P-cbou", "-rLL=200n",
                                self.prefix / "share/man/man1/trailback.1")
        self.assertEqual(done.stderr, "")
        page = " ".join(done.stdout.split())
        self.assertIn("--fps N frames a second (default 30) (for render)", page)
        for command, options in self.help_by_command().items():
            self.assertIn(f"trailback {command}", page)
            for option, meaning in options.items():
                self.assertRegex(page, rf"{option} (\S+ )?{re.escape(meaning)}")

    def test_completion_offers_each_command_its_own_options(self):
        for command, options in self.help_by_command().items():
            self.assertEqual(self.complete(command or "match.json", "--"), [*options, "--help", "--version"])

    def test_completion_offers_commands_files_and_values(self):
        self.write("red team.json", "")
        for words, expected in [(["re"], ["render", "report", "record.c", "red team.json"]),
                                (["render", "--camera", "o"], ["overview"]),
                                (["render", "--camera", "=", "a"], ["auto"]),
                                (["info", "--decimal", "="], ["point", "comma"]),
                                (["info", "--map", "mu"], ["museum"]), (["--speed", "re"], [])]:
            self.assertCountEqual(self.complete(*words), expected, words)

    def test_the_program_accepts_every_value_that_completion_offers(self):
        offered = [(option, value) for option in self.help_by_command()["render"]
                   for value in self.complete("render", option, "") if not (self.folder / value).exists()]
        self.assertIn(("--kind", "npc"), offered)
        for option, value in offered:
            # Values are checked before files are opened, and a bad one exits with 2.
            more = ["--of", "event:x"] if option == "--place" else []
            self.run_program(self.program, "render", "absent.json", "-o", "out.png", *more, option,
                             value + "x" * value.endswith(":"), status=1)

    def test_no_link_in_the_installed_manual_is_dead(self):
        pages = list((self.prefix / "share/doc/trailback").rglob("*.md"))
        links = [(page, link) for page in pages for link in re.findall(r"\]\(([^)#]+)", page.read_text())]
        self.assertGreater(len(links), 40)
        self.assertEqual([link for page, link in links if not (page.parent / link).exists()], [])

    def test_the_schemas_manual_and_drop_in_recorder_are_there(self):
        self.assertLessEqual({"trailback/schemas/replay.schema.json", "doc/trailback/docs/install.md",
                              "trailback/bindings/godot/trailback.gd", "trailback/amalgamation/trailback.c"},
                             files_in(self.prefix / "share"))


@plain_build_only
class FromThePackage(Delivered, WindowTest):
    @classmethod
    def deliver(cls):
        must_make("deb", f"DEB_DIR={cls.root}")
        cls.package, = cls.root.glob(f"trailback_{VERSION}_*.deb")
        subprocess.run(["dpkg-deb", "--extract", cls.package, cls.root], check=True)
        cls.prefix = cls.root / "usr"
        cls.libdir, = cls.prefix.glob("lib/*")
        cls.pkg_config_settings = {"PKG_CONFIG_SYSROOT_DIR": str(cls.root)}

    def field(self, name):
        return self.run_program("dpkg-deb", "--field", self.package, name).stdout.strip()

    def test_it_depends_on_its_libraries_and_recommends_ffmpeg_and_a_font(self):
        for package in ["libc6", "libsdl2-2", "libsdl2-ttf", "libsdl2-image", "libcjson", "libfontconfig",
                        "libexpat", "libzstd", "zlib1g"]:
            self.assertIn(package, self.field("Depends"))
        self.assertNotIn("trailback", self.field("Depends"))
        self.assertEqual(self.field("Recommends"), "ffmpeg, fonts-dejavu-core")
        self.assertRegex(self.field("Maintainer"), r"^The Trailback authors <.+@.+>$")


@plain_build_only
class Staging(ProgramTest):
    def test_destdir_is_named_in_no_file_and_uninstall_leaves_only_what_others_put_there(self):
        stage, prefix = self.folder / "stage", self.folder / "opt"
        staged = stage / prefix.relative_to("/")
        settings = [f"DESTDIR={stage}", f"PREFIX={prefix}", f"LIBDIR={prefix}/lib64"]
        self.write(staged / "lib64/pkgconfig/other.pc", "")
        for _ in ("install", "install over it"):
            must_make("install", *settings)
        self.assertFalse(prefix.exists())
        self.assertIn("lib64/libtrailback.so.1", files_in(staged))
        self.assertIn(f"prefix={prefix}\nlibdir=${{prefix}}/lib64\n",
                      (staged / "lib64/pkgconfig/trailback.pc").read_text())
        self.run_program("grep", "-rlF", stage, stage, status=1)

        must_make("uninstall", *settings)
        self.assertEqual(files_in(staged), {"lib64/pkgconfig/other.pc"})
        self.assertEqual(list(staged.rglob("*[Tt]railback*")), [])

    def test_a_prefix_that_cannot_be_written_is_refused_with_advice(self):
        done = make("install", f"PREFIX={self.write('a file', '')}")
        self.assertEqual(done.returncode, 2)
        self.assertIn("a file/bin/trailback. Use sudo, or a folder of your own", done.stdout)
