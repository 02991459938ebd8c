"""Small logs in the shapes of public ones that were once misread. Each is read right, or its advice is."""

import math
import shutil
from pathlib import Path

from tests.support.logs import Imported, LogTest, advised_flags

SAMPLES = Path(__file__).with_name("misread")


class Misread(LogTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(SAMPLES, self.folder, dirs_exist_ok=True)

    def info(self, name, *flags):
        return self.trailback_json("info", name, "--json", *flags)

    def at(self, name, t, *flags):
        return {each["id"]: each
                for each in self.trailback_json("query", name, "--at", t, *flags)["entities"]}

    def said(self, name, *flags, status=0):
        return self.trailback("info", name, *flags, status=status).stderr

    def report(self, name, *flags):
        return self.trailback_json("report", name, "--json", *flags)

    def distance(self, name, *flags):
        return sum(row["distance"] for row in self.report(name, *flags)["entities"])

    # With the game's own rate, if it has one: how many entities, and how many seconds.
    RIGHT = {
        "pretty-vector.json": (None, 1, 2), "month-name.csv": (None, 1, 9),
        "japanese-shift-jis.csv": (25, 8, 0.08), "tagged-rows.csv": (None, 1, 7.25),
        "minute-frames-in-seconds.csv": (None, 2, 1440.408), "countdown-with-substitute.csv": (None, 3, 14.5),
        "japanese-columns.csv": (25, 8, 0.08), "cell-and-offset.csv": (30, 2, 19),
        "unity-climber.jsonl": (10, 1, 5.9), "shirt-only-with-event.jsonl": (None, 5, 0.28),
        "grenades-no-overlap.csv": (64, 2, 5.5), "two-event-names.jsonl": (10, 1, 2.4),
        "cycle-and-turn.csv": (10, 4, 1.4), "telemetry-mixed-events.json": (None, 2, 40),
        "shared-spare-shirts.json": (25, 3, 0.36), "events-only.json": (None, 2, 7.5),
    }

    def test_each_is_read_right_or_stops_with_flags_that_read_it_right(self):
        for name, (rate, entities, seconds) in self.RIGHT.items():
            for given in {(), ("--rate", rate) if rate else ()}:
                with self.subTest(name, given=given):
                    first = self.trailback("info", name, *given, status=None)
                    flags = advised_flags(first.stderr) if first.returncode else given
                    self.assertIsNotNone(flags, first.stderr)
                    self.assertEqual(self.info(name, *flags)["entities"], entities)
                    self.assertEqual(self.info(name, *given, *flags, *given)["entities"], entities)
                    if given or not rate:
                        self.assertEqual(self.info(name, *flags)["duration"], seconds)

    def test_places_and_times(self):
        self.assertEqual(self.at("pretty-vector.json", 1)[1]["pos"], [1, 2, 0])
        self.assertEqual([13 in self.at("countdown-with-substitute.csv", t) for t in (9.9, 10)],
                         [False, True])
        self.assertEqual(self.at("grenades-no-overlap.csv", 2.8, "--rate", 64), {})
        self.assertEqual(self.at("telemetry-mixed-events.json", 10)[1]["pos"], [1500, 2000, 50])
        self.assertEqual(self.info("unity-climber.jsonl", "--rate", 10)["axes"], "xz")
        tagged = self.info("tagged-rows.csv", "--separator", ",", "--where", "1=POSITION",
                           "--columns", "time=2,x=3,y=4,z=5")
        self.assertEqual((tagged["duration"], tagged["complete"]), (7.25, True))
        self.assertEqual(self.info("tagged-rows.csv",
                                   *advised_flags(self.said("tagged-rows.csv", status=1)))["axes"], "xz")

    def test_names_and_kinds(self):
        self.assertEqual([each["name"] for each in self.at("roster-beside-frames.json", 0).values()],
                         ["Ann", "Bob"])
        self.assertEqual(sorted(each["kind"] for each in self.at("shirt-only-with-event.jsonl", 0).values()),
                         ["object"] + ["player"] * 4)
        self.assertEqual([(row["name"], row["distance"])
                          for row in self.report("slot-reused-gap.csv")["entities"]],
                         [("Ann", 9), ("Bob", 9)])
        self.assertIn("--encoding shift_jis", self.said("japanese-shift-jis.csv", status=1))
        self.assertIn("背番号", self.said("japanese-shift-jis.csv", "--encoding", "shift_jis", status=1))

    def test_what_went_unused_is_named(self):
        self.assertIn("Bob_x, Bobb_y", self.said("wide-typo.csv"))
        self.assertIn("vec_x0", self.said("cell-and-offset.csv", "--rate", 30))
        self.assertIn("the list ballsSmoothed", self.said("shirt-only-with-event.jsonl"))

    def test_glitches_add_no_distance_unless_nothing_is_inferred(self):
        for name, right, raw, words in (("zero-placeholder.csv", 1105, 38399, "both coordinates at 0"),
                                        ("one-sample-spike.csv", 132, None, "1 wild sample"),
                                        ("round-resets.csv", 88621, 105466, "8 survivors put back")):
            self.assertAlmostEqual(self.distance(name), right, delta=right * 0.005)
            self.assertIn(words, self.said(name))
            self.assertNotIn(words, self.said(name, "--no-infer"))
            if raw:
                self.assertAlmostEqual(self.distance(name, "--no-infer"), raw, delta=1)
        self.assertEqual(self.report("one-sample-spike.csv")["findings"], [])
        self.assertEqual(self.at("one-sample-spike.csv", 30, "--no-infer")[1]["pos"], [9000, 200, 0])

    def test_a_resting_player_stays_with_the_flag_that_is_named(self):
        self.assertIn("give --hold", self.said("moves-only.csv"))
        self.assertEqual(self.info("moves-only.csv", "--hold")["lives"], 2)
        self.assertEqual([self.at("moves-only.csv", t, "--hold")[1]["pos"][0] for t in (7, 11.9, 12)],
                         [1.9, 1.9, 2])

    def test_data_that_misses_the_map_is_offered_its_fit(self):
        on_pitch = ("--map", "football")
        self.assertEqual(advised_flags(self.said("centre-origin.csv", *on_pitch)), ["--offset", "52.5,34"])
        self.assertEqual(self.at("centre-origin.csv", 0, "--offset", "52.5,34")[2]["pos"], [52.5, 34, 0])
        drawn = self.trailback("render", "unit-square-y-down.csv", *on_pitch, "-o", "a.png").stderr
        self.assertEqual(advised_flags(drawn), ["--scale", "105,68"])
        for name, given in (("centre-origin.csv", ["--scale", "100,100"]), ("one-sample-spike.csv", [])):
            flags = advised_flags(self.said(name, *on_pitch, *given))
            self.assertNotIn("the map", self.said(name, *on_pitch, *flags))
        self.assertIn("--map-bounds, which is for a bare image, was ignored",
                      self.said("centre-origin.csv", *on_pitch, "--map-bounds", "0,0,9,9"))

    def test_degrees_become_metres(self):
        for flags in ((), ("--columns", "x=longitude,y=latitude")):
            log = Imported(self.trailback("convert", "lat-long.csv", "-o", "-", *flags))
            radii = [math.hypot(x, y) for _, x, y in log.paths[1]]
            self.assertEqual(log.header["unit"], "m")
            self.assertTrue(11 < min(radii) and max(radii) < 11.25, radii)

    def test_a_row_of_totals_does_not_turn_degrees_into_something_else(self):
        self.write("summed.csv", (self.folder / "lat-long.csv").read_text() + "Total,1980,330\n")
        self.assertAlmostEqual(self.distance("summed.csv"), self.distance("lat-long.csv"))

    def test_an_ldtk_project_says_what_to_export(self):
        for said in (self.said("level.ldtk", status=1), self.said("moves-only.csv", "--map", "level.ldtk")):
            self.assertRegex(said, "LDtk project.*export Tiled")
