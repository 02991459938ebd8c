"""What `report` makes of a playtest: routes, unusual matches, intervals and balance."""

import os
import random
import shutil
from pathlib import Path

from PIL import Image

from tests.support.playtest import despawn, event, map_object, sample, spawn
from tests.support.program import DATA, ProgramTest, needs_data, replay_text
from tests.support.synthetic_playtest import (ODD_ROUTE, ROUTES, paired_interval, poisson, run_text, walk,
                                              welch_interval)


def keep_to_one_core():
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


class PlaytestTest(ProgramTest):
    def report(self, *options, folder="runs"):
        return self.trailback_json("report", folder, "--json", *options)

    def clear(self):
        shutil.rmtree(self.folder / "runs", ignore_errors=True)

    def write_ordinary(self, dice, count):
        for i in range(count):
            self.write(f"runs/m{i}.json", run_text(
                dice, ROUTES[dice.choice(["north", "middle"])], dice.uniform(40, 70),
                {"Hit": poisson(dice, 7), "Seen": 3 + poisson(dice, 14), "Fall": poisson(dice, 0.4)},
                dice.choice(["Escaped", "Caught"])))


class Routes(PlaytestTest):
    def groups(self, report):
        return sorted(sorted(Path(member["match"]).stem for member in route["members"])
                      for route in report["routes"])

    def test_planted_routes_are_recovered_at_any_pace_and_oddities_left_out(self):
        for seed in range(8):
            dice, planted = random.Random(seed), []
            self.clear()
            for name in dice.sample(sorted(ROUTES), 1 + seed % 4):
                planted.append(sorted(f"{name} {i}" for i in range(dice.randint(8, 30))))
                for stem in planted[-1]:
                    self.write(f"runs/{stem}.json", run_text(dice, ROUTES[name], dice.uniform(20, 120)))
            self.write("runs/odd.json", run_text(dice, ODD_ROUTE, 60))
            report = self.report()
            self.assertEqual(self.groups(report), sorted(planted), f"seed {seed}")
            self.assertEqual(len({route["name"] for route in report["routes"]}), len(planted))
            for route in report["routes"]:
                self.assertIn(route["typical"], route["members"])

    def test_the_groups_are_the_same_on_one_core_and_past_the_size_of_the_sample(self):
        dice = random.Random(1)
        for i in range(210):
            name = ("north", "north", "south")[i % 3]
            self.write(f"runs/{name}{i}.json", run_text(dice, ROUTES[name], dice.uniform(20, 60)))
        report = self.report()
        self.assertEqual([route["count"] for route in report["routes"]], [140, 70])
        self.assertEqual(report, self.trailback_json("report", "runs", "--json",
                                                     preexec_fn=keep_to_one_core))

    def test_each_life_counts_and_a_route_is_named_by_its_areas(self):
        dice, records = random.Random(2), []
        for life in range(12):
            records += walk(dice, ROUTES["north" if life < 8 else "south"], 20 + life, start=40 * life)
            records.append(despawn(40 * life + 20 + life, 1))
        boxes = {"Gate": (-9, -9, 12, 70), "Roof": (12, 40, 88, 70), "Cellar": (12, -9, 88, 20),
                 "Yard": (88, -9, 110, 70)}
        areas = [{"name": name, "points": [[a, b], [c, b], [c, d], [a, d]]}
                 for name, (a, b, c, d) in boxes.items()]
        self.write("runs/one.json", replay_text(records, map=map_object(areas=areas)))
        self.assertEqual([(route["name"], route["count"], route["median_seconds"])
                          for route in self.report()["routes"]],
                         [("Gate → Roof → Yard", 8, 23.5), ("Gate → Cellar → Yard", 4, 29.5)])

    def test_each_result_has_its_share_and_wilsons_interval(self):
        dice = random.Random(3)
        for i in range(20):
            self.write(f"runs/m{i}.json",
                       run_text(dice, ROUTES["north"], 30, result="Won" if i < 15 else "Lost"))
        [route] = self.report()["routes"]
        self.assertEqual(route["results"], {"Won": 15, "Lost": 5})
        self.assertEqual(route["shares"]["Won"], {"share": 0.75, "low": 0.5313, "high": 0.8881})


class Unusual(PlaytestTest):
    def unusual(self):
        return {Path(row["match"]).stem: row["unusual"]
                for row in self.report()["per_match"] if row["unusual"]}

    def test_planted_outliers_are_flagged_with_their_reasons(self):
        for seed in range(4):
            dice = random.Random(seed)
            self.write_ordinary(dice, 60)
            usual = {"Hit": 7, "Seen": 17}
            self.write("runs/hits.json", run_text(dice, ROUTES["north"], 50, {**usual, "Hit": 45}))
            self.write("runs/unseen.json", run_text(dice, ROUTES["north"], 50, {"Hit": 7}))
            self.write("runs/short.json", run_text(dice, ROUTES["north"], 6, usual))
            self.write("runs/lost.json", run_text(dice, ODD_ROUTE, 55, usual))
            self.write("runs/crash.json", run_text(dice, ROUTES["north"], 50, usual, result="Crashed"))
            reasons = self.unusual()
            self.assertEqual({stem: reason.split(";")[0] for stem, reason in reasons.items()}, {
                "hits": "45 Hit events", "unseen": "No Seen events", "short": "Over in 0:06",
                "lost": "A route of its own", "crash": "A rare result: 1 of 65"}, f"seed {seed}")
            self.assertRegex(reasons["hits"], r"; usually \d to 1\d$")
        table = self.trailback("report", "runs").stdout.split("\nMatches\n")[1].splitlines()[1:6]
        self.assertEqual({Path(line.split()[0]).stem for line in table}, set(reasons))

    def test_an_ordinary_playtest_flags_few(self):
        flagged = 0
        for seed in range(10):
            self.write_ordinary(random.Random(100 + seed), 40)
            flagged += len(self.unusual())
        self.assertLessEqual(flagged, 4)

    def test_the_text_opens_with_a_summary_that_fits_a_screen(self):
        self.write_ordinary(random.Random(5), 30)
        summary = self.trailback("report", "runs", "--compare", "result").stdout.split("\n\n")[0]
        self.assertLessEqual(len(summary.splitlines()), 24)
        self.assertLessEqual(max(map(len, summary.splitlines())), 100)
        for words in ("30 matches", "Routes: 2", "Unusual matches: none", "result Caught → Escaped"):
            self.assertIn(words, summary)


class RealOrNoise(PlaytestTest):
    def write_groups(self, counts):
        """`counts[group][seed]` maps events to how often they happen."""
        self.clear()
        for build, group in zip(("old", "new"), counts):
            for seed, events in enumerate(group):
                records = [event(1, name) for name, count in events.items() for _ in range(count)]
                self.write(f"runs/{build}{seed}.json", replay_text(
                    [sample(0, 1, 0, 0), *records, sample(2, 1, 1, 1)],
                    tags={"build": build, "seed": str(seed)}))

    def events(self, *options):
        rows = self.report("--compare", "build", *options)["comparison"]
        return {row["name"]: row for row in rows if row["of"] == "events"}

    def test_intervals_match_an_independent_calculation(self):
        dice = random.Random(1)
        for sizes in ((2, 2), (3, 9), (12, 12), (40, 25)):
            counts = [[{"Hit": seed % 3 + 3 * seed * group % 7 + poisson(dice, 5)} for seed in range(size)]
                      for group, size in enumerate(sizes)]
            before, after = ([match["Hit"] for match in group] for group in counts)
            self.write_groups(counts)
            for options, (low, high) in (((), welch_interval(before, after)),
                                         (("--pair", "seed"), paired_interval(before, after))):
                row = self.events(*options)["Hit"]
                self.assertAlmostEqual(row["low"], low, delta=0.002)
                self.assertAlmostEqual(row["high"], high, delta=0.002)
                self.assertEqual(row["clear"], low > 0 or high < 0)

    def test_intervals_cover_no_difference_nineteen_times_in_twenty(self):
        dice, covered = random.Random(7), {(): [], ("--pair", "seed"): []}
        for _ in range(20):
            self.write_groups([[{f"E{i}": poisson(dice, 2 + i % 5) for i in range(50)} for _ in range(10)]
                               for _ in range(2)])
            for options, hits in covered.items():
                hits += [not row["clear"] for row in self.events(*options).values()]
        for hits in covered.values():
            self.assertEqual(len(hits), 1000)
            self.assertAlmostEqual(sum(hits) / 1000, 0.95, delta=0.02)

    def test_pairs_show_a_small_change_under_large_differences_between_seeds(self):
        self.write_groups([[{"Hit": 10 * seed + group * (1 + seed % 2)} for seed in range(8)]
                           for group in (0, 1)])
        self.assertEqual((self.events()["Hit"]["clear"], self.events("--pair", "seed")["Hit"]["clear"]),
                         (False, True))
        self.assertRegex(self.trailback("report", "runs", "--compare", "build").stdout, "Hit .* may be noise")

    def test_a_group_of_one_has_no_interval_and_missing_pairs_are_told(self):
        self.write_groups([[{"Hit": 1}], [{"Hit": 5}, {"Hit": 9}]])
        row = self.events()["Hit"]
        self.assertEqual((row["difference"], row["low"], row["high"], row["clear"]), (6, None, None, False))
        paired = ("report", "runs", "--compare", "build", "--pair")
        self.assertIn("leaves out 1 match with no partner", self.trailback(*paired, "seed").stderr)
        self.assertIn("no pairs", self.trailback(*paired, "sead", status=1).stderr)
        self.assertIn("--pair goes with --compare",
                      self.trailback("report", "runs", "--pair", "seed", status=2).stderr)

    def test_the_difference_picture_fades_what_one_match_alone_did(self):
        """Both spots gain as much on average: the west one in every new match, the east one in just one."""
        for build in ("old", "new"):
            for i in range(12):
                spots = [(25, 30)] * (build == "new") + [(75, 30)] * (12 * (build == "new" and i == 0))
                records = [sample(0, 1, 0, 0), *(event(1, "Hit", pos=spot) for spot in spots),
                           sample(2, 1, 1, i)]
                self.write(f"runs/{build}{i}.json", replay_text(
                    records, tags={"build": build}, map=map_object(bounds=[0, 0, 100, 60])))
        self.trailback("heatmap", "runs", "--of", "event:Hit", "--compare", "build", "--cell", 10,
                       "--size", "1280x890", "-o", "both.png")
        picture = Image.open(self.folder / "both.png").convert("RGB")
        west, east = (max(red - blue for red, _, blue in picture.crop((x, 500, x + 320, 860)).getdata())
                      for x in (0, 320))
        self.assertGreater(west, 120)
        self.assertLess(east, west / 3)


def skirmish_text(winner):
    """Two rounds. They first come within 10 of each other 4 s into the first and 2 s into the second."""
    return replay_text([
        {"t": 0, "type": "round"}, spawn(0, 1, 0, 10, team="red"), spawn(0, 2, 90, 10, team="blue"),
        sample(4, 1, 40, 10), sample(4, 2, 49.9, 10), sample(8, 1, 40, 10), sample(8, 2, 46, 10),
        event(8, "Kill", subject=1, object=2, data={"cause": "rifle"}), {**despawn(8, 2), "died": True},
        {"t": 9, "type": "round_end", "winner": "red"}, {"t": 20, "type": "round"},
        sample(20, 1, 40, 10), spawn(20, 2, 70, 10, team="blue"),
        sample(22, 1, 40, 10), sample(22, 2, 49.9, 10), sample(23, 1, 40, 10), sample(23, 2, 42, 10),
        event(23, "Kill", subject=1, object=2, data={"cause": "rifle"}), {**despawn(23, 2), "died": True},
        sample(30, 1, 40, 10), {"t": 30, "type": "end", "winner": winner, "result": f"{winner} wins"},
    ], map=map_object(bounds=[0, 0, 100, 20]), title=winner)


class Balance(PlaytestTest):
    def setUp(self):
        super().setUp()
        for name, winner in (("a", "red"), ("b", "red"), ("c", "blue")):
            self.write(f"runs/{name}.json", skirmish_text(winner))

    def test_wins_kills_meetings_and_deaths_after_a_spawn(self):
        report = self.report()
        self.assertEqual([(side["team"], side["wins"], side["rounds_won"], side["deaths"],
                           side["spawn_deaths"])
                          for side in report["sides"]], [("blue", 1, 0, 6, 3), ("red", 2, 3, 0, 0)])
        self.assertEqual(report["kills"], [
            {"killer": "red", "victim": "blue", "cause": "rifle", "count": 6, "median_distance": 4}])
        self.assertEqual([(each["t"], each["after"], round(each["pos"][0])) for each in report["meetings"]],
                         [(4, 4, 45), (22, 2, 45)] * 3)

    def test_result_and_winner_serve_as_tags_unless_a_tag_has_the_name(self):
        self.assertEqual(self.report("--tag", "winner=red")["matches"], 2)
        self.assertEqual(self.report("--tag", "result=blue wins")["matches"], 1)
        groups = self.report("--compare", "winner")["groups"]
        self.assertEqual([(group["value"], group["matches"]) for group in groups], [("blue", 1), ("red", 2)])
        self.write("runs/d.json", skirmish_text("red").replace('"title"', '"tags":{"winner":"Kim"},"title"'))
        self.assertEqual(self.report("--tag", "winner=Kim")["matches"], 1)

    def test_winners_are_coloured_against_losers(self):
        def picture(color_by):
            self.trailback("render", "runs/a.json", "runs/c.json", "--color-by", color_by, "--at", 3, "-o",
                           "g.png")
            return (self.folder / "g.png").read_bytes()

        self.assertEqual(len({picture(by) for by in ("team", "outcome", "tag:winner", "tag:nothing")}), 4)

    def test_rounds_are_overlaid_even_where_a_life_outlasts_one(self):
        cells = self.trailback("heatmap", "runs/a.json", "--align", "round", "--to", 2, "--team", "red",
                               "--cell", 20, "-o", "-").stdout
        self.assertEqual(cells.splitlines()[1:], ["10,10,2", "50,10,2"])
        self.assertEqual(len(self.report("--align", "round", "--from", 2.5, "--to", 3.5)["deaths"]), 3)

    @needs_data
    def test_a_real_match_has_routes_and_its_kills_add_up(self):
        report = self.report(folder=DATA / "ctf/ctf.json")
        self.assertTrue(2 <= len(report["routes"]) <= 8)
        self.assertEqual(sum(each["count"] for each in report["kills"]),
                         sum(each["kills"] for each in report["entities"]))
