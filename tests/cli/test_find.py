"""`trailback find`, and --find and --zones for the other commands."""

import csv
import io
import json
import os
import random

from tests.support import brute_search
from tests.support.playtest import despawn, end, event, map_object, sample, spawn
from tests.support.program import DATA, ProgramTest, needs_data, posix_only, replay_text

VAULT = {"name": "Vault", "points": [[10, -5], [20, -5], [20, 5], [10, 5]]}


def state(t, entity, name, value):
    return {"t": t, "type": "state", "id": entity, "name": name, "value": value}


def raid(name="Ann", **header):
    """Ann walks east at 2 a second, is in the Vault from 5 s to 10 s, and is hit there. Bo stands at 30."""
    return replay_text(
        [spawn(0, 1, 0, 0, name=name, team="red"), spawn(0, 2, 30, 0, name="Bo", team="blue"),
         state(0, 1, "health", 100), event(7, "Hit", subject=2, object=1, data={"damage": 80}),
         state(7, 1, "health", 20), sample(12, 1, 24, 0),
         event(12, "Kill", subject=2, object=1, data={"weapon": "MOD_RAILGUN"}), state(12, 1, "health", 0),
         despawn(12, 1), end(20)],
        **{"map": map_object(name="Bank", bounds=[-5, -10, 35, 10], areas=[VAULT]), **header})


class FindTest(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write("raid.json", raid())

    def find(self, query, *more):
        return self.trailback_json("find", query, *(more or ["raid.json"]), "--json")["moments"]

    def spans(self, query, *more):
        return [(moment["entity"], round(moment["start"], 2), round(moment["end"], 2))
                for moment in self.find(query, *more)]


class Answers(FindTest):
    def test_they_agree_with_brute_force_on_random_matches_and_queries(self):
        compared = 0
        for seed in range(int(os.environ.get("FIND_SEEDS", 4))):
            dice = random.Random(seed)
            matches = {f"m{i}.json": brute_search.Match(dice) for i in range(2)}
            for name, match in matches.items():
                self.write(name, match.text())
            self.write("all.json",
                       replay_text([event(0, name) for name in ("Hit", "Wave")], tags={"build": "a"}))
            for query in [brute_search.Query(dice) for _ in range(30)]:
                found = self.find(query.text(), *matches, "all.json")
                for name, match in matches.items():
                    wanted = query.answer(match)
                    if wanted is None:
                        continue
                    got = [(each["start"] * 1000, each["end"] * 1000, each["entity"])
                           for each in found if each["match"] == name]
                    message = f"seed {seed}, {name}: {query.text()}\n{got}\n{wanted}"
                    self.assertEqual([each[2] for each in got], [each[2] for each in wanted], message)
                    for ours, theirs in zip(got, wanted):
                        self.assertLess(max(abs(ours[0] - theirs[0]), abs(ours[1] - theirs[1])), 1.5, message)
                    compared += len(wanted)
        self.assertGreater(compared, 500)

    def test_a_moment_has_its_entity_times_place_and_words(self):
        self.assertEqual(self.trailback_json("find", "health<30 in:vault", "raid.json", "--json"), {
            "matches": 1,
            "moments": [{"match": "raid.json", "entity": 1, "name": "Ann", "start": 7, "end": 10,
                         "pos": [14, 0, 0], "text": "In Vault · 3 s, health 20"}]})

    def test_an_event_sees_the_world_at_its_place_in_the_order_and_a_death_just_before(self):
        self.assertEqual(self.spans("event:Hit other.health=100"), [(2, 7, 7)])
        self.assertEqual(self.spans("on:death health=20 other.name=bo cause=railgun"), [(1, 12, 12)])
        self.assertEqual(self.spans("on:kill cause=MOD_RAILGUN"), [(2, 12, 12)])

    def test_a_moment_does_not_follow_itself(self):
        self.assertEqual(self.spans("on:kill then on:kill within 5"), [])
        self.assertEqual(self.spans("in:Vault then on:death within 2.1"), [(1, 5, 12)])
        self.assertEqual(self.spans("in:Vault then on:death within 1.9"), [])

    def test_a_field_with_no_value_fails_every_comparison(self):
        self.assertEqual(self.spans("name=Bo health!=5"), [])
        self.assertEqual(self.spans("name=Bo !health=5"), [(2, 0, 20)])

    def test_stalls_sightings_and_named_shapes_are_found(self):
        self.write("raid.json", replay_text([
            spawn(0, 1, 0, 0), spawn(0, 2, 0, 50),
            {"t": 0, "type": "camera", "id": "c", "pos": [10, -10], "heading": 90, "fov": 90, "range": 30},
            {"t": 0, "type": "cut", "camera": "c"},
            {"t": 3, "type": "shape", "id": "s", "name": "Smoke", "points": [[0, 0]], "radius": 5},
            sample(10, 1, -10, 0), sample(20, 1, 10, 0), end(20)]))
        self.assertEqual(self.spans("on:stall"), [(2, 0, 0)])
        self.assertEqual(self.spans("in:smoke"), [(1, 3, 5), (1, 12.5, 17.5)])
        self.assertEqual(self.spans("on:seen t>1"), [(1, 15, 15)])

    def test_the_options_that_choose_what_counts_apply(self):
        self.assertEqual(self.spans("x>=0", "raid.json", "--team", "red", "--from", 2, "--to", 4),
                         [(1, 2, 4)])

    @needs_data
    def test_the_arena_has_its_known_deaths_kills_and_teleports(self):
        log = DATA / "arena/positions.csv", "--events", DATA / "arena/kills.csv"
        counts = [len(self.find(query, *log)) for query in ("on:death", "on:kill team=1", "on:kill name=2")]
        self.assertEqual(counts, [125, 64, 23])


class Mistakes(FindTest):
    def test_a_query_that_does_not_parse_is_wrong_usage_and_is_pointed_at(self):
        for query, mark in (("health<30 speed>>4", "               ^~"), ('in:"Great hall', "   ^~~~~~~~~~~"),
                            ("on:deth", "   ^~~~"), ("玩家=1 x<", "         ^")):
            lines = self.trailback("find", query, "raid.json", status=2).stderr.splitlines()
            self.assertEqual(lines[1:3], ["  " + query, "  " + mark])
        self.trailback("report", "raid.json", "--find", "then", status=2)
        self.trailback("render", "raid.json", "--before", 3, "-o", "a.png", status=2)

    @posix_only
    def test_a_long_query_is_refused(self):
        self.assertIn("limit of 1000 bytes",
                      self.trailback("find", "x<1 " * 9999, "raid.json", status=2).stderr)

    def test_a_name_that_no_match_has_is_an_error_that_offers_the_nearest(self):
        for query, offer in (("event:Hti", "Hit"), ("in:Valt", "Vault"), ("helth<3", "health"),
                             ("team=rde", "red")):
            for command in (["find", query], ["report", "--find", query],
                            ["heatmap", "--find", query, "-o", "-"]):
                done = self.trailback(*command, "raid.json", status=1)
                self.assertEqual(done.stdout, "")
                self.assertIn(f"did you mean {offer}?", done.stderr)

    def test_one_match_with_the_name_is_enough_and_finding_nothing_is_no_error(self):
        self.write("empty.json", replay_text([end(1)]))
        self.assertEqual(len(self.find("event:Hit", "empty.json", "raid.json")), 1)
        self.assertEqual(self.trailback("find", "health<0", "raid.json").stdout, "No moments\n")
        self.assertEqual(self.trailback_json("report", "raid.json", "--find", "health<0",
                                             "--json")["matches"], 0)


class Folders(FindTest):
    def test_a_bad_file_is_skipped_by_name_and_many_warnings_are_one_line(self):
        for number in range(1, 13):
            self.write(f"all/m{number}.json", raid(map="lost.map.json"))
        self.write("all/m5.json", '{"format":"trailback","version":99,"log":[]}')
        done = self.trailback("find", "on:death", "all", "--json")
        self.assertEqual([moment["match"] for moment in json.loads(done.stdout)["moments"]],
                         [f"all/m{number}.json" for number in range(1, 13) if number != 5])
        self.assertEqual(done.stderr.count("lost.map.json"), 1)
        self.assertIn("11 files have warnings", done.stderr)
        self.assertRegex(done.stderr, "m5.json.*skipped")

    def test_names_stay_text_in_a_spreadsheet_and_a_terminal(self):
        self.write("=all/raid.json", raid(name='=1+1,"\x1b[2J'))
        table = self.trailback("find", "on:death", "=all", "--csv").stdout
        [row] = csv.DictReader(io.StringIO(table))
        self.assertEqual((row["match"], row["name"], row["start"], row["x"]),
                         ("'=all/raid.json", '\'=1+1,"\x1b[2J', "12", "24"))
        self.write("=all/found.csv", table)
        done = self.trailback("find", "on:death", "=all")
        self.assertNotIn("\x1b", done.stdout)
        self.assertEqual((done.stdout.splitlines()[0], done.stderr), ("1 moment", ""))

    def test_a_report_keeps_the_matches_that_answer_and_lists_their_moments(self):
        self.write("other.json", raid(name="Cy"))
        report = self.trailback_json("report", "raid.json", "other.json", "--find", "on:death name=Cy",
                                     "--json")
        self.assertEqual((report["matches"], report["left_out"]), (1, 1))
        self.assertEqual(report["moments"], self.find("on:death name=Cy", "other.json"))

    def test_heat_counts_the_moments_or_the_time_in_them(self):
        def cells(*options):
            return self.trailback("heatmap", "raid.json", "--cell", 10, "-o", "-",
                                  *options).stdout.split()[1:]

        self.assertEqual(cells("--find", "on:kill"), ["35,5,1"])
        self.assertEqual(cells("--find", "health<30"), ["15,5,1"])
        self.assertEqual(cells("--find", "health<30", "--of", "time"), ["15,5,3", "25,5,2"])
        self.trailback("heatmap", "raid.json", "--find", "x>1", "--of", "deaths", "-o", "-", status=2)


class Zones(FindTest):
    def setUp(self):
        super().setUp()
        door = {"name": "East door", "points": [[22, -1], [32, -1], [32, 1], [22, 1]]}
        self.write("zones.json", json.dumps(map_object(areas=[door])))

    def test_they_work_in_queries_beside_the_maps_own_areas(self):
        self.assertEqual(self.spans('in:"east door",Vault name=Ann', "raid.json", "--zones", "zones.json"),
                         [(1, 5, 10), (1, 11, 12)])

    def test_a_report_gives_their_figures_by_team(self):
        report = self.trailback_json("report", "raid.json", "--zones", "zones.json", "--json")
        self.assertEqual([area["name"] for area in report["areas"]], ["Vault", "East door"])
        keys = ("team", "entries", "lives", "lives_entering", "median_time_to_reach", "median_stay", "deaths",
                "first")
        rows = [[round(row[key], 2) if key != "team" else row[key] for key in keys]
                for row in report["zones"]]
        self.assertEqual(rows, [["blue", 1, 1, 1, 0, 20, 0, 1], ["red", 1, 1, 1, 11, 1, 1, 0]])

    def test_they_change_neither_the_floor_plan_nor_the_view(self):
        self.write("raid.json", raid(map=None))
        plain, zoned, hidden = (
            self.trailback("render", "raid.json", "--at", 1, "--bare", "--size", "400x200", "-o", "-",
                           *options,
                           text=False).stdout
            for options in ([], ["--zones", "zones.json"], ["--zones", "zones.json", "--no-markup"]))
        changed = [at // 3 % 400
                   for at, (old, new) in enumerate(zip(plain[-240000:], zoned[-240000:])) if old != new]
        self.assertGreater(min(changed), 270)
        self.assertEqual(hidden, plain)

    def test_a_file_that_cannot_be_read_stops_the_work_and_none_is_overwritten(self):
        self.assertIn("lost.json",
                      self.trailback("report", "raid.json", "--zones", "lost.json", status=1).stderr)
        zones = (self.folder / "zones.json").rename(self.folder / "zones.csv")
        self.trailback("heatmap", "raid.json", "--zones", zones, "-o", zones, status=1)
        self.assertIn("East door", zones.read_text())


class Tables(FindTest):
    def table(self, kind, *options):
        return self.trailback("convert", "raid.json", "--table", kind, "-o", "-",
                              *options).stdout.splitlines()

    def test_events_have_a_column_for_each_key_of_their_data(self):
        self.assertEqual(self.table("events"), [
            "t,event,subject,subject_name,subject_team,object,object_name,object_team,x,y,z,key,caption,"
            "data.damage,data.weapon",
            "7,Hit,2,Bo,blue,1,Ann,red,14,0,0,false,,80,",
            "12,Kill,2,Bo,blue,1,Ann,red,24,0,0,false,,,MOD_RAILGUN"])

    def test_states_in_a_range_open_with_those_that_hold(self):
        self.assertEqual(self.table("states", "--from", 5, "--to", 10),
                         ["t,id,name,team,state,value", "0,1,Ann,red,health,100", "2,1,Ann,red,health,20"])

    def test_deaths_are_guarded_and_carry_new_names(self):
        self.assertEqual(self.table("deaths", "--rename", "Bo=@Bo")[1:],
                         ["12,1,Ann,red,2,'@Bo,blue,MOD_RAILGUN,24,0,0,30,0,0"])

    def test_points_stay_the_default_and_no_input_is_replaced(self):
        self.trailback("convert", "raid.json", "-o", "log.csv")
        before = (self.folder / "log.csv").read_text()
        self.assertEqual(before.splitlines(), self.table("points"))
        self.trailback("convert", "log.csv", "--table", "deaths", "-o", "log.csv", status=1)
        self.trailback("convert", "raid.json", "--table", "deaths", "-o", "deaths.json", status=2)
        self.assertEqual((self.folder / "log.csv").read_text(), before)


class Reels(FindTest):
    def frames(self, *options):
        stream = self.trailback("render", "--size", "160x90", "--fps", 4, "-o", "-", *options,
                                text=False).stdout
        return stream.split(b"P6\n160 90\n255\n")[1:]

    def test_each_moment_is_shown_with_its_margins_as_far_as_its_match_goes(self):
        self.write("other.json", raid(map="football"))
        self.assertEqual(len(self.frames("raid.json", "--find", "event:Hit,Kill")), 4 * 12)
        self.assertEqual(len(self.frames("raid.json", "--find", "in:Vault", "--before", 9, "--after", 0)),
                         4 * 10)
        both = self.frames("raid.json", "other.json", "--find", "on:death", "--after", 30, "--speed", 2)
        self.assertEqual(len(both), 4 * 13)
        self.assertNotEqual(both[0], both[2 * 13])
        self.assertEqual(len(self.frames("raid.json", "other.json", "--find", "on:death", "--together")),
                         4 * 6)

    def test_with_nothing_found_the_video_says_so(self):
        self.assertEqual(len(self.frames("raid.json", "--find", "health<0")), 4)


class Markup(FindTest):
    NOTES = {"format": "trailback-notes", "version": 1,
             "notes": [{"t": 2, "text": "Look " * 30, "pos": [0, 0]}],
             "markup": [{"t": 12, "from": 10, "to": 15, "kind": "arrow", "points": [[0, 5], [20, 5]],
                         "by": "QA"},
                        {"t": 11, "kind": "hologram", "rays": 3}]}

    def setUp(self):
        super().setUp()
        self.write("raid.json.notes.json", json.dumps(self.NOTES, indent=2))

    def shows(self, *options):
        def picture(*more):
            return self.trailback("render", *options, *more, "--size", "480x270", "-o", "-",
                                  text=False).stdout

        return picture() != picture("--no-markup")

    def test_exports_include_it_for_its_stretch_unless_told_not_to(self):
        self.assertEqual([self.shows("raid.json", "--at", t) for t in (2, 8, 14, 16)],
                         [True, False, True, False])
        self.write("other.json", raid())
        for style in ([], ["--together"]):
            self.assertTrue(self.shows("other.json", "raid.json", "--find", "on:death", "--fps", 0.5, *style))

    def test_a_clip_takes_it_along_with_whatever_is_unknown(self):
        self.trailback("convert", "raid.json", "--from", 11, "--to", 13, "-o", "clip.json")
        taken = json.loads((self.folder / "clip.json.notes.json").read_text())
        self.assertEqual((taken["notes"], taken["markup"]), ([], [
            {**self.NOTES["markup"][0], "t": 1, "from": 0, "to": 4}, {**self.NOTES["markup"][1], "t": 0}]))
