"""Stray readings of the game's clock add no time, and a clock that restarts loses none."""

from tests.support.godot import GodotTest, on_godot_4
from tests.support.program import plain_build_only
from tests.support.recording import RecorderTest, strict_json


def run(start, end):
    """Four readings a second, both ends included."""
    return [start + quarter / 4 for quarter in range(round((end - start) * 4) + 1)]


PAUSE = ["pause", "resume"]
# The clock's readings, and the seconds that they should come to.
CLOCKS = {
    "one stray": (run(5000, 5010) + [0] + run(5010.25, 5020), 20),
    "strays for three seconds": (run(5000, 5010) + [0] * 12 + run(5013, 5020), 20),
    "strays that differ": (run(5000, 5010) + [100, 0, -1, -7, 0.5 - 7] + run(5011, 5020), 20),
    "strays that fall for long": (run(5000, 5010) + list(range(100, 0, -5)) + run(5011, 5020), 20),
    "strays from a clock that runs": (run(5000, 5010) + run(0, 2) + run(0, 2) + run(5015, 5020), 20),
    "a stray on every frame": ([now for real in run(5000, 5020) for now in (real, 0)], 20),
    "a stray on a young clock": (run(0, 2) + [0] + run(2.25, 20), 20),
    "a stray on the time of day": (run(1.8e9, 1.8e9 + 10) + [0] + run(1.8e9 + 10.25, 1.8e9 + 20), 20),
    "a stray among turns": ([5000, 5010, 0, 5020], 20),
    "a stray after a pause": (run(5000, 5010) + PAUSE + [0] + run(5100, 5110), 20),
    "a stray before a pause": (run(5000, 5010) + [0] + PAUSE + run(5100, 5110), 20),
    "a stray after a restart": (run(5000, 5005) + run(0, 10) + [0] + run(10.25, 15), 20),
    "a stray after many rounds": ([now for end in range(30, 20, -1) for now in run(0, end)]
                                  + run(0, 5) + [0] + run(5.25, 10), 265),
    "a stray first tick, which is like a long frame": ([0] + run(5000, 5020), 5020),
    "a restart that passes the old reading": (run(0, 20) + run(0, 30), 50),
    "a restart with a hitch across the old reading": (run(0, 20) + run(0, 19) + run(22, 30), 50),
    "a restart with a later hitch as long as the step": (run(0, 20) + run(0, 25) + run(45, 50), 70),
    "a restart among turns": ([0, 10, 20, 30, 0, 10, 20, 30, 40], 70),
}


class EveryClock:
    def test_each_clock_gives_its_true_length(self):
        for name, (readings, seconds) in CLOCKS.items():
            with self.subTest(name):
                calls = [(now,) if now in PAUSE else ("tick", now) for now in readings]
                self.assertEqual(self.log_of(calls)[-1], {"t": seconds, "type": "end"})


class Library(EveryClock, RecorderTest):
    def log_of(self, calls):
        return self.record(*calls)


@plain_build_only
class Godot(EveryClock, GodotTest):
    def log_of(self, calls):
        self.run_calls([("open", "match.json"), *calls, ("close",)])
        return strict_json(self.file)["log"]


@on_godot_4
class Godot4(Godot):
    pass
