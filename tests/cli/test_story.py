"""A match's deaths, score and winner, as the commands print, filter, clip and check them."""

import csv
import json
import random
from collections import Counter

from PIL import Image

from tests.support.playtest import despawn, end, event, map_object, sample, spawn
from tests.support.program import DATA, HEIST, ROOT, ProgramTest, needs_data, replay_text

MATCH = ROOT / "tests" / "compat" / "version1.1" / "match.json"


def record(t, kind, **members):
    return {"t": t, "type": kind, **members}


class StoryTest(ProgramTest):
    def report(self, *arguments):
        return self.trailback_json("report", "--json", *arguments)

    def info(self, *arguments):
        info = self.trailback_json("info", "--json", *arguments)
        return [info[key] for key in ("deaths", "rounds", "winner", "score")]


class Commands(StoryTest):
    def test_a_match_without_a_story_has_the_keys_and_no_rows_or_columns(self):
        self.write("a.json", replay_text([spawn(0, 1, 0, 0, team="red"), end(5)]))
        self.assertEqual(self.info("a.json"), [0, 0, None, {}])
        world, report = self.trailback_json("query", "a.json", "--at", 1), self.report("a.json")
        self.assertEqual((world["round"], world["score"], report["deaths"]), (None, {}, []))
        self.assertEqual([report["entities"][0][key] for key in ("kills", "deaths", "stats")], [0, 0, {}])
        shown = self.trailback("info", "a.json").stdout + self.trailback("report", "a.json").stdout
        self.assertNotRegex(shown, "Winner|Score|Rounds|Kills|Deaths|Stats")

    def test_the_tables_are_for_people(self):
        shown = self.trailback("info", MATCH).stdout + self.trailback("report", MATCH).stdout
        for row in ["Winner +blue", "Score +Embers 3, blue 2", "Rounds +2", "Deaths +3",
                    r"Vex +red .* 1 +0 +Captures 1", r"0:04\.0 +Zoë +Vex +rocket +10\.0, 0\.0"]:
            self.assertRegex(shown, row)

    def test_a_team_that_only_has_a_score_is_not_among_the_entities(self):
        records = [spawn(0, 1, 0, 0, team="a"), record(1, "score", team="b", value=0.5)]
        self.write("a.json", replay_text(records))
        info = self.trailback_json("info", "a.json", "--json")
        self.assertEqual((info["teams"], info["score"]), ({"a": 1}, {"a": 0, "b": 0.5}))

    def test_filters_apply_to_the_victim_the_killer_and_the_stats(self):
        def told(*flags):
            report = self.report(MATCH, *flags)
            self.assertEqual(sum(row["deaths"] for row in report["entities"]), len(report["deaths"]))
            return ([death["t"] for death in report["deaths"]],
                    {row["id"]: row["kills"] for row in report["entities"] if row["kills"]},
                    [row["stats"] for row in report["entities"] if row["stats"]])

        self.assertEqual(told("--team", "red"), ([8], {1: 1}, [{"Captures": 1}]))
        self.assertEqual(told("--kind", "npc"), ([9], {}, []))
        self.assertEqual(told("--to", 4.5), ([4], {1: 1}, []))
        self.assertEqual(told("--from", 6), ([8, 9], {2: 1}, [{"Captures": 1}]))
        self.assertEqual(told("--align", "life", "--to", 3), ([9], {2: 1}, []))

    def test_a_death_counts_on_its_own_floor(self):
        floors = [{"name": "Low", "min": -1, "max": 1}, {"name": "High", "min": 1, "max": 9}]
        records = [record(0, "sample", at=[[1, 0, 0, 0], [2, 5, 5, 5]]),
                   event(1, "Kill", subject=1, object=2)]
        self.write("a.json", replay_text(records, map=map_object(floors=floors)))
        for floor, count in (("Low", 0), ("High", 1)):
            self.assertEqual(len(self.report("a.json", "--floor", floor)["deaths"]), count)

    def test_each_death_of_a_folder_names_its_match(self):
        for name in "ab":
            self.write(f"f/{name}.csv", "t,x,y,hp\n0,0,0,5\n1,1,0,0\n")
        self.assertEqual([death["match"] for death in self.report("f")["deaths"]], ["f/a.csv", "f/b.csv"])

    def test_heat_counts_derived_deaths_where_they_happened(self):
        def cells(*flags):
            done = self.trailback("heatmap", MATCH, "--of", "deaths", "--cell", 2, "-o", "-", *flags)
            return sorted(tuple(map(float, row)) for row in csv.reader(done.stdout.splitlines()[1:]))

        self.assertEqual(cells(), [(5, 5, 1), (11, 1, 1), (11, 11, 1)])
        self.assertEqual(cells("--team", "blue"), [(11, 1, 1)])

    def test_only_a_spectator_has_no_close_calls(self):
        text = MATCH.read_text(encoding="utf-8").replace('"spectator":true', '"spectator":false')
        self.assertNotEqual(self.report(self.write("a.json", text))["close_calls"], [])
        self.assertEqual(self.report(MATCH)["close_calls"], [])


class Describing(StoryTest):
    def test_a_change_of_looks_changes_no_figure(self):
        self.run_program(HEIST, "--bots", "--seed", "7", "-o", "plain.json")
        replay, dice = json.loads((self.folder / "plain.json").read_text()), random.Random(1)
        players = [row["id"] for row in self.report("plain.json", "--kind", "player")["entities"]]
        for number in range(400):
            t = round(dice.uniform(0, replay["log"][-1]["t"]), dice.choice([0, 1, 3]))
            t = min(t, replay["log"][-1]["t"])
            replay["log"].insert(0, record(t, "describe", id=dice.choice(players), radius=1 + number))
        self.write("parts.json", json.dumps(replay))
        for flags in ([], ["--align", "life", "--from", 3, "--to", 40]):
            plain, parts = (self.report(name, *flags) for name in ("plain.json", "parts.json"))
            self.assertEqual(json.dumps(parts).replace("parts.json", "plain.json"), json.dumps(plain))
            for measure in ("time", "visitors"):
                heats = [self.trailback("heatmap", name, "--of", measure, "-o", "-", *flags).stdout
                         for name in ("plain.json", "parts.json")]
                self.assertEqual(heats[0], heats[1])


class Converting(StoryTest):
    def test_a_clip_keeps_a_score_of_rounds_won_and_counts_only_its_own_rounds(self):
        records = [spawn(0, 1, 0, 0, team="a"), spawn(0, 2, 1, 1, team="b")]
        for number, winner in enumerate("abaa"):
            records += [record(10 * number, "round"), record(10 * number + 8, "round_end", winner=winner)]
        self.write("a.json", replay_text(records))
        self.trailback("convert", "a.json", "-o", "clip.json", "--from=25", "--to=29")
        self.assertEqual(self.info("clip.json"), [0, 1, "a", {"a": 2, "b": 1}])
        world = self.trailback_json("query", "clip.json", "--at", 0)
        self.assertEqual((world["round"], world["score"]), ("Round 3", {"a": 1, "b": 1}))

    def test_whoever_is_hurt_as_a_clip_opens_does_not_pass_for_whole(self):
        clip = self.trailback_json("convert", MATCH, "-o", "-", "--from", 3.75)["log"]
        most = {r["id"]: r.get("max_health") for r in clip if r["type"] == "spawn" and r["t"] == 0}
        self.assertEqual(most, {1: 150, 2: 100, 3: None, 7: None, 9: None})

    def test_the_table_follows_a_description_without_a_respawn(self):
        records = [spawn(0, 1, 0, 0, name="Ann", team="a"), record(1, "describe", id=1, team="b"),
                   sample(2, 1, 2, 0), despawn(3, 1), spawn(4, 1, 9, 9, fresh=True)]
        self.trailback("convert", self.write("a.json", replay_text(records)), "-o", "a.csv")
        rows = list(csv.DictReader((self.folder / "a.csv").read_text().splitlines()))
        self.assertEqual([(row["name"], row["team"], row["point"]) for row in rows],
                         [("Ann", "a", "spawn"), ("Ann", "b", "sample"), ("Ann", "b", "despawn"),
                          ("", "", "spawn")])
        info = self.trailback_json("info", "a.csv", "--json")
        self.assertEqual((info["lives"], info["occupants"]), (2, 3))

    def test_an_image_icon_is_found_from_the_new_folder(self):
        icons = ["art/gem.png", "flag", "own/sprite.tga"]
        records = [spawn(0, number, 0, 0, icon=icon, later=1) for number, icon in enumerate(icons)]
        self.write("in/a.json", replay_text([*records, event(2, "Ping", icon=icons[0])]))
        (self.folder / "in/art").mkdir()
        Image.new("RGB", (4, 4)).save(self.folder / "in/art/gem.png")
        for flags in ([], ["--from", 1]):
            self.trailback("convert", "in/a.json", "-o", "b.json", *flags)
            log = json.loads((self.folder / "b.json").read_text())["log"]
            self.assertEqual([r["icon"] for r in log], ["in/art/gem.png", *icons[1:], "in/art/gem.png"])
            self.assertEqual("later" in log[0], not flags)


class Checking(StoryTest):
    def test_it_names_each_unknown_icon_once_with_its_line(self):
        records = [spawn(0, 1, 0, 0, icon="flag"), spawn(0, 2, 0, 0, icon="flagg"),
                   spawn(1, 2, 0, 0, icon="flagg"), record(2, "describe", id=1, icon="x"),
                   event(3, "Ping", icon="gone.png")]
        self.write("a.json", replay_text(records))
        remarks = self.trailback("check", "a.json", status=1).stdout.splitlines()
        self.assertEqual([remark.split(" is drawn")[0] for remark in remarks],
                         ['a.json:3: the icon "flagg"', 'a.json:5: the icon "x"',
                          'a.json: the icon "gone.png"'])
        self.assertEqual(self.trailback("render", "a.json", "-o", "a.png").stderr, "")


@needs_data
class RealMatches(StoryTest):
    def kills_by_team(self, report):
        return dict(sum((Counter({row["team"]: row["kills"]}) for row in report["entities"]), Counter()))

    def test_arena(self):
        log = DATA / "arena/positions.csv"
        report = self.report(log, "--events", DATA / "arena/kills.csv")
        self.assertEqual((len(report["deaths"]), self.kills_by_team(report)), (125, {"1": 64, "2": 28}))
        self.assertEqual([report["entities"][2][key] for key in ("id", "kills", "deaths")], [2, 23, 11])
        self.assertEqual(report["events"], [{"name": "Kill", "count": 125}])
        self.assertEqual(self.info(log), [125, 0, None, {}])

    def test_ctf(self):
        report = self.report(DATA / "ctf/ctf.json")
        self.assertEqual((len(report["deaths"]), self.kills_by_team(report)), (83, {"red": 53, "blue": 27}))
        self.assertIn({"name": "Capture", "count": 6}, report["events"])

    def test_shooter(self):
        log = [DATA / "shooter/round.json", "--rate", "64"]
        times = [death["t"] for death in self.report(*log)["deaths"]]
        self.assertEqual((len(times), times[0], times[-1]), (8, 101.5, 118.125))
        self.assertEqual(self.info(*log), [8, 1, "T", {}])
