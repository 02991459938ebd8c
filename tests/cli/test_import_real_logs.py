"""Public logs give their known results, with no flags but a rate where the file has none."""

import math

from tests.support.logs import Imported, LogTest
from tests.support.program import DATA, needs_data


@needs_data
class RealLogs(LogTest):
    def assert_info(self, name, *flags, **expected):
        info = self.trailback_json("info", DATA / name, "--json", *flags)
        self.assertEqual({key: info[key] for key in expected}, expected)
        self.assertTrue(info["complete"])
        return info

    def entities_at(self, name, at, *flags):
        return self.trailback_json("query", DATA / name, "--at", at, *flags)["entities"]

    def test_football_goal(self):
        self.assert_info(
            "football/goal.csv", "--rate", "20", entities=21, samples=4095, duration=9.7, axes="xy"
        )
        ball = self.entities_at("football/goal.csv", 0, "--rate", "20", "--scale", "1.05,0.68")[0]
        self.assertEqual(
            (ball["id"], ball["pos"]), (0, [42.9861923950178 * 1.05, 97.73381458889156 * 0.68, 0])
        )

    def test_wide_football(self):
        self.assert_info("football/wide.csv", duration=5800.2, teams={"Home": 14})
        start = {entity["name"]: entity for entity in self.entities_at("football/wide.csv", 0)}
        self.assertEqual(start["Player1"]["pos"], [0.32648, 0.65322, 0])
        self.assertEqual(start["Ball"]["kind"], "object")
        self.assertNotIn("Player12", start)

    def test_arena(self):
        self.assert_info(
            "arena/positions.csv",
            entities=8,
            teams={"1": 4, "2": 4},
            duration=299.55,
            lives=8 + 124,
            teleports=18,
            axes="xy",
        )
        log = Imported(
            self.trailback(
                "convert", DATA / "arena/positions.csv", "-o", "-", "--events", DATA / "arena/kills.csv"
            )
        )
        events = log.of_type("event")
        self.assertEqual((len(events), events[0]["t"], "subject" in events[0]), (125, 3.75, False))
        last, distance = {}, 0
        for record in log.records:
            ends = [[record["id"], *record["pos"]]] if record["type"] == "despawn" and "pos" in record else []
            for key, x, y, *_ in record.get("at", ends):
                distance += math.dist(last.get(key, (x, y)), (x, y))
                last[key] = (x, y)
            if record["type"] in ("spawn", "teleport"):
                last.pop(record["id"], None)
        self.assertAlmostEqual(distance / 629292, 1, delta=0.01)

    def test_shooter(self):
        self.assert_info(
            "shooter/round.json", "--rate", "64", entities=10, teams={"CT": 5, "T": 5}, duration=123
        )
        self.assertEqual(len(self.entities_at("shooter/round.json", 123, "--rate", "64")), 2)

    def test_unity_walk(self):
        self.assert_info("unity/walk.txt", entities=1, samples=3000, duration=150.117, axes="xz", teleports=1)
        self.assertEqual(self.entities_at("unity/walk.txt", 0)[0]["pos"], [-43.2045, 2.5335, 76.0839])

    def test_crowd(self):
        self.assert_info("crowd/bottleneck.txt", entities=75, samples=63110, interval=0.04, unit="m")
