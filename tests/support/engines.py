"""Each binding, in its real runtime, records a lopsided L: 10 to the right, then 4 up the screen."""

import shutil

import numpy
from PIL import Image

from tests.support.program import ROOT
from tests.support.recording import LEVEL_RECORDS, STORY_RECORDS, RecorderTest, of_type, strict_json

BINDINGS = ROOT / "recorder/bindings"
# What the tests of whole interfaces ask each binding for.
EVERY_RECORD = [
    {"t": 0, "type": "spawn", "id": 4000000000, "kind": "projectile", "radius": 0.25, "owner": 0,
     "pos": [1, 2, 3]},
    {"t": 0, "type": "camera", "id": "c", "team": "blue", "width": 9},
    {"t": 0, "type": "camera", "id": "c", "follow": 4000000000},
    {"t": 0, "type": "state", "id": 4000000000, "name": "mood", "value": "東京"},
    {"t": 0, "type": "state", "id": 4000000000, "name": "armed", "value": True},
    {"t": 0, "type": "sample", "at": [[4000000000, 1, 2, 3]]},
    {"t": 0, "type": "teleport", "id": 4000000000, "pos": [5, 6, 0], "from": [1, 2, 3]},
    {"t": 0, "type": "event", "name": "Hit", "object": 0, "pos": [7, 8, 9],
     "data": {"a": 1, "b": False, "c": "x"}},
    {"t": 0, "type": "despawn", "id": 4000000000, "pos": [5, 6, 0]},
    {"t": 0, "type": "cut", "camera": None},
    {"t": 0, "type": "end"},
]


class EngineTest(RecorderTest):
    def install(self, binding):
        shutil.copytree(BINDINGS / binding, self.folder, dirs_exist_ok=True)

    def assert_looks_like_the_walk(self):
        self.trailback("render", "walk.json", "--bare", "--size", "400x400", "--trail", "all", "--camera",
                       "overview", "--at", 7, "-o", "walk.png")
        pixels = numpy.asarray(Image.open(self.folder / "walk.png").convert("RGB")).astype(int)
        rows, columns = numpy.nonzero(pixels[..., 1] - numpy.maximum(pixels[..., 0], pixels[..., 2]) > 40)
        width, height = numpy.ptp(columns), numpy.ptp(rows)
        self.assertAlmostEqual(width / height, 10 / 4, delta=0.6)
        is_top, is_left = rows < rows.min() + height / 2, columns < columns.min() + width / 2
        quarters = [(is_top & is_left).any(), (is_top & ~is_left).any(), (~is_top & is_left).any(),
                    (~is_top & ~is_left).any()]
        self.assertEqual(quarters, [False, True, True, True], "only the top left quarter should be empty")

    def assert_is_the_walk(self, end, heading):
        self.trailback("check", "walk.json")
        early, late = (self.trailback_json("query", "walk.json", "--at", t) for t in [2.5, 7])
        poses = [(world["entities"][0]["pos"], world["entities"][0]["heading"]) for world in [early, late]]
        self.assertEqual(poses, [([5, 0, 0], 0), (end, heading)])
        self.assert_looks_like_the_walk()

    def assert_is_the_example(self, end, heading):
        self.assert_is_the_walk(end, heading)
        before, after = (self.trailback_json("query", "walk.json", "--at", t) for t in [4.999, 5])
        self.assertEqual([before["camera"], after["camera"]], [None, "corner"])
        walker = after["entities"][0]
        self.assertEqual([walker["name"], walker["team"], walker["states"]], ["Zoë", "walkers", {"speed": 2}])
        replay = strict_json(self.folder / "walk.json")
        self.assertEqual([replay["title"], replay["tags"]], ["A walk", {"build": "12"}])
        self.assertEqual(of_type(replay["log"], "event") + replay["log"][-1:], [
            {"t": 5, "type": "event", "name": "Turn", "subject": 1, "key": True, "data": {"after": 0.5}},
            {"t": 7, "type": "end", "result": "Arrived"}])

    def assert_wrote_every_record(self, printed):
        replay = strict_json(self.folder / "é.json")
        self.assertEqual([replay["id"], replay["interval"], replay["log"]], ["x", 0.5, EVERY_RECORD])
        self.assertRegex(printed, r"é\.json\s+trailback_face: entity 1: ")

    def assert_told_the_story(self):
        self.assertEqual(strict_json(self.file)["log"], STORY_RECORDS)

    def assert_wrote_the_level_and_a_tail(self):
        """The tail is 2 s of an entity whose x is the time, saved at 10."""
        self.assertEqual(strict_json(self.file)["log"], LEVEL_RECORDS)
        seconds = strict_json(self.folder / "tail.json")["log"][-1]["t"]
        self.assertTrue(2 <= seconds <= 3, seconds)
        self.assertAlmostEqual(self.trailback_json("query", "tail.json", "--at", 0)["entities"][0]["pos"][0],
                               10 - seconds)
