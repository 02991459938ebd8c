"""Small matches for the tests of heatmap and report."""

import random

from tests.support.program import replay_text

Record = dict[str, object]
Point = tuple[float, float, float]  # t, x, y


def sample(t: float, entity: int, *position: float) -> Record:
    return {"t": t, "type": "sample", "at": [[entity, *position]]}


def spawn(t: float, entity: int, *position: float, **description: object) -> Record:
    return {"t": t, "type": "spawn", "id": entity, "pos": position, **description}


def despawn(t: float, entity: int) -> Record:
    return {"t": t, "type": "despawn", "id": entity}


def event(t: float, name: str, **fields: object) -> Record:
    return {"t": t, "type": "event", "name": name, **fields}


def end(t: float) -> Record:
    return {"t": t, "type": "end"}


def map_object(**members: object) -> Record:
    return {"format": "trailback-map", "version": 1, **members}


def random_lives(seed: int) -> list[tuple[int, list[Point]]]:
    """Three players with two lives each, sampled unevenly, within 20 units of the origin."""
    dice = random.Random(seed)
    lives = []
    for entity in (1, 2, 3):
        ms = 0
        for _ in range(2):
            points = []
            for _ in range(dice.randint(2, 8)):
                ms += dice.randint(1, 1500)
                points.append((ms / 1000, round(dice.uniform(-20, 20), 3), round(dice.uniform(-20, 20), 3)))
            lives.append((entity, points))
    return lives


def lives_text(lives: list[tuple[int, list[Point]]], **header: object) -> str:
    """With a bystander, whom nothing should count unless asked."""
    records = [spawn(0, 9, 1, 1, kind="npc")]
    for entity, points in lives:
        records += [sample(t, entity, x, y) for t, x, y in points] + [despawn(points[-1][0], entity)]
    return str(replay_text(records, **header))
