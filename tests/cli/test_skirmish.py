"""The team example: what it plays, and that the viewer makes of it what the game counted."""

import functools
import json
import re
import subprocess
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

import numpy

from tests.support.program import SKIRMISH, ProgramTest

SEEDS = range(1, 5)
BOTS = range(1, 9)


@functools.cache
def played(seed):
    """The replay's text, and what the game printed."""
    with tempfile.TemporaryDirectory() as folder:
        said = subprocess.check_output([SKIRMISH, "--seed", str(seed)], cwd=folder, text=True)
        return (Path(folder) / "skirmish.json").read_text(), said


@functools.cache
def log_of(seed):
    return json.loads(played(seed)[0])["log"]


def records(seeds, **wanted):
    return [record for seed in seeds for record in log_of(seed) if wanted.items() <= record.items()]


def steps(seed):
    """Rows of x, y and the next sample's x, y, within the bots' lives."""
    last, found = {}, []
    for record in log_of(seed):
        if record["type"] == "spawn":
            last.pop(record["id"], None)
        for id, x, y, *_ in record.get("at", []):
            if id in last and id in BOTS:
                found.append([*last[id], x, y])
            last[id] = x, y
    return numpy.array(found)


def sides(start, end, points):
    """Which side of a line each point is on, by sign."""
    along, to = end - start, points - start
    return along[..., 0] * to[..., 1] - along[..., 1] * to[..., 0]


def walls():
    """The outline of the recorded floor: the edges that only one triangle has."""
    edges = Counter()
    for mesh in [record["mesh"] for record in records([1], type="level") if "mesh" in record]:
        corners = numpy.reshape(mesh["vertices"], (-1, 3))[mesh["triangles"], :2].reshape(-1, 3, 2)
        edges.update(frozenset(map(tuple, [each[i - 1], each[i]])) for each in corners for i in range(3))
    return numpy.array([list(edge) for edge, count in edges.items() if count == 1])


def crossings(ways):
    """How many of the ways pass through a wall."""
    start, end, count = ways[:, :2], ways[:, 2:], 0
    for a, b in walls():
        count += numpy.sum((sides(a, b, start) * sides(a, b, end) < 0)
                           & (sides(start, end, a) * sides(start, end, b) < 0))
    return count


class Matches(ProgramTest):
    def test_one_seed_always_gives_the_same_bytes_and_each_seed_another_match(self):
        self.run_program(SKIRMISH, "-o", "again.json")
        self.assertTrue((self.folder / "again.json").read_text() == played(1)[0])
        self.assertEqual(len({log_of(seed)[-1]["t"] for seed in SEEDS}), len(SEEDS))

    def test_the_viewer_finds_no_fault_and_counts_what_the_game_did(self):
        for seed in SEEDS:
            text, said = played(seed)
            self.write("match.json", text)
            checked = self.trailback("check", "match.json")
            self.assertEqual(checked.stdout + checked.stderr, "match.json: ok\n")
            table = re.findall(r"(\w+) +(\w+) +(\d+) kills +(\d+) deaths (\d+) captures", said)
            rows = self.trailback_json("report", "match.json", "--json")["entities"]
            self.assertCountEqual(
                [(row["team"], row["name"], row["kills"], row["deaths"], row["stats"]["Captures"])
                 for row in rows if row["id"] in BOTS],
                [(team.lower(), name, *map(int, figures)) for team, name, *figures in table])
            winner, won, lost = re.search(r"(\w+) wins (\d)-(\d)", said).groups()
            info = self.trailback_json("info", "match.json", "--json")
            self.assertEqual(
                [info["winner"], sorted(info["score"].values()), info["rounds"], info["deaths"]],
                [winner.lower(), [int(lost), int(won)], int(won) + int(lost),
                 sum(int(row[3]) for row in table)])

    def test_it_writes_every_record_and_field_of_the_story(self):
        fields = defaultdict(set)
        for record in log_of(1):
            fields[record["type"]] |= record.keys()
        for name, wanted in {"team": "label color", "score": "team id", "round": "name", "end": "winner",
                             "round_end": "winner", "describe": "carried_by", "despawn": "died",
                             "spawn": "icon fresh max_health owner", "event": "icon caption key",
                             "camera": "spectator", "level": "mesh areas",
                             "shape": "id seconds radius name team color icon progress blocks_sight"}.items():
            self.assertLessEqual(set(wanted.split()), fields[name])
        self.assertEqual({event["name"] for event in records(SEEDS, type="event")},
                         {"Kill", "Flag taken", "Flag dropped", "Flag returned", "Capture"})
        self.assertEqual({kill["data"]["cause"] for kill in records(SEEDS, name="Kill")},
                         {"railgun", "carbine", "rocket", "plasma"})

    def test_both_teams_take_the_pump_and_doors_open_and_shut(self):
        self.assertEqual({pump["team"] for pump in records(SEEDS, id="pump", progress=1)}, {"amber", "azure"})
        for door in ["west door", "east door"]:
            shut = ["blocks_sight" in record for record in records([1], id=door)]
            self.assertGreater(len(shut), 10)
            self.assertEqual(shut, [i % 2 == 0 for i in range(len(shut))])

    def test_no_beam_passes_through_smoke(self):
        clearances = []
        for seed in SEEDS:
            beams = [shape for shape in records([seed], type="shape") if {"seconds", "team"} <= shape.keys()]
            for smoke in records([seed], type="shape", icon="cloud"):
                for a, b in [(numpy.array(beam["points"]) - smoke["points"][0])[:, :2] for beam in beams
                             if 0 < beam["t"] - smoke["t"] < smoke["seconds"] - 0.01]:
                    nearest = a + (b - a) * numpy.clip(a @ (a - b) / ((a - b) @ (a - b)), 0, 1)
                    clearances.append(numpy.linalg.norm(nearest) - smoke["radius"])
        self.assertGreater(len(clearances), 50)
        self.assertGreater(min(clearances), -0.02)

    def test_only_a_flags_carrier_captures_or_drops_it(self):
        for seed in SEEDS:
            carriers, last_carriers = {}, {}
            for record in log_of(seed):
                if record["type"] == "describe":
                    last_carriers[record["id"]] = carriers.get(record["id"])
                    carriers[record["id"]] = record["carried_by"]
                if record.get("name") in ["Flag taken", "Capture"]:
                    self.assertEqual(carriers[record["object"]], record["subject"])
                if record.get("name") == "Flag dropped":
                    self.assertEqual([last_carriers[record["object"]], carriers[record["object"]]],
                                     [record["subject"], None])

    def test_bots_walk_every_lane_and_never_through_a_wall(self):
        self.assertEqual(crossings(numpy.array([[-18, 0, -18, 19]])), 2)
        for seed in SEEDS:
            ways = steps(seed)
            self.assertEqual(crossings(ways), 0)
            self.assertLess(numpy.hypot(*(ways[:, 2:] - ways[:, :2]).T).max(), 0.55)
            over_the_middle = ways[ways[:, 0] * ways[:, 2] < 0]
            lanes = Counter(numpy.digitize(over_the_middle[:, 1], [-14, 14]))
            self.assertGreater(min(lanes[lane] for lane in range(3)), len(over_the_middle) / 20)

    def test_matches_last_minutes_and_are_seldom_one_sided(self):
        rounds = [len(records([seed], type="round")) for seed in SEEDS]
        self.assertGreaterEqual(sum(rounds), 4 * len(SEEDS))
        self.assertEqual([seed for seed in SEEDS if not 180 < log_of(seed)[-1]["t"] < 900], [])


class CommandLine(ProgramTest):
    def test_a_mistake_is_named_and_nothing_is_written(self):
        for words in (["--seed", "-1"], ["--seed", "1.5"], ["--seed", "9" * 20], ["--seed", ""], ["--seed"],
                      ["--sed", "1"], ["-o"], ["-o", "--seed"], ["match.json"]):
            with self.subTest(words):
                self.assertIn(words[0], self.run_program(SKIRMISH, *words, status=2).stderr)
        self.assertIn("--seed N", self.run_program(SKIRMISH, "--help").stdout)
        self.assertEqual(list(self.folder.iterdir()), [])

    def test_a_replay_that_cannot_be_saved_is_a_failure(self):
        for path, cause in (("missing/match.json", "No such file"), ("/dev/full", "No space")):
            done = self.run_program(SKIRMISH, "-o", path, status=1)
            self.assertIn(cause, done.stderr)
            self.assertEqual(done.stdout, "")
