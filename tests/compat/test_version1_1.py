"""What 1.1.0 added must read the same for ever. Never edit version1.1/: add a folder beside it."""

import hashlib
import json

from tests.compat.test_version1 import narrowed
from tests.support.program import ROOT, ProgramTest, posix_only

FOLDER = ROOT / "tests" / "compat" / "version1.1"
MATCH, OWN_WORDS = FOLDER / "match.json", FOLDER / "own_words.json"
ANSWERS = json.loads((FOLDER / "answers.json").read_text(encoding="utf-8"))


class Additions(ProgramTest):
    def assert_answers(self, path):
        asked = [(["info", "--json"], ANSWERS["info"]), (["report", "--json"], ANSWERS["report"])]
        asked += [(["query", "--at", expected["t"]], expected) for expected in ANSWERS["queries"]]
        for command, expected in asked:
            self.assertEqual(narrowed(self.trailback_json(*command, path), expected), expected)

    def test_the_files_have_not_been_edited(self):
        content = b"".join(path.read_bytes().replace(b"\r", b"") for path in sorted(FOLDER.glob("*.json")))
        self.assertEqual(hashlib.sha256(content).hexdigest()[:16], "f2774a352f6c0d5c")

    def test_the_replay_passes_the_check_and_gives_the_same_answers(self):
        self.trailback("check", MATCH)
        self.assert_answers(MATCH)

    def test_so_does_it_when_converted_or_unsorted_and_indented(self):
        self.trailback("convert", MATCH, "-o", "copy.json.gz")
        self.assert_answers("copy.json.gz")
        replay = json.loads(MATCH.read_text(encoding="utf-8"))
        replay["log"].sort(key=lambda record: -record["t"])
        self.assert_answers(self.write("backward.json", json.dumps(replay, indent=2, sort_keys=True)))


class Markup(ProgramTest):
    MATCH = FOLDER / "markup" / "match.json"

    def test_every_note_and_drawing_is_read_whole(self):
        self.trailback("convert", self.MATCH, "--from", 0, "-o", "clip.json")
        old, new = (json.loads(path.read_text())
                    for path in (FOLDER / "markup/match.json.notes.json",
                                 self.folder / "clip.json.notes.json"))
        self.assertEqual((new["notes"], new["markup"]), (old["notes"], old["markup"]))

    @posix_only
    def test_saved_zones_are_found_under_the_name_that_they_were_given(self):
        self.write(".config/trailback/Museum-7556b9d9.zones.json", (FOLDER / "markup/zones.json").read_text())
        report = self.trailback_json("report", self.MATCH, "--map", "museum", "--json")
        self.assertEqual([(zone["name"], round(zone["median_time_to_reach"], 2)) for zone in report["zones"]],
                         [("Gate", 2), ("Stairs", 6.25)])


class OwnWords(ProgramTest):
    def test_they_are_passed_over_in_silence(self):
        done = self.trailback("info", OWN_WORDS, "--json")
        expected = {"complete": True, "duration": 5, "deaths": 0, "rounds": 0, "winner": None}
        self.assertEqual((narrowed(json.loads(done.stdout), expected), done.stderr), (expected, ""))

    def test_check_remarks_on_each_with_its_line(self):
        remarks = self.trailback("check", OWN_WORDS, status=1).stdout.splitlines()
        lines = [int(remark.removeprefix(f"{OWN_WORDS}:").split(":")[0]) for remark in remarks]
        self.assertEqual(lines, [2, 2, 2, 3, 4, 5, 6, 7, 8, 8, 9, 10, 11])

    def test_they_survive_convert_and_a_trim(self):
        records = json.loads(OWN_WORDS.read_text(encoding="utf-8"))["log"]
        self.assertEqual(self.trailback_json("convert", OWN_WORDS, "-o", "-")["log"], records)
        clip = self.trailback_json("convert", OWN_WORDS, "-o", "-", "--from", 0, "--to", 5)["log"]
        self.assertEqual(clip, records[:-1])


class Shapes(ProgramTest):
    def test_they_stand_as_they_did(self):
        match = FOLDER / "shapes" / "match.json"
        ring = {"id": "ring", "points": [[4, 0, 2]], "radius": 12, "color": "#8844cc"}
        site = {"id": "site", "points": [[0, 1, 0], [4, 1, 0], [4, 1, 4]], "closed": True, "progress": 0.25}
        smoke = {"id": None, "points": [[5, 0, 5]], "radius": 2, "icon": "cloud", "blocks_sight": True}
        for t, shapes in ((6, [ring, site, smoke]), (7, [{"id": "ring", "radius": 10}])):
            expected = {"shapes": shapes}
            self.assertEqual(narrowed(self.trailback_json("query", match, "--at", t), expected), expected)
