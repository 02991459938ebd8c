"""Seeded paths, and logs of them."""

import json
import math
import random


def table(header, rows, separator=","):
    return "".join(separator.join(map(str, row)) + "\n" for row in [header.split(",")] * bool(header) + rows)


def wander(dice, steps):
    x, y, angle, path = dice.uniform(20, 300), dice.uniform(20, 200), dice.uniform(0, 6), []
    for _ in range(steps):
        angle += dice.gauss(0, 0.25)
        x, y = x + math.cos(angle), y + math.sin(angle)
        path.append((round(x, 2), round(y, 2)))
    return path


def squad(seed, steps=40):
    """Two teams with the same three shirts: the paths, and rows of frame, team, shirt, x and y."""
    dice = random.Random(seed)
    paths = {(team, shirt): wander(dice, steps) for team in ("north", "south") for shirt in (4, 7, 9)}
    return list(paths.values()), [(100 + i, *who, *path[i]) for i in range(steps)
                                  for who, path in paths.items()]


def lines(records):
    return "".join(json.dumps(record) + "\n" for record in records)
