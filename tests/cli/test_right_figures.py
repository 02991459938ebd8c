"""Figures go to whoever earned them, and a result that rests on nothing says so."""

import csv
import gzip
import io
import json

from PIL import Image

from tests.support.program import DATA, ProgramTest, needs_data, replay_text

YARD = {"format": "trailback-map", "version": 1, "bounds": [0, 0, 100, 20],
        "areas": [{"name": "Goal", "points": [[10, 0], [90, 0], [90, 20], [10, 20]]}]}


def life(start, seconds, speed, entity=1, **description):
    """From x = 0, rightward."""
    return [{"t": start, "type": "spawn", "id": entity, "pos": [0, 5], **description},
            {"t": start + seconds, "type": "despawn", "id": entity, "pos": [speed * seconds, 5]}]


def runners(stray=None):
    """Two players who run 120 units in a minute and never stand still."""
    records = [{"t": t / 10, "type": "sample", "at": [[1, t / 5, 0], [2, t / 5, 30]]} for t in range(601)]
    if stray:
        records[300]["at"][0][1:] = stray
    return replay_text(records)


class Occupants(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("m.json", replay_text([
            *life(0, 10, 2, name="Vex", team="red"),
            *life(10, 1, 50, name="Rocket", team="red", kind="projectile"),
            *life(20, 10, 4, name="Kilo", team="blue", kind="player"),
            *life(30, 10, 5, name="Vex", team="red"),
            *life(40, 5, 10, team="blue")], map=YARD))

    def test_report_has_a_row_for_each_occupant_and_team(self):
        rows = self.trailback_json("report", "m.json", "--json")["entities"]
        self.assertEqual(
            [(r["id"], r["name"], r["team"], r["kind"], r["distance"], r["seconds_alive"], r["lives"])
             for r in rows],
            [(1, "Vex", "red", "player", 70, 20, 2), (1, "Rocket", "red", "projectile", 50, 1, 1),
             (1, "Kilo", "blue", "player", 40, 10, 1), (1, "Vex", "blue", "player", 50, 5, 1)])

    def test_info_counts_a_teams_members(self):
        info = self.trailback_json("info", "m.json", "--json")
        self.assertEqual((info["teams"], info["occupants"], info["entities"]), ({"red": 1, "blue": 2}, 4, 1))

    def test_each_occupant_is_a_visitor(self):
        self.assertEqual(self.trailback_json("report", "m.json", "--json")["areas"][0]["visitors"], 3)
        heat = self.trailback("heatmap", "m.json", "--of", "visitors", "--cell", 100, "-o", "-").stdout
        self.assertEqual(heat, "x,y,value\n50,50,3\n")

    def test_aligned_lives_each_have_a_first_arrival(self):
        [area] = self.trailback_json("report", "m.json", "--json", "--team=red", "--align=life")["areas"]
        self.assertEqual((area["visitors"], area["median_first_reached"]), (1, (5 + 2) / 2))

    def test_a_filter_that_matches_nobody_says_so_and_finds_nothing(self):
        for options, hint in ((("--team", "RED"), "red, blue"), (("--from", 99), "0:00.0 to 0:45.0"),
                              (("--kind", "npc"), "player, projectile")):
            for command in (("report", "--json"), ("heatmap", "-o", "-"), ("render", "--heat", "-o=a.png")):
                if command[0] == "render" and options[0] == "--from":
                    continue  # there it is the range of the playback, which stops at the end
                done = self.trailback(*command, "m.json", *options)
                self.assertIn("nothing matched", done.stderr)
                self.assertIn(hint, done.stderr)
                self.assertNotIn("Nobody entered", done.stdout)
        ghosts = self.trailback("render", "m.json", "--team", "RED", "-o", "a.png")
        self.assertIn("nothing matched", ghosts.stderr)

    def test_an_area_that_those_who_count_never_entered_is_still_found(self):
        done = self.trailback("report", "m.json", "--to", 1)
        self.assertIn("Nobody entered Goal", done.stdout)
        self.assertEqual(done.stderr, "")


class Events(ProgramTest):
    def test_a_teams_events_are_split_into_by_and_against(self):
        spawns = [{"t": 0, "type": "spawn", "id": i, "team": team, "pos": [i, 0]}
                  for i, team in enumerate(("red", "blue"))]
        kills = [{"t": 1, "type": "event", "name": "Kill", **cast} for cast in (
            {"subject": 0, "object": 1}, {"subject": 0, "object": 1}, {"subject": 0, "object": 1},
            {"subject": 1, "object": 0}, {"object": 0}, {"object": 1})]
        self.write("m.json", replay_text(spawns + kills))
        self.assertEqual(self.trailback_json("report", "m.json", "--json", "--team", "red")["events"],
                         [{"name": "Kill", "count": 5, "by": 3, "against": 2}])
        self.assertRegex(self.trailback("report", "m.json", "--team", "blue").stdout,
                         r"Count +By +Against\n +Kill +5 +1 +4\n")


class Repeats(ProgramTest):
    def test_a_match_beside_its_gzip_counts_once(self):
        for folder, header in (("with_id", {"id": "a"}), ("without", {})):
            text = replay_text(life(0, 10, 2), **header)
            self.write(f"{folder}/m.json", text)
            self.write(f"{folder}/m.json.gz", gzip.compress(text.encode()))
            done = self.trailback("report", folder, "--json")
            report = json.loads(done.stdout)
            self.assertEqual((report["matches"], report["repeats"], len(report["entities"])), (1, 1, 1))
            self.assertIn(f"m.json.gz: it is the same match as {folder}/m.json", done.stderr)
            self.assertEqual(self.trailback("heatmap", folder, "--cell", 100, "-o", "-").stdout,
                             "x,y,value\n50,50,10\n")
            self.assertIn("the same match", self.trailback("render", folder, "-o", "a.png").stderr)

    def test_many_copies_add_their_heat_once_on_any_thread(self):
        for i in range(70):
            self.write(f"f/{i}.json", replay_text(life(0, 10 + i % 2, 2), id="a"))
        heat = self.trailback("heatmap", "f", "--cell", 100, "-o", "-").stdout
        self.assertEqual(heat, "x,y,value\n50,50,21\n")

    def test_like_matches_with_other_ids_or_none_all_count(self):
        for i, header in enumerate(({"id": "a"}, {"id": "b"}, {}, {})):
            self.write(f"f/{i}.json", replay_text(life(0, 10, 2), **header))
        self.assertEqual(self.trailback_json("report", "f", "--json")["matches"], 4)


class Strays(ProgramTest):
    def test_a_stray_sample_changes_no_finding_and_adds_no_distance(self):
        for stray in ([1e9, 0], [-1e9, 1e9], [60, 5000]):
            self.write("m.json", runners(stray))
            done = self.trailback("report", "m.json", "--json")
            report = json.loads(done.stdout)
            self.assertIn("1 stray point lies far outside all the others, the first at 0:30.0", done.stderr)
            self.assertEqual(report["findings"], [])
            self.assertEqual([row["distance"] for row in report["entities"]], [119.6, 120])

    def test_heat_keeps_its_cells_and_its_total(self):
        cells = {}
        for name, stray in (("clean", None), ("stray", [1e9, 0])):
            self.write("m.json", runners(stray))
            rows = csv.DictReader(io.StringIO(self.trailback("heatmap", "m.json", "-o", "-").stdout))
            cells[name] = {(row["x"], row["y"]): float(row["value"]) for row in rows}
        self.assertEqual(cells["stray"].keys(), cells["clean"].keys())
        self.assertAlmostEqual(sum(cells["stray"].values()), 120)

    def test_the_view_is_that_of_the_clean_match(self):
        pictures = []
        for stray in (None, [1e9, 0]):
            self.write("m.json", runners(stray))
            done = self.trailback("render", "m.json", "--at", 10, "--bare", "-o", "a.png")
            self.assertEqual("stray point" in done.stderr, stray is not None)
            with Image.open(self.folder / "a.png") as picture:
                pictures.append(sum(max(pixel) > 200 for pixel in picture.convert("RGB").getdata()))
        self.assertAlmostEqual(pictures[0], pictures[1], delta=pictures[0] / 50)
        self.assertGreater(pictures[1], 100)

    def test_someone_who_idles_and_then_walks_off_is_no_stray(self):
        idle = [[(t % 7) / 1000, (t % 5) / 1000] for t in range(2000)]
        route = idle + [[step / 2, 0] for step in range(1, 21)]
        self.write("m.json", replay_text([{"t": t / 10, "type": "sample", "at": [[1, *at]]}
                                          for t, at in enumerate(route)]))
        self.assertEqual(self.trailback("report", "m.json").stderr, "")


@needs_data
class RealMatches(ProgramTest):
    def arena(self, team, *options):
        middle = {"name": "Middle", "points": [[-400, -300], [400, -300], [400, 300], [-400, 300]]}
        self.write("map.json", json.dumps({"format": "trailback-map", "version": 1, "areas": [middle]}))
        return self.trailback_json("report", DATA / "arena/positions.csv", "--map", "map.json", "--json",
                                   "--events", DATA / "arena/kills.csv", "--team", team, *options)

    def test_the_arenas_second_team_reaches_the_middle_sooner(self):
        for team, seconds in ((1, 13.0), (2, 11.6)):
            area = self.arena(team, "--align", "life")["areas"][0]
            self.assertAlmostEqual(area["median_first_reached"], seconds, delta=0.1)

    def test_the_arena_went_64_to_28(self):
        self.assertEqual([self.arena(team)["events"] for team in (1, 2)],
                         [[{"name": "Kill", "count": 115, "by": 64, "against": 51}],
                          [{"name": "Kill", "count": 102, "by": 28, "against": 74}]])

    def test_capture_the_flag_is_four_a_side(self):
        done = self.trailback("info", DATA / "ctf/ctf.json", "--json")
        self.assertEqual(json.loads(done.stdout)["teams"], {"red": 4, "blue": 4})
        self.assertNotIn("stray", done.stderr)
