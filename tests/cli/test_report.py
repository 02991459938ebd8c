import json
import math
import statistics

import numpy

from tests.support.playtest import despawn, end, event, lives_text, map_object, random_lives, sample, spawn
from tests.support.program import DATA, HEIST, ProgramTest, needs_data, replay_text


def box(name, left, bottom, right, top):
    return {"name": name, "points": [[left, bottom], [right, bottom], [right, top], [left, top]]}


ROOMS = map_object(name="Rooms", bounds=[0, 0, 30, 10],
                   areas=[box("West", 0, 0, 10, 10), box("East", 10, 0, 20, 10), box("Loft", 20, 0, 30, 10)])
WALK = [spawn(0, 1, 2, 5, name="Ada", team="red"), sample(10, 1, 12, 5), event(10, "Hit", object=1), end(40)]


class ReportTest(ProgramTest):
    def report(self, *arguments, **options):
        return self.trailback_json("report", "--json", *arguments, **options)

    def test_a_short_range_has_the_close_calls_of_the_whole_match_that_reach_into_it(self):
        self.run_program(HEIST, "--bots", "--seed", 41, "-o", "heist.json")
        calls = self.report("heist.json")["close_calls"]
        self.assertGreater(len(calls), 2)
        for start in [call[edge] for call in calls[:6] for edge in ("start", "closest", "end")]:
            until = round(start + 3, 3)
            reaching = [call for call in calls
                        if call["start"] <= until and (call["end"] > start or call["start"] == start)]
            brief = self.report("heist.json", "--from", start, "--to", until)
            self.assertEqual(brief["close_calls"], reaching)

    def test_maps_of_one_name_in_two_folders_stay_apart_and_a_broken_one_is_reported(self):
        for number, (folder, name) in enumerate([("a", "Attic"), ("b", "Barn"), ("c", None)]):
            level = map_object(bounds=[0, 0, 30 + number, 10], areas=[box(name, 0, 0, 30, 10)])
            self.write(f"{folder}/level.json", json.dumps(level) if name else "{")
            for match in range(4):
                self.write(f"{folder}/{match}.json", replay_text(WALK, map="level.json"))
        done = self.trailback("report", "--json", *[f"{f}/{match}.json" for match in range(4) for f in "abc"])
        self.assertEqual([(area["name"], area["visitors"]) for area in json.loads(done.stdout)["areas"]],
                         [("Attic", 4), ("Barn", 4)])
        self.assertIn("going on without this map", done.stderr)

    def test_areas_and_distances_agree_with_an_independent_calculation(self):
        areas = [{"name": "Wedge", "points": [[0, 0], [20, 0], [0, 20]]},
                 {"name": "Ell", "points": [[-20, -20], [0, -20], [0, -10], [-10, -10], [-10, 0], [-20, 0]]},
                 box("Twins", 5, -20, 15, -10), box("Twins", 10, -15, 20, -5)]
        holds = {
            "Wedge": lambda x, y: (x > 0) & (y > 0) & (x + y < 20),
            "Ell": lambda x, y: ((x < 0) & (y < -10)) | ((x < -10) & (y < 0)),
            "Twins": lambda x, y: ((abs(x - 10) < 5) & (y < -10)) | ((x > 10) & (abs(y + 10) < 5)),
        }
        seconds, arrivals, distances, alive = dict.fromkeys(holds, 0), {name: {} for name in holds}, {}, {}
        for seed in range(12):
            lives = random_lives(seed)
            self.write(f"f/{seed}.json", lives_text(lives, map=map_object(areas=areas)))
            for entity, points in lives:
                who, (t, x, y) = (f"f/{seed}.json", entity), numpy.array(points).T
                distances[who] = distances.get(who, 0) + numpy.hypot(numpy.diff(x), numpy.diff(y)).sum()
                alive[who] = alive.get(who, 0) + t[-1] - t[0]
                looks = numpy.arange(t[0] + 5e-5, t[-1], 1e-4)
                for name, inside in holds.items():
                    there = looks[inside(numpy.interp(looks, t, x), numpy.interp(looks, t, y))]
                    seconds[name] += len(there) * 1e-4
                    if len(there):
                        arrivals[name].setdefault(who, there[0])
        report = self.report("f")
        self.assertEqual([area["name"] for area in report["areas"]], list(holds))
        for area in report["areas"]:
            self.assertAlmostEqual(area["seconds"], seconds[area["name"]], delta=0.005)
            self.assertEqual(area["visitors"], len(arrivals[area["name"]]))
            median = statistics.median(arrivals[area["name"]].values())
            self.assertAlmostEqual(area["median_first_reached"], median, delta=0.002)
        players = [entity for entity in report["entities"] if entity["kind"] == "player"]
        self.assertEqual([(entity["match"], entity["id"]) for entity in players], list(distances))
        for entity in players:
            self.assertAlmostEqual(entity["distance"], distances[entity["match"], entity["id"]], delta=0.001)
            self.assertAlmostEqual(entity["seconds_alive"], alive[entity["match"], entity["id"]], delta=0.001)

    def test_distance_is_in_the_plane_and_skips_teleports_and_respawns(self):
        self.write("a.json", replay_text([
            sample(0, 1, 0, 0, 0), sample(1, 1, 3, 4, 50),
            {"t": 2, "type": "teleport", "id": 1, "pos": [90, 0]},
            sample(3, 1, 92, 0), despawn(4, 1), spawn(7, 1, 0, 0), sample(8, 1, 0, 1)]))
        entity, = self.report("a.json")["entities"]
        self.assertEqual((entity["distance"], entity["seconds_alive"], entity["lives"]), (8, 5, 2))

    @needs_data
    def test_the_arena_distance_is_within_one_percent_of_the_true_one(self):
        entities = self.report(DATA / "arena/positions.csv")["entities"]
        self.assertTrue(math.isclose(sum(entity["distance"] for entity in entities), 629292, rel_tol=0.01))

    def test_findings_have_a_time_and_a_place(self):
        self.write("a.json", replay_text(WALK, map=ROOMS))
        stall, unvisited = self.report("a.json")["findings"]
        self.assertEqual((stall["kind"], stall["entity"], stall["end"]), ("stall", 1, 40))
        self.assertAlmostEqual(stall["t"], 10, delta=1)
        numpy.testing.assert_allclose(stall["pos"], [12, 5, 0], atol=0.1)
        self.assertEqual((unvisited["text"], unvisited["t"], unvisited["pos"]),
                         ("Nobody entered Loft", 0, [25, 5, 0]))

    def test_an_area_is_unvisited_only_if_it_is_in_every_match(self):
        self.write("f/a.json", replay_text(WALK, map=ROOMS))
        self.write("f/b.json", replay_text([spawn(0, 1, 25, 5), end(1)], map=ROOMS))
        self.assertEqual([finding["kind"] for finding in self.report("f")["findings"]], ["stall"])

    def test_first_arrival_is_on_the_aligned_clock(self):
        self.write("a.json", replay_text(WALK, map=ROOMS))
        areas = self.report("a.json", "--align", "event:Hit")["areas"]
        self.assertEqual([area["median_first_reached"] for area in areas], [-10, -2, None])

    def test_close_calls_name_the_entity_camera_and_margin(self):
        camera = {"t": 0, "type": "camera", "id": "c", "pos": [0, 0], "heading": 0, "fov": 90, "range": 10}
        walk = [sample(t, 4, x, 0) for t, x in ((0, 9), (4, 13), (6.5, 10.5), (9, 13))]
        self.write("a.json", replay_text([camera, {"t": 0, "type": "cut", "camera": "c"}, *walk]))
        seen, near = self.report("a.json")["close_calls"]
        self.assertEqual([seen[key] for key in ("match", "entity", "camera", "kind", "start")],
                         ["a.json", 4, "c", "seen", 0])
        self.assertAlmostEqual(seen["end"], 1, delta=0.002)
        self.assertEqual([near[key] for key in ("kind", "closest", "margin", "margin_kind")],
                         ["near_miss", 6.5, 0.5, "distance"])
        self.assertEqual(self.report("a.json", "--from", 3)["close_calls"], [near])

    def test_the_result_says_what_was_skipped_and_what_was_cut_off(self):
        self.write("f/a.json", replay_text(WALK, map=ROOMS)[:-8])
        self.write("f/b.json", "")
        report = self.report("f")
        self.assertEqual((report["matches"], report["incomplete"]), (1, 1))
        self.assertEqual([skipped["match"] for skipped in report["skipped"]], ["f/b.json"])
        self.assertIn("1 unreadable file skipped", self.trailback("report", "f").stdout)

    def test_each_map_keeps_its_own_areas_unless_mixed(self):
        self.write("f/a.json", replay_text(WALK, map=ROOMS))
        self.write("f/b.json", replay_text(WALK, map={**ROOMS, "name": "Annex"}))
        west = [area for area in self.report("f")["areas"] if area["name"] == "West"]
        self.assertEqual([(area["map"], area["seconds"]) for area in west], [("Rooms", 8), ("Annex", 8)])
        self.assertEqual([area["seconds"] for area in self.report("f", "--mix-maps")["areas"]], [16, 64, 0])

    def test_a_comparison_is_per_match(self):
        self.write("f/a.json", replay_text(WALK + [event(40, "Hit")] * 3, map=ROOMS, tags={"v": "after"}))
        self.write("f/b.json", replay_text(WALK, map=ROOMS, tags={"v": "before"}))
        self.write("f/c.json", replay_text(WALK[:2], map=ROOMS, tags={"v": "before"}))
        report = self.report("f", "--compare", "v")
        self.assertEqual([(group["value"], group["matches"]) for group in report["groups"]],
                         [("before", 2), ("after", 1)])
        changes = {(row["of"], row["name"]): (row["before"], row["after"], row["difference"])
                   for row in report["comparison"]}
        self.assertEqual(changes["events", "Hit"], (0.5, 4, 3.5))
        self.assertEqual(changes["seconds", "East"], (17, 32, 15))
        self.assertEqual(report["events"], [{"name": "Hit", "count": 5}])

    def test_the_table_lines_up_and_names_cannot_steer_the_terminal(self):
        names = ["Ada", "泥棒", "\x1b[2J\tx\n"]
        spawns = [spawn(0, i, 0, 0, name=name) for i, name in enumerate(names)]
        self.write("a.json", replay_text([*spawns, end(1)]))
        self.assertEqual(self.trailback("report", "a.json").stdout.splitlines()[2:], [
            "Entities",
            "  Id  Name              Distance   Alive  Lives",
            "   0  Ada                    0.0  0:01.0      1",
            "   1  泥棒                   0.0  0:01.0      1",
            r"   2  \x1b[2J\x09x\x0a       0.0  0:01.0      1"])
        self.assertEqual([entity["name"] for entity in self.report("a.json")["entities"]], names)

    def test_many_matches_come_out_in_order_and_the_same_every_time(self):
        for seed in range(70):
            self.write(f"f/m{seed}.json", lives_text(random_lives(seed), map=ROOMS))
        first = self.report("f", "--kind", "npc")
        self.assertEqual([entity["match"] for entity in first["entities"]],
                         [f"f/m{seed}.json" for seed in range(70)])
        self.assertEqual(self.trailback("report", "f").stdout, self.trailback("report", "f").stdout)

    def test_a_heist_has_sightings_and_its_players_are_always_in_some_room(self):
        self.run_program(HEIST, "--bots", "--seed", 1, "-o", "a.json")
        report = self.report("a.json")
        alive = sum(entity["seconds_alive"] for entity in report["entities"] if entity["kind"] == "player")
        self.assertAlmostEqual(sum(area["seconds"] for area in report["areas"]), alive, delta=1)
        self.assertIn("seen", [call["kind"] for call in report["close_calls"]])
