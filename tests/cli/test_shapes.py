"""Shapes through the commands: query, check, a trim and exposure heat."""

import json

from tests.support.program import ProgramTest

RING = {"type": "shape", "id": "ring", "points": [[0, 0]], "radius": 20}
SMOKE = {"type": "shape", "seconds": 4, "points": [[5, 0, 0]], "radius": 2, "blocks_sight": True}


class Shapes(ProgramTest):
    def replay(self, *log, name="match.json"):
        lines = ",\n".join(json.dumps(record) for record in [*log, {"t": 20, "type": "end"}])
        return self.write(name, '{"format":"trailback","version":1,"log":[\n' + lines + "]}")

    def test_query_gives_them_as_they_stand_in_the_match_and_in_a_clip(self):
        shrink = {**RING, "t": 2, "points": [[8, 0]], "radius": 4, "over": 8, "progress": 1}
        match = self.replay({**RING, "t": 0}, shrink, {**SMOKE, "t": 3})
        self.trailback("convert", match, "-o", "clip.json", "--from", 4, "--to", 12)
        ring = {"id": "ring", "points": [[4, 0, 0]], "radius": 12, "progress": 0.5}
        smoke = {"id": None, "points": [[5, 0, 0]], "radius": 2, "blocks_sight": True}
        for path, start in ((match, 0), ("clip.json", 4)):
            self.assertEqual(self.trailback_json("query", path, "--at", 6 - start)["shapes"], [ring, smoke])
            self.assertEqual(len(self.trailback_json("query", path, "--at", 7 - start)["shapes"]), 1)

    def test_a_games_own_shapes_are_passed_over_and_only_check_remarks(self):
        faults = [{"id": 7}, {"id": None}, {"points": "round"}, {"points": [[1]]}, {"progress": "half"}]
        faults.append({"points": [[0, 0]] * 1025})
        match = self.replay(*({**RING, "t": 1, **fault} for fault in faults))
        done = self.trailback("query", match, "--at", 2)
        self.assertEqual((json.loads(done.stdout)["shapes"], done.stderr), ([], ""))
        remarks = self.trailback("check", match, status=1).stdout
        self.assertEqual(remarks.count("passed over this `shape`"), len(faults))

    def test_check_names_an_image_that_is_missing(self):
        match = self.replay({**RING, "t": 0, "icon": "gone.png"})
        self.assertIn('"gone.png"', self.trailback("check", match, status=1).stdout)
