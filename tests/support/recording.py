"""Plays scripts through the real recorder, by way of tests/recorder/scripted_game.c."""

import json
import struct
import subprocess
from urllib.parse import quote

from tests.support.program import BUILD, ProgramTest

GAME = [BUILD / "tests" / "scripted_game"]
GAME_WITHOUT_THREADS = [BUILD / "tests" / "scripted_game_no_threads"]
LOCALES = BUILD / "tests" / "locales"
OK, MEMORY, OPEN, WRITE, VALUE, CLOCK, LIMIT = range(7)
NOBODY = 0xffffffff

# What the C recorder and each binding are asked for, to cover the calls that tell a match's story.
STORY_RECORDS = [{"t": 0, **record} for record in [
    {"type": "team", "name": "red", "label": "Röd", "color": "#ff0000"},
    {"type": "round", "name": "First"},
    {"type": "spawn", "id": 1, "icon": "shield", "max_health": 150, "fresh": True},
    {"type": "spawn", "id": 2},
    {"type": "describe", "id": 2, "carried_by": 1},
    {"type": "camera", "id": "tv", "spectator": True},
    {"type": "sample", "at": []},
    {"type": "describe", "id": 1, "name": "Vex", "team": "red", "kind": "npc", "color": "#00ff00",
     "radius": 0.5, "owner": 2, "icon": "bolt", "max_health": 80},
    {"type": "describe", "id": 2,
     **dict.fromkeys(["name", "team", "color", "radius", "owner", "icon", "max_health", "carried_by"])},
    {"type": "event", "name": "Capture", "icon": "flag", "caption": "At last"},
    {"type": "event", "name": "Kill", "subject": 1, "object": 2, "data": {"cause": "rail"}},
    {"type": "event", "name": "Kill", "object": 1},
    {"type": "despawn", "id": 2, "died": True},
    {"type": "score", "team": "red", "value": 1.5},
    {"type": "score", "id": 1, "name": "Captures", "value": 2},
    {"type": "camera", "id": "tv", "spectator": None},
    {"type": "round_end", "winner": "red"},
    {"type": "round"},
    {"type": "round_end"},
    {"type": "end", "winner": "red"},
]]
# The same for shapes and the level.
LEVEL_RECORDS = [{"t": 0, **record} for record in [
    {"type": "level", "walls": [{"points": [[0, 0], [4, 0]]}]},
    {"type": "level", "walls": [{"points": [[1, 1], [2, 1], [2, 2]], "closed": True}]},
    {"type": "level", "areas": [{"name": "Gård", "points": [[0, 0], [4, 0], [4, 3]]}]},
    {"type": "level", "mesh": {"vertices": [0, 0, 0, 4, 0, 0, 4, 3, 0.5], "triangles": [0, 1, 2]}},
    {"type": "shape", "id": "zone", "points": [[1, 2, 3]], "radius": 2.5, "name": "Pump", "team": "red",
     "color": "#00ff00", "icon": "flag", "progress": 0, "over": 4},
    {"type": "shape", "seconds": 0.5, "points": [[0, 0, 0], [4, 0, 0], [4, 3, 0]], "closed": True,
     "blocks_sight": True},
    {"type": "shape", "id": "zone", "points": None},
    {"type": "sample", "at": []},
    {"type": "end"},
]]


def word(value):
    if isinstance(value, list):
        return "".join(word(number) + "," for number in value) or word("")
    if value is None:
        return "-"
    if value == "":
        return "%00"  # or it would be no word at all
    return quote(value) if isinstance(value, (str, bytes)) else struct.pack(">d", value).hex()


def line(call):
    """A call is a tuple, such as ("spawn", 1, {"name": "Thief"}), or just a name."""
    name, *arguments = (call,) if isinstance(call, str) else call
    words = [name]
    for argument in arguments:
        if isinstance(argument, dict):
            words += [f"{key}={word(value)}" for key, value in argument.items()]
        else:
            words.append(word(argument))
    return " ".join(words) + "\n"


def script(calls):
    return "".join(map(line, calls))


def strict_json(path):
    def refuse(constant):
        raise ValueError(f"{constant} is not JSON")

    return json.loads(path.read_bytes().decode("utf-8"), parse_constant=refuse)


def whole_records(path):
    """The records of a file that was never closed."""
    return [json.loads(text.rstrip(b",")) for text in path.read_bytes().split(b"\n")[1:-1]]


def of_type(log, name):
    return [record for record in log if record["type"] == name]


def samples(log):
    return [(record["t"], record["at"]) for record in of_type(log, "sample")]


def outline(log):
    return [(record["t"], record["type"]) for record in log]


class RecorderTest(ProgramTest):
    game = GAME

    def setUp(self):
        super().setUp()
        self.file = self.folder / "match.json"

    def play(self, *calls, **options):
        """The lines that the game printed. The recorder itself must print nothing."""
        done = self.run_program(*self.game, input=script(calls), encoding="utf-8", errors="replace",
                                **options)
        self.assertEqual(done.stderr, "")
        return done.stdout.splitlines()

    def record(self, *calls, code=OK, result=None, **options):
        """Plays the calls between an open and a close, and returns the log."""
        self.printed = self.play(("open", self.file.name, options), *calls, ("close", result))
        self.assertEqual(self.printed[-1], str(code))
        self.document = strict_json(self.file)
        return self.document["log"]

    def start_game(self):
        game = subprocess.Popen(self.game, cwd=self.folder, env=self.env, stdin=subprocess.PIPE,
                                stdout=subprocess.PIPE, text=True)
        self.addCleanup(game.__exit__, None, None, None)
        self.addCleanup(game.kill)
        return game

    def tell(self, game, *calls):
        """Returns the recorder's error code, once the game has made every call."""
        game.stdin.write(script([*calls, "error"]))
        game.stdin.flush()
        return int(game.stdout.readline())
