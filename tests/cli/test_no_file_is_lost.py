"""An output never replaces an input, and a clip loses neither its match nor its notes."""

import gzip
import json
import os

from PIL import Image

from tests.support.program import ProgramTest, posix_only, replay_text

LOG = "t,id,x,y\n" + "".join(f"{t},1,{t},{t % 3}\n" for t in range(10))
WALK = [{"t": t, "type": "sample", "at": [[1, t, 2]]} for t in range(11)]
YARD = {"format": "trailback-map", "version": 1, "bounds": [0, 0, 20, 10]}


def notes_text(*notes, **more):
    return json.dumps({"format": "trailback-notes", "version": 1, **more, "notes": notes})


class FilesTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("m.json", replay_text(WALK, id="one"))
        Image.new("RGB", (20, 10), "teal").save(self.folder / "plan.png")

    def everything(self):
        return {path: path.read_bytes() for path in self.folder.rglob("*") if path.is_file()}

    def notes_on(self, name):
        return json.loads((self.folder / f"{name}.notes.json").read_text())


class InputsAreSpared(FilesTest):
    def refused(self, *arguments, **options):
        before = self.everything()
        done = self.trailback(*arguments, status=None, **options)
        self.assertIn(done.returncode, (1, 2), done.stderr)
        self.assertIn("would be lost", done.stderr)
        self.assertEqual(self.everything(), before)

    def test_a_log_in_the_folder_under_any_spelling(self):
        log = self.write("f/log.csv", LOG)
        os.link(log, self.folder / "hard.csv")
        os.symlink(log, self.folder / "soft.csv")
        for output in ("f/log.csv", "./f/../f/log.csv", log, "hard.csv", "soft.csv"):
            self.refused("heatmap", "f", "-o", output)

    def test_a_log_that_starts_like_a_heatmap(self):
        self.write("f/a.csv", LOG)
        self.write("f/log.csv", "x,y,value,t\n" + "".join(f"{t},1,5,{t}\n" for t in range(9)))
        self.refused("heatmap", "f", "-o", "f/log.csv")

    def test_an_earlier_heatmap_in_the_folder_is_replaced(self):
        self.write("f/log.csv", LOG)
        self.trailback("heatmap", "f", "-o", "f/heat.csv", "--cell", 1)
        self.trailback("heatmap", "f", "-o", "f/heat.csv", "--cell", 100)
        self.assertEqual((self.folder / "f/heat.csv").read_text(), "x,y,value\n50,50,9\n")

    @posix_only
    def test_a_log_on_standard_input(self):
        with self.write("log.csv", LOG).open() as log:
            self.refused("heatmap", "-", "-o", "log.csv", stdin=log)

    def test_an_image_given_as_the_map_or_alone(self):
        for command in ("render", "heatmap"):
            self.refused(command, "m.json", "--map", "plan.png", "-o", "plan.png")
        self.refused("render", "plan.png", "-o", "plan.png")

    def test_an_image_that_a_map_names(self):
        yard = {**YARD, "image": {"file": "plan.png", "bounds": [0, 0, 20, 10]}}
        self.write("yard.json", json.dumps(yard))
        self.write("named.json", replay_text(WALK, map="yard.json", tags={"build": "old"}))
        self.write("inline.json", replay_text(WALK, map=yard))
        self.refused("render", "yard.json", "-o", "plan.png")
        for command in ("render", "heatmap"):
            self.refused(command, "m.json", "--map", "yard.json", "-o", "plan.png")
            self.refused(command, "named.json", "-o", "plan.png")
            self.refused(command, "inline.json", "-o", "plan.png")
            self.refused(command, "named.json", "--map", "museum", "-o", "plan.png")
            self.refused(command, "m.json", "named.json", "--mix-maps", "-o", "plan.png")

    def test_a_map_even_if_it_is_broken(self):
        self.write("named.json", replay_text(WALK, map="yard.json"))
        for text in (json.dumps(YARD), json.dumps(YARD)[:-9]):
            self.write("yard.json", text)
            self.refused("convert", "m.json", "--map", "yard.json", "-o", "yard.json")
            self.refused("convert", "named.json", "-o", "yard.json")

    def test_notes_whether_or_not_there_are_any_yet(self):
        self.refused("convert", "m.json", "-o", "./m.json.notes.json")
        self.write("m.json.notes.json", notes_text({"t": 1, "text": "mine"}))
        os.symlink("m.json.notes.json", self.folder / "link.json")
        self.refused("convert", "m.json", "-o", "m.json.notes.json")
        self.refused("convert", "m.json", "-o", "link.json")

    def test_a_table_of_events(self):
        self.write("log.csv", LOG)
        self.write("kills.csv", "t,event,subject\n2,Kill,1\n")
        for command in ("convert", "heatmap"):
            self.refused(command, "log.csv", "--events", "kills.csv", "-o", "kills.csv")


class Clips(FilesTest):
    def setUp(self):
        super().setUp()
        self.write("m.json.notes.json", notes_text(
            {"t": 1, "text": "before"}, {"t": 5.25, "text": "inside", "pos": [5, 2], "by": "QA"},
            {"t": 9, "text": "after"}, replay="one"))

    def clip(self, output):
        return self.trailback("convert", "m.json", "--from", 5, "--to", 6, "-o", output)

    def test_a_clip_takes_its_notes_along_at_the_shifted_times(self):
        self.clip("clip.json")
        self.assertEqual(self.notes_on("clip.json")["notes"],
                         [{"t": 0.25, "text": "inside", "pos": [5, 2], "by": "QA"}])
        self.assertNotIn("replay", self.notes_on("clip.json"))

    def test_a_clip_in_place_leaves_the_original_where_no_scan_finds_it(self):
        before = self.everything()
        self.assertIn("kept as m.json.original", self.clip("m.json").stderr)
        after = self.everything()
        self.assertEqual(after[self.folder / "m.json.original"], before[self.folder / "m.json"])
        self.assertEqual(after[self.folder / "m.json.original.notes.json"],
                         before[self.folder / "m.json.notes.json"])
        self.assertEqual([note["t"] for note in self.notes_on("m.json")["notes"]], [0.25])
        self.assertEqual(self.trailback_json("info", "m.json.original", "--json")["duration"], 10)
        report = self.trailback_json("report", ".", "--json")
        self.assertEqual((report["matches"], report["seconds"], report["skipped"]), (1, 1, []))

    def test_a_second_clip_in_place_keeps_both_originals(self):
        self.clip("m.json")
        done = self.trailback("convert", "m.json", "--from", 0.5, "-o", "m.json")
        self.assertIn("kept as m.json.original-2", done.stderr)
        lengths = [self.trailback_json("info", name, "--json")["duration"]
                   for name in ("m.json.original", "m.json.original-2", "m.json")]
        self.assertEqual(lengths, [10, 1, 0.5])
        self.assertFalse((self.folder / "m.json.notes.json").exists())

    def test_notes_under_the_clips_name_are_set_aside_but_not_for_the_same_clip_again(self):
        old = notes_text({"t": 0.5, "text": "on an earlier clip"})
        self.write("clip.json.notes.json", old)
        self.clip("clip.json")
        self.clip("clip.json")
        self.assertEqual([path.read_text() for path in self.folder.glob("clip.json.old-*")], [old])
        self.assertEqual([note["text"] for note in self.notes_on("clip.json")["notes"]], ["inside"])

    def test_notes_on_another_recording_are_not_taken(self):
        self.write("m.json.notes.json", notes_text({"t": 5.5, "text": "theirs"}, replay="two"))
        self.clip("clip.json")
        self.assertEqual([path.name for path in self.folder.glob("clip*")], ["clip.json"])

    def test_unreadable_notes_stay_with_the_original(self):
        self.write("m.json.notes.json", '{"format":"trailback-notes","version":1,"notes":[{"t":5')
        self.assertIn("the clip goes without these notes", self.clip("m.json").stderr)
        self.assertTrue((self.folder / "m.json.original.notes.json").read_text().endswith('{"t":5'))

    def test_replacing_an_embedded_map_in_place_keeps_the_original(self):
        whole = gzip.compress(replay_text(WALK, map=YARD).encode())
        self.write("own.json.gz", whole)
        self.trailback("convert", "own.json.gz", "--map", "museum", "-o", "own.json.gz")
        self.assertEqual((self.folder / "own.json.gz.original").read_bytes(), whole)
