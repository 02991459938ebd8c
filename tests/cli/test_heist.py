"""The example game, played by bots with no display."""

import functools
import json
import subprocess
import tempfile
from collections import Counter
from pathlib import Path

from tests.support.program import HEIST, ProgramTest

SEEDS = range(1, 9)


@functools.cache
def bot_match(seed, *options):
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder) / "match.json"
        subprocess.run([HEIST, "--bots", "--seed", str(seed), *options, "-o", path], check=True,
                       stdout=subprocess.DEVNULL)
        return json.loads(path.read_text())


def records(match, **wanted):
    return [record for record in match["log"] if wanted.items() <= record.items()]


def in_all_matches(*options, **wanted):
    return [record for seed in SEEDS for record in records(bot_match(seed, *options), **wanted)]


class BotMatches(ProgramTest):
    def test_one_seed_always_gives_the_same_log_and_each_seed_another(self):
        self.run_program(HEIST, "--bots", "--seed=1", "--output", "again.json")
        self.assertTrue(json.loads((self.folder / "again.json").read_text())["log"] == bot_match(1)["log"])
        self.assertEqual(len({json.dumps(bot_match(seed)["log"][-2]) for seed in SEEDS}), len(SEEDS))

    def test_a_match_says_what_it_is_and_who_is_in_it(self):
        match = bot_match(1)
        self.assertEqual((match["title"], match["map"], match["tags"]),
                         ("Night at the museum", "museum", {"seed": "1", "stop_tracking": "5"}))
        cast = records(match, type="spawn", t=0)
        self.assertEqual(Counter(spawn["kind"] for spawn in cast), {"player": 2, "npc": 18, "object": 3})
        self.assertEqual([(spawn["id"], spawn["name"], spawn["team"]) for spawn in cast[:2]],
                         [(1, "Thief", "thieves"), (2, "Sentry", "security")])

    def test_bots_use_every_mechanic(self):
        self.assertEqual({event["name"] for event in in_all_matches(type="event")},
                         {"TargetLock", "TargetLost", "TargetInRange", "TargetOutOfRange", "Attack", "Hit",
                          "Strike", "Combo", "Smoke", "Decoy", "Steal", "Alert", "Escape", "Caught"})
        self.assertEqual({state["value"] for state in in_all_matches(name="action", id=1)},
                         {"Idle", "Attack1", "Attack2", "Attack3", "Walk", "Run", "Blend in", "Steal"})
        self.assertEqual({state["value"] for state in in_all_matches(name="phase")},
                         {"Scatter", "Wait", "Home", "Coast"})
        self.assertEqual(len({cut["camera"] for cut in in_all_matches(type="cut")}), 5)

    def test_bots_win_some_matches_and_lose_others(self):
        escaped = [end["result"] == "Thief escaped" for end in in_all_matches(type="end")]
        self.assertEqual(set(escaped), {True, False})

    def test_each_attack_fires_ten_and_each_hit_costs_the_thief_health(self):
        for seed in SEEDS:
            match = bot_match(seed)
            shots = Counter(spawn["t"] for spawn in records(match, kind="projectile", owner=2))
            self.assertEqual(shots, {attack["t"]: 10 for attack in records(match, name="Attack")})
            hits = records(match, name="Hit", object=1)
            self.assertEqual(records(match, name="health")[-1]["value"], max(0, 100 - 7 * len(hits)))

    def test_the_figures_and_the_winner_agree_with_the_events(self):
        for seed in SEEDS:
            match = bot_match(seed)
            events = Counter(event["name"] for event in records(match, type="event"))
            figures = {(stat["id"], stat["name"]): stat["value"] for stat in records(match, type="score")}
            self.assertEqual(figures, {(1, "Loot"): events["Steal"], (2, "Hits"): events["Hit"],
                                       (1, "Hits"): events["Strike"] + events["Combo"]})
            self.assertEqual(match["log"][-1]["winner"], "thieves" if events["Escape"] else "security")

    def test_a_thief_in_smoke_is_not_seen(self):
        match = bot_match(41)
        self.write("match.json", json.dumps(match))
        self.write("clear.json", json.dumps({**match, "log": [
            record for record in match["log"] if record["type"] != "shape"]}))
        self.assertEqual([shape["t"] for shape in records(match, type="shape", blocks_sight=True)],
                         [event["t"] for event in records(match, type="event", name="Smoke")])
        hidden, clear = (sum(call["end"] - call["start"] for call in self.trailback_json(
                             "report", file, "--json")["close_calls"] if call["kind"] == "seen")
                         for file in ["match.json", "clear.json"])
        self.assertLess(hidden, clear - 1)

    def test_players_objects_and_highlights_have_icons(self):
        shown = in_all_matches(kind="player") + in_all_matches(kind="object") + in_all_matches(key=True)
        self.assertEqual([record for record in shown if "icon" not in record], [])

    def test_projectiles_that_track_for_longer_hit_more_often(self):
        close = ("--stop-tracking", "0.5")
        self.assertEqual(bot_match(1, *close)["tags"]["stop_tracking"], "0.5")

        def hits_per_attack(*options):
            return len(in_all_matches(*options, name="Hit")) / len(in_all_matches(*options, name="Attack"))

        self.assertGreater(hits_per_attack(*close), 1.5 * hits_per_attack())

    def test_the_viewer_finds_no_fault_in_a_match(self):
        self.run_program(HEIST, "--bots", "--seed", 1, "-o", "match.json")
        self.trailback("check", "match.json")


class CommandLine(ProgramTest):
    def test_a_folder_is_made_and_gains_a_file_for_each_match(self):
        quick = ("--bots", "--time-limit", 2, "-o", "all/my matches/")
        said = [self.run_program(HEIST, *quick).stdout for _ in range(2)]
        saved = [f"all/my matches/{path.name}" for path in (self.folder / "all/my matches").iterdir()]
        self.assertCountEqual(said, [f"Thief locked in after 0:02. Saved {path}\n" for path in saved])

    def test_help_names_every_option(self):
        text = self.run_program(HEIST, "--help").stdout
        for option in ("--bots", "--watch", "--seed", "--stop-tracking", "--time-limit", "--output"):
            self.assertIn(option, text)

    def test_a_mistake_is_named_and_nothing_is_written(self):
        for words in (["--seed", "-1"], ["--seed", "1.5"], ["--seed", "9" * 20], ["--seed"], ["--sed", "1"],
                      ["--stop-tracking", "nan"], ["--stop-tracking", "-2"], ["--stop-tracking", "5m"],
                      ["--time-limit", "0"], ["-o"], ["-o", "--seed"], ["match.json"]):
            with self.subTest(words):
                self.assertIn(words[0], self.run_program(HEIST, "--bots", *words, status=2).stderr)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_replay_that_cannot_be_saved_is_a_failure(self):
        for path, cause in (("missing/match.json", "No such file"), ("/dev/full", "/dev/full")):
            done = self.run_program(HEIST, "--bots", "--time-limit", 2, "-o", path, status=1)
            self.assertIn(cause, done.stderr)
            self.assertEqual(done.stdout, "")

    def test_with_no_display_it_points_to_bots_and_keeps_the_old_replay(self):
        old = self.write("match.json", "precious")
        self.env.pop("XDG_RUNTIME_DIR", None)
        self.env["ASAN_OPTIONS"] += ":detect_leaks=0"  # SDL's probing of video drivers leaks
        self.assertIn("--bots", self.run_program(HEIST, "-o", old, status=1).stderr)
        self.assertEqual(old.read_text(), "precious")
