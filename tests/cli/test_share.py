"""What `trailback share` puts into a page. tests/web/ runs the pages."""

import json
import os
import shutil

from PIL import Image, ImageChops

from tests.support.program import BUILD, HEIST, TRAILBACK, ProgramTest, needs_web, posix_only, replay_text
from tests.support.sharing import NASTY, unpack, write_tiled_match
from tests.support.viewer import duel

NOTES = {"format": "trailback-notes", "version": 1, "notes": [{"t": 5, "text": "Look here"}]}
ZONES = {
    "format": "trailback-map",
    "version": 1,
    "areas": [{"name": "Porch", "points": [[0, 0], [30, 0], [30, 20], [0, 20]]}],
}


@needs_web
class Sharing(ProgramTest):
    def share(self, *arguments, **options):
        self.said = self.trailback("share", *arguments, "-o", "page.html", **options).stderr
        return unpack(self.folder / "page.html")

    def still(self, replay):
        self.trailback("render", replay, "--at", 5, "--bare", "--size", "400x300", "-o", "still.png")
        return Image.open(self.folder / "still.png").convert("RGB")

    def test_the_longest_heist_is_under_1_5_mb_and_comes_back_byte_for_byte(self):
        lengths = {}
        for seed in range(40, 48):
            self.run_program(HEIST, "--bots", "--seed", seed, "--stop-tracking", 2, "-o", f"{seed}.json")
            lengths[f"{seed}.json"] = (self.folder / f"{seed}.json").stat().st_size
        longest = max(lengths, key=lengths.get)
        self.assertGreater(lengths[longest], 1e6)
        _, files = self.share(longest)
        size = (self.folder / "page.html").stat().st_size
        self.assertLess(size, 1.5e6)
        self.assertEqual(self.said, f"trailback: Saved page.html: {size / 1e6:.1f} MB, 1 match\n")
        self.assertEqual(files, {longest: (self.folder / longest).read_bytes()})

    def test_a_match_takes_its_map_and_icons_along_and_none_of_their_paths(self):
        for absolute in (False, True):
            for names in (["one.json"], ["one.json", "two.json"]):
                matches = [write_tiled_match(self.folder / "secret", name, absolute) for name in names]
                manifest, files = self.share(*matches)
                for name, content in files.items():
                    self.write(f"out/{name}", content)
                everything = json.dumps(manifest).encode() + b"".join(files.values())
                for part in (b"secret", b"art/", os.fsencode(self.folder)):
                    self.assertNotIn(part, everything)
                self.assertEqual(len(files), {1: 2, 2: 4}[len(names)])
                self.assertIsNone(
                    ImageChops.difference(self.still(matches[0]), self.still("out/one.json")).getbbox()
                )
                shutil.rmtree(self.folder / "out")

    def test_a_path_that_leads_nowhere_or_to_no_image_is_cut_to_its_name(self):
        private = self.write("home/diary.png", "Dear diary")
        records = [
            {"t": 0, "type": "spawn", "id": 1, "icon": str(private), "pos": [1, 1]},
            {"t": 0, "type": "spawn", "id": 2, "icon": "C:\\home\\lost.png", "pos": [2, 2]},
        ]
        self.write("match.json", replay_text(records, map=str(self.folder / "home/lost.tmx")))
        _, files = self.share("match.json")
        self.assertIn("going on without this map", self.said)
        self.assertEqual(list(files), ["match.json"])
        self.assertNotIn(b"home", files["match.json"])

    def test_a_log_is_packed_as_it_was_read(self):
        self.write("log.csv", "frame,id,x,y\n" + "".join(f"{i},A,{i},2\n" for i in range(21)))
        manifest, files = self.share("log.csv", "--rate", 10, "--map", "football", "--rename", "A=Ann")
        self.write("back.json", files["log.csv"])
        info = self.trailback_json("info", "back.json", "--json")
        self.assertEqual((info["duration"], info["samples"]), (2, 21))
        self.assertEqual(json.loads(files["log.csv"])["map"], "football")
        self.assertEqual(manifest["options"], ["--rename", "A=Ann"])

    def test_notes_and_zones_come_along_unless_they_are_to_stay(self):
        self.write("duel.json", duel())
        self.write("duel.json.notes.json", json.dumps(NOTES))
        self.write("mine/drawn.json", json.dumps(ZONES))
        manifest, files = self.share("duel.json", "--zones", "mine/drawn.json", "--find", "in:Porch")
        self.assertEqual(json.loads(files["duel.json.notes.json"])["notes"], NOTES["notes"])
        self.assertEqual(json.loads(files["zones.json"]), ZONES)
        self.assertEqual(manifest["options"], ["--find", "in:Porch", "--zones", "zones.json"])
        manifest, files = self.share("duel.json", "--zones", "mine/drawn.json", "--no-markup")
        self.assertEqual((list(files), manifest["options"]), (["duel.json"], []))

    def test_a_folder_gives_the_matches_with_those_tags_under_names_of_their_own(self):
        for number, (folder, build) in enumerate([("a", 1), ("b", 1), ("c", 2)]):
            self.write(f"runs/{folder}/match.json", duel(y=number, tags={"build": build}))
        self.write("runs/broken.json", '{"format":"trailback","version":99}')
        manifest, files = self.share("runs")
        self.assertEqual(
            (list(files), manifest["browses"]), (["match.json", "match-2.json", "match-3.json"], True)
        )
        self.assertIn("3 matches, 1 unreadable file skipped", self.said)
        manifest, files = self.share("runs", "--tag", "build=2")
        self.assertEqual(
            (files, manifest["browses"]),
            ({"match.json": (self.folder / "runs/c/match.json").read_bytes()}, False),
        )

    @posix_only
    def test_no_text_of_a_file_stands_in_the_page(self):
        name = '<b onclick="x">&.json'
        self.write(name, duel(title=NASTY))
        manifest, files = self.share(name, "--rename", f"1={NASTY}")
        self.assertEqual((list(files), manifest["options"][1]), ([name], f"1={NASTY}"))
        page, blank = (self.folder / "page.html").read_text(), (BUILD / "web/index.html").read_text()
        self.assertEqual(page.count("<") - blank.count("<"), 2 * 2 - 1)

    def test_a_page_too_large_for_mail_is_warned_of(self):
        Image.frombytes("RGB", (2300, 2300), os.urandom(3 * 2300 * 2300)).save(
            self.folder / "noise.png", compress_level=0
        )
        self.write("duel.json", duel())
        self.share("duel.json", "--map", "noise.png")
        self.assertIn("page.html: most mail takes no file over 18 MB", self.said)

    def test_what_would_not_open_is_refused_and_spares_the_old_page(self):
        self.write("duel.json", duel())
        self.write("bad.json", '{"format":"trailback","version":99}')
        self.write("page.html", "old")
        for arguments, cause in [
            (["bad.json"], "version"),
            (["duel.json", "--floor", "attic"], "no floor"),
            (["duel.json", "--camera", "follow:9"], "9"),
            (["duel.json", "--find", "in:Nowhere"], "Nowhere"),
            (["duel.json", "--tag", "a=b"], "no match has those tags"),
            (["-"], "made from files"),
        ]:
            self.assertIn(
                cause, self.trailback("share", *arguments, "-o", "page.html", status=1, input="").stderr
            )
        self.assertEqual([path.name for path in self.folder.glob(".*.part")], [])
        self.assertEqual((self.folder / "page.html").read_text(), "old")
        self.write("log.html", "t,id,x,y\n0,A,1,1\n1,A,2,2\n")
        self.assertIn("also an input", self.trailback("share", "log.html", "-o", "log.html", status=1).stderr)
        self.assertIn(".html", self.trailback("share", "duel.json", "-o", "duel.json", status=2).stderr)


class WithoutTheWebBuild(ProgramTest):
    def test_share_names_the_command_that_adds_it(self):
        self.write("duel.json", duel())
        alone = shutil.copy(TRAILBACK, self.folder)
        self.assertIn(
            "`make setup web`", self.run_program(alone, "share", "duel.json", "-o", "a.html", status=1).stderr
        )
        self.write("web/index.html", "<!-- files of Trailback 0.1 -->")
        self.assertIn(
            "another release", self.run_program(alone, "share", "duel.json", "-o", "a.html", status=1).stderr
        )
