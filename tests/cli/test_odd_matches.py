"""Valid matches made of extremes: nothing may crash or hang, and the figures must still agree."""

import json
import random

from tests.support.playtest import map_object
from tests.support.program import ProgramTest, replay_text

SEEDS = 12


def odd_match(seed):
    dice = random.Random(seed)
    size = dice.choice([1e-9, 1e-3, 10, 1e4, 4e8])
    middle = dice.choice([0, 0, -5e8, 1e7])

    def point(count=2):
        return [middle + size * dice.choice([0, 0.5, -1, dice.uniform(-1, 1)]) for _ in range(count)]

    def shapes():
        return [{"name": dice.choice("AB"), "points": [point() for _ in range(4)]} for _ in range(3)]

    def record(t):
        entity, camera = dice.choice([0, 1, 4294967294]), dice.choice("cd")
        lens = {"fov": dice.choice([1e-6, 90, 360]), "range": size * dice.choice([1e-6, 0.5, 2])}
        return {"t": t, **dice.choice([
            *[{"type": "sample", "at": [[entity, *point(3), dice.choice([0, 180, 77])]]}] * 4,
            {"type": "spawn", "id": entity}, {"type": "despawn", "id": entity},
            {"type": "teleport", "id": entity, "pos": point()},
            {"type": "state", "id": entity, "name": "s", "value": 1},
            {"type": "event", "name": "E", "subject": entity, "object": dice.randrange(3)},
            {"type": "camera", "id": camera, "pos": point(), "heading": 45, **lens},
            {"type": "camera", "id": camera, "follow": dice.choice([entity, None]), **lens},
            {"type": "cut", "camera": camera}])}

    times = sorted(dice.choice([0, 1, 1.001, round(dice.uniform(0, 20), 3)]) for _ in range(60))
    level = map_object(areas=shapes(), walls=shapes(), floors=[{"name": "F", "min": -1, "max": 1}])
    header = {"map": level} if dice.random() < 0.7 else {}
    return replay_text([record(t) for t in times], axes=dice.choice(["xy", "x-z"]), **header)


class OddMatchTest(ProgramTest):
    def test_every_analysis_takes_them_and_heat_never_exceeds_the_time_alive(self):
        for seed in range(SEEDS):
            with self.subTest(seed=seed):
                self.write("a.json", odd_match(seed))
                report = json.loads(self.trailback("report", "a.json", "--json").stdout)
                rows = self.trailback("heatmap", "a.json", "-o", "-").stdout.splitlines()[1:]
                heat = sum(float(row.split(",")[2]) for row in rows)
                self.assertGreater(heat, 0)
                self.assertLessEqual(heat, sum(each["seconds_alive"] for each in report["entities"]) + 1e-6)
                measure = ["time", "visitors", "event:E"][seed % 3]
                self.trailback("heatmap", "a.json", "--of", measure, "--size", "200x150", "-o", "a.png")
                self.trailback("render", "a.json", "--align", "life", "--size", "64x64", "-o", "a.png")
