"""Shapes, walls, areas and meshes. `make windows-test` runs this module too."""

import json
import math

import jsonschema
import numpy

from tests.support.program import ROOT
from tests.support.recording import LEVEL_RECORDS, VALUE, RecorderTest, of_type, whole_records

LEVEL_CALLS = [
    ("wall", [0, 0, 0, 4, 0, 0]), ("wall", [1, 1, 0, 2, 1, 0, 2, 2, 0, 1, 1, 0]),
    ("area", "Gård", [0, 0, 0, 4, 0, 0, 4, 3, 0]),
    ("mesh", [9, 9, 9, 0, 0, 0, 4, 0, 0, 4, 3, 0.5], [1, 2, 3]),
    ("shape", "zone", [1, 2, 3], {"radius": 2.5, "name": "Pump", "team": "red", "color": "#00ff00",
                                  "icon": "flag", "progress": 0, "over": 4}),
    ("shape", None, [0, 0, 0, 4, 0, 0, 4, 3, 0], {"seconds": 0.5, "closed": 1, "blocks_sight": 1}),
    ("shape", "zone", []),
]
DOOR = [0, 0, 0, 0, 2, 0]


def triangles(log):
    """The corners of every triangle, whichever record holds it."""
    meshes = [record["mesh"] for record in of_type(log, "level")]
    return numpy.concatenate([numpy.reshape(mesh["vertices"], (-1, 3))[mesh["triangles"]] for mesh in meshes])


class Spelling(RecorderTest):
    def test_every_call_writes_its_record(self):
        self.assertEqual(self.record(*LEVEL_CALLS), LEVEL_RECORDS)
        schema = json.loads((ROOT / "formats/schemas/replay.schema.json").read_text())
        jsonschema.validate(self.document, schema)
        self.assertEqual(self.trailback("check", "match.json").stdout, "match.json: ok\n")

    def test_with_no_recorder_they_do_nothing(self):
        self.assertEqual(self.play(*LEVEL_CALLS, "path"), [""])

    def test_a_crash_keeps_the_level_and_the_shapes_up_to_the_last_tick(self):
        self.play(("open", self.file.name, {"no_thread": 1}), *LEVEL_CALLS, ("tick", 0), "exit")
        self.assertEqual(whole_records(self.file), LEVEL_RECORDS[:-1])

    def test_walls_and_areas_lie_in_the_plane_of_the_axes(self):
        corners = [1, 2, 3, 4, 5, 6, 7, 8, 0]
        for axes, points in [("unity", [[1, 3], [4, 6], [7, 0]]), ("x-y", [[1, 2], [4, 5], [7, 8]])]:
            wall, area = self.record(("wall", corners), ("area", None, corners), axes=axes)[:2]
            self.assertEqual([wall["walls"], area["areas"]], [[{"points": points}]] * 2)

    def test_a_level_given_in_mid_match_keeps_the_log_in_order(self):
        log = self.record(("tick", 0), ("volley", 1, 1, 1), ("tick", 0.25), ("wall", DOOR), ("tick", 0.5),
                          "pause", ("wall", DOOR[::-1]), "resume", ("tick", 9), ("tick", 9.25))
        self.assertEqual([record["t"] for record in of_type(log, "level")], [0.25, 0.5])
        self.assertEqual(log, sorted(log, key=lambda record: record["t"]))


class Repeats(RecorderTest):
    def times(self, *calls):
        log = self.record(*[made for t, call in enumerate(calls) for made in [call, ("tick", t)]])
        return [record["t"] for record in log if record["type"] in ["shape", "level"]]

    def test_an_unchanged_shape_or_removal_is_left_out(self):
        shut, gone = ("shape", "door", DOOR, {"over": 2}), ("shape", "door", [])
        self.assertEqual(self.times(shut, shut, gone, gone, shut, ("shape", "gate", DOOR), shut),
                         [0, 2, 4, 5])

    def test_a_busy_game_never_restarts_a_move_that_is_given_on_every_frame(self):
        calls = []
        for frame in range(10):
            calls += [("shape", f"ring {i}", [0, 0, 0], {"radius": 5, "over": 60}) for i in range(1000)]
            calls += [("state", 1, f"{frame} {i}", "on") for i in range(2000)] + [("tick", frame)]
        self.assertEqual([shape["t"] for shape in of_type(self.record(*calls), "shape")], [0] * 1000)

    def test_any_change_is_written(self):
        plain = ("shape", "door", DOOR)
        changes = [{key: 1} for key in ["radius", "seconds", "over", "closed", "blocks_sight"]]
        changes += [{key: "#102030"} for key in ["name", "team", "color", "icon"]] + [{"progress": 0}]
        for changed in [(*plain, change) for change in changes] + [("shape", "door", DOOR[:5] + [1])]:
            self.assertEqual(self.times(plain, changed, plain), [0, 1, 2], changed)

    def test_a_shape_that_runs_out_is_never_a_repeat(self):
        for id in ["beam", None]:
            self.assertEqual(self.times(*[("shape", id, DOOR, {"seconds": 0.5})] * 3), [0, 1, 2])

    def test_a_level_is_written_once(self):
        self.assertEqual(len(self.times(*LEVEL_CALLS[:4] * 3)), 4)


class Mistakes(RecorderTest):
    def test_what_cannot_be_drawn_is_refused_and_named(self):
        for call, cause in [
                (("shape", None, DOOR), "needs an id"), (("shape", "", [], {"seconds": 1}), "needs an id"),
                (("shape", "a", None), "NULL"), (("shape", "a", [0, math.nan, 0]), "coordinate"),
                (("shape", "a", [0, 0, 0] * 1025), "too many"),
                (("shape", "a", DOOR, {"radius": -1}), "radius"),
                (("shape", "a", DOOR, {"seconds": math.inf}), "seconds"),
                (("wall", None), "NULL"), (("wall", DOOR[:3]), "too few"), (("area", "a", DOOR), "too few"),
                (("area", "a", DOOR + [2e9, 0, 0]), "coordinate"), (("mesh", None, [0, 0, 0]), "NULL"),
                (("mesh", DOOR, None), "NULL"), (("mesh", DOOR, [0, 1]), "multiple of 3"),
                (("mesh", DOOR, [0, 1, 2]), "triangle 0: an index")]:
            with self.subTest(cause=cause, call=call[0]):
                log = self.record(call, "message", code=VALUE)
                self.assertEqual([record["type"] for record in log], ["sample", "end"])
                self.assertRegex(self.printed[0], f"^trailback_{call[0]}: .*{cause}")

    def test_a_shape_outlives_a_bad_detail(self):
        for detail in [{"color": "red"}, {"progress": math.nan}, {"over": -1}]:
            log = self.record(("shape", "a", [1, 2, 3], detail), code=VALUE)
            self.assertEqual(log[0], {"t": 0, "type": "shape", "id": "a", "points": [[1, 2, 3]]})
        self.assertEqual(self.record(("shape", "a", DOOR, {"progress": 1.5}))[0]["progress"], 1)

    def test_a_mesh_loses_only_its_bad_triangles(self):
        xyz = [0, 0, 0, 1, 0, 0, 0, 1, 0, math.nan, 0, 0]
        log = self.record(("mesh", xyz, [0, 1, 3, 2, 1, 0, 0, 1, 0xffffffff]), code=VALUE)
        self.assertEqual(triangles(log).tolist(), [[0, 1, 0], [1, 0, 0], [0, 0, 0]])


class Size(RecorderTest):
    def test_a_million_triangles_pass_whole_through_a_small_queue(self):
        side = 708
        log = self.record(("terrain", side), queue_bytes=65536)
        y, x = numpy.divmod(numpy.arange(side * side), side)
        corners = numpy.stack([x, y], axis=1)[:, None] + [[0, 0], [1, 0], [1, 1], [0, 0], [1, 1], [0, 1]]
        self.assertTrue(numpy.array_equal(triangles(log)[:, :2], corners.reshape(-1, 2)))
        self.assertLess(max(map(len, self.file.read_bytes().split(b"\n"))), 1 << 20)
        self.assertLess(self.file.stat().st_size, 30 * 2 * side * side)
