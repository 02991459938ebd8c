"""Seeded matches with known routes and counts, and intervals worked out with none of the program's code."""

import math
import statistics

from tests.support.playtest import event, sample, spawn
from tests.support.program import replay_text

# All from the west, on 100 by 60 with no map. The last is the first, the other way round.
ROUTES = {
    "north": [(0, 30), (20, 55), (80, 55), (100, 30)],
    "middle": [(0, 30), (50, 30), (100, 30)],
    "south": [(0, 30), (20, 5), (80, 5), (100, 30)],
    "north, back": [(100, 30), (80, 55), (20, 55), (0, 30)],
}
ODD_ROUTE = [(50, 0), (50, 60), (5, 0), (95, 60), (95, 0), (5, 60)]


def poisson(dice, mean):
    count, clock = 0, dice.expovariate(1)
    while clock < mean:
        count, clock = count + 1, clock + dice.expovariate(1)
    return count


def walk(dice, corners, seconds, start=0.0, entity=1):
    """Each leg has its own pace, and there are pauses, sloppy corners and a wobble."""
    corners = [(x + dice.gauss(0, 1.5), y + dice.gauss(0, 1.5)) for x, y in corners]
    places = []
    for (x0, y0), (x1, y1) in zip(corners, corners[1:]):
        steps = max(round(math.dist((x0, y0), (x1, y1)) * dice.uniform(0.4, 1.6)), 2)
        places += [(x0 + (x1 - x0) * i / steps, y0 + (y1 - y0) * i / steps) for i in range(steps)]
        places += [(x1, y1)] * dice.randint(1, 8)
    return [sample(round(start + seconds * i / (len(places) - 1), 3), entity,
                   round(x + dice.gauss(0, 0.2), 2), round(y + dice.gauss(0, 0.2), 2))
            for i, (x, y) in enumerate(places)]


def run_text(dice, corners, seconds, counts=None, result="Escaped", **tags):
    records = [spawn(0, 1, *corners[0], name="Runner"), *walk(dice, corners, seconds)[1:]]
    for name, count in (counts or {}).items():
        records += [event(round(dice.uniform(0, seconds), 3), name, subject=1) for _ in range(count)]
    records.sort(key=lambda record: record["t"])
    return replay_text([*records, {"t": round(seconds, 3), "type": "end", "result": result}],
                       tags={name: str(value) for name, value in tags.items()})


def student_bound(freedom):
    """By halving, on Simpson's rule over the density."""
    scale = math.exp(math.lgamma((freedom + 1) / 2) - math.lgamma(freedom / 2)) / math.sqrt(freedom * math.pi)

    def mass(bound, steps=400):
        heights = [(1 + (bound * i / steps) ** 2 / freedom) ** (-(freedom + 1) / 2) for i in range(steps + 1)]
        inner = 4 * sum(heights[1:-1:2]) + 2 * sum(heights[2:-1:2])
        return scale * bound / steps / 3 * (heights[0] + inner + heights[-1])

    low, high = 1.9, 13.0
    for _ in range(26):
        middle = (low + high) / 2
        low, high = (middle, high) if mass(middle) < 0.475 else (low, middle)
    return low


def paired_interval(before, after):
    changes = [second - first for first, second in zip(before, after)]
    reach = student_bound(len(changes) - 1) * statistics.stdev(changes) / math.sqrt(len(changes))
    return statistics.mean(changes) - reach, statistics.mean(changes) + reach


def welch_interval(before, after):
    p, q = statistics.variance(before) / len(before), statistics.variance(after) / len(after)
    freedom = (p + q) ** 2 / (p * p / (len(before) - 1) + q * q / (len(after) - 1))
    change, reach = statistics.mean(after) - statistics.mean(before), student_bound(freedom) * math.sqrt(p
                                                                                                         + q)
    return change - reach, change + reach
