"""Random matches and queries, and their answers worked out a millisecond at a time from the manual."""

import math
import operator

from tests.support.playtest import map_object
from tests.support.program import replay_text

LENGTH = 10000
PLACES = {
    "Yard": [(-6.13, -5.07), (3.21, -5.07), (3.21, 2.43), (-6.13, 2.43)],
    "Great hall": [(0.37, 0.11), (9.03, -3.29), (4.11, 1.07), (8.71, 9.13), (-2.19, 6.31)],
}
CAST = {1: ("Ann", "red", "player"), 2: ("Bo", "red", "player"), 3: ("Cy", "blue", "player"),
        4: ("Dog", "blue", "npc")}
SIGNS = {"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge, "=": operator.eq,
         "!=": operator.ne}


def is_inside(corners, x, y):
    """By the winding number, which is not how the program does it."""
    turns = [math.atan2(b - y, a - x) for a, b in corners]
    return abs(sum(math.remainder(p - q, math.tau) for p, q in zip(turns, turns[1:] + turns))) > math.pi


class Match:
    """`world[id][ms]` holds an entity's fields, or None while it is absent. No two records share a time,
    so that their order cannot matter."""

    def __init__(self, dice):
        self.dice, self.free = dice, list(range(1, LENGTH))
        dice.shuffle(self.free)
        self.records, self.occurrences = [], []
        self.world = {entity: [None] * (LENGTH + 1) for entity in CAST}
        self.tags = {"build": dice.choice("ab")}
        self.rounds = [0, *self.times(1, 3000, 7000)]
        for ms in self.rounds:
            self.record(ms, "round")
        for entity in CAST:
            start, end, again = *self.times(1, 0, 900), *self.times(2, 3500, 6500)
            self.live(entity, 0, start, end)
            self.live(entity, 1, again, LENGTH + 1)
        self.measure_enemies()
        for ms in self.times(25, 1000, LENGTH):
            self.happen(ms)
        self.occurrences.sort(key=lambda occurrence: occurrence["ms"])
        self.record(LENGTH, "end")

    def times(self, count, low, high):
        taken = [ms for ms in self.free if low <= ms < high][:count]
        self.free = [ms for ms in self.free if ms not in taken]
        return sorted(taken)

    def record(self, ms, sort, **fields):
        self.records.append({"t": ms / 1000, "type": sort, **fields})

    def live(self, entity, life, start, end):
        dice, (name, team, kind) = self.dice, CAST[entity]
        points = [(ms, round(dice.uniform(-9, 9), 3), round(dice.uniform(-9, 9), 3), dice.random() < 0.2)
                  for ms in [start, *self.times(5, start + 1, end)]]
        self.record(start, "spawn", id=entity, name=name, team=team, kind=kind, pos=points[0][1:3])
        self.occurrences.append({"ms": start, "is": "on:spawn", "who": entity})
        for ms, x, y, jumps in points[1:]:
            if jumps:
                self.record(ms, "teleport", id=entity, pos=[x, y])
                self.occurrences.append({"ms": ms, "is": "on:teleport", "who": entity})
            else:
                self.record(ms, "sample", at=[[entity, x, y]])
        healths = {ms: dice.randint(1, 100) for ms in self.times(4, start + 1, end)}
        for ms, value in healths.items():
            self.record(ms, "state", id=entity, name="health", value=value)
        health = None
        for (ms, x, y, _), (until, to_x, to_y, jumps) in zip(points, points[1:] + [(end, 0, 0, True)]):
            for now in range(ms, until):
                health, share = healths.get(now, health), 0 if jumps else (now - ms) / (until - ms)
                self.world[entity][now] = {
                    "life": life, "id": entity, "name": name, "team": team, "kind": kind, "health": health,
                    "x": x + (to_x - x) * share, "y": y + (to_y - y) * share, "t": now / 1000,
                    "speed": None if jumps else math.dist((x, y), (to_x, to_y)) * 1000 / (until - ms),
                    "round": 1 + (now >= self.rounds[1]), **self.tags}
        if end <= LENGTH:
            self.record(end, "despawn", id=entity)

    def measure_enemies(self):
        for states in zip(*self.world.values()):
            present = [state for state in states if state]
            for own in present:
                own["enemy"] = min((math.dist((own["x"], own["y"]), (other["x"], other["y"]))
                                    for other in present
                                    if other["kind"] == "player" and other["team"] != own["team"]),
                                   default=None)

    def happen(self, ms):
        present = [entity for entity in CAST if self.world[entity][ms]]
        if len(present) < 2:
            return
        subject, target = self.dice.sample(present, 2)
        name, damage = self.dice.choice(["Hit", "Hit", "Wave", "Kill"]), self.dice.randint(0, 50)
        self.record(ms, "event", name=name, subject=subject, object=target, data={"damage": damage})
        told = {"ms": ms, "damage": damage}
        self.occurrences.append({**told, "is": "event:" + name.lower(), "who": subject, "other": target})
        if name == "Kill":
            self.occurrences.append({**told, "is": "on:death", "who": target, "other": subject})
            if CAST[subject][1] != CAST[target][1]:
                self.occurrences.append({**told, "is": "on:kill", "who": subject, "other": target})

    def text(self):
        areas = [{"name": name, "points": corners} for name, corners in PLACES.items()]
        return replay_text(sorted(self.records, key=lambda record: record["t"]), tags=self.tags,
                           map=map_object(areas=areas))


def random_condition(dice, has_other):
    """Its text, and whether it holds for an entity's fields and those of the occurrence."""
    denied, choice = dice.random() < 0.2, dice.randrange(5)
    if choice == 0:
        names = dice.sample(sorted(PLACES), dice.randint(1, 2))
        return ("!" * denied + "in:" + ",".join(f'"{name.upper()}"' for name in names),
                lambda own, _: denied != any(is_inside(PLACES[name], own["x"], own["y"]) for name in names))
    if choice == 1:
        field, value = dice.choice([("team", "red"), ("name", "Cy"), ("build", "a"), ("round", 2), ("id", 2),
                                    ("kind", "npc")])
        sign = dice.choice(["=", "!="])
    else:
        field, low, high = dice.choice([("x", -6, 6), ("y", -6, 6), ("t", 1, 9), ("speed", 3, 20),
                                        ("enemy", 2, 9),
                                        ("health", 10, 90), *[("damage", 5, 45)] * has_other])
        sign, value = dice.choice(["<", "<=", ">", ">="]), round(dice.uniform(low, high), 4) + 0.00003
    of_other = has_other and field in ("team", "name", "x", "health") and dice.random() < 0.4

    def holds(own, told):
        found = (told["other"] if of_other else {**own, **told} if told else own).get(field)
        return denied != (found is not None and SIGNS[sign](found, value))

    return f"{'!' * denied}{'other.' * of_other}{field}{sign}{value}", holds


class Step:
    def __init__(self, dice):
        self.source = dice.choice([None] * 5
                                  + ["event:hit", "event:hit,wave", "on:death", "on:kill", "on:spawn",
                                     "on:teleport,spawn"])
        has_other = bool(self.source) and "spawn" not in self.source
        self.conditions = [random_condition(dice, has_other) for _ in range(dice.randint(not self.source, 2))]
        self.length = (dice.choice([">=", "<"]), dice.randint(1, 15) / 10 + 0.0005) \
            if not self.source and dice.random() < 0.3 else None
        self.first = dice.choice([None] * 6 + ["life", "round", "match"])

    def text(self):
        return " ".join(filter(None, [self.source, *(text for text, _ in self.conditions),
                                      self.length and "for%s%s" % self.length, self.first and "first:"
                                      + self.first]))

    def holds(self, own, told=None):
        return all(holds(own, told) for _, holds in self.conditions)

    def occurrences(self, match):
        lead, names = self.source.split(":")
        for each in match.occurrences:
            ms, own = each["ms"], match.world[each["who"]][each["ms"]]
            told = {"damage": each.get("damage"), "other": each.get("other")
                    and match.world[each["other"]][ms]}
            if each["is"] in [f"{lead}:{name}" for name in names.split(",")] and self.holds(own, told):
                yield ms, ms, each["who"], own

    def stretches(self, match):
        gives_kind = any("kind" in text for text, _ in self.conditions)
        for entity, states in match.world.items():
            start = None
            for ms, own in enumerate(states + [None]):
                holds = own and (gives_kind or own["kind"] == "player") and self.holds(own)
                if holds and start is None:
                    start = ms
                elif not holds and start is not None:
                    yield start, min(ms, LENGTH), entity, states[start]
                    start = None

    def answer(self, match):
        """Each moment's start, end and entity."""
        kept, seen = [], set()
        moments = (self.occurrences if self.source else self.stretches)(match)
        for start, end, entity, own in sorted(moments, key=lambda moment: (moment[0], moment[2])):
            if self.length and not SIGNS[self.length[0]]((end - start) / 1000, self.length[1]):
                continue
            group = {"life": (entity, own["life"]), "round": own["round"], "match": 0}.get(self.first)
            if not self.first or group not in seen:
                kept.append((start, end, entity))
            seen.add(group)
        return kept


class Query:
    def __init__(self, dice):
        self.step = Step(dice)
        self.then = Step(dice) if dice.random() < 0.25 else None
        self.within = dice.randint(1, 30) * 100

    def text(self):
        return self.step.text() + (f" then {self.then.text()} within {self.within / 1000}" if self.then
                                   else "")

    def answer(self, match):
        """None if moments of both steps begin in one instant, which has a test of its own."""
        moments = self.step.answer(match)
        if not self.then:
            return moments
        joined, later = [], self.then.answer(match)
        for start, end, entity in moments:
            if any(other[2] == entity and other[0] == start for other in later):
                return None
            following = next((other for other in later if other[2] == entity and other[0] > start), None)
            if following and following[0] - end <= self.within:
                joined.append((start, following[1], entity))
        return joined
