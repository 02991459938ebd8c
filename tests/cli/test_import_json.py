"""Logs in JSON Lines and nested JSON."""

import gzip
import json

from tests.support.logs import LogTest

PATHS = {"Ann": [(0, 1.5, 2), (0.5, 2.5, 3)], "Bob": [(0, 10, -4), (0.5, 11, -5)]}
TIMES = [0, 0.5]
ROWS = [
    {"t": t, "name": name, "x": x, "y": y}
    for step in range(2)
    for name in PATHS
    for t, x, y in [PATHS[name][step]]
]


def lines(values):
    return "".join(json.dumps(value) + "\n" for value in values)


def at(t, shape=lambda row: {"name": row["name"], "x": row["x"], "y": row["y"]}):
    return [shape(row) for row in ROWS if row["t"] == t]


def path_of(name):
    return [{"t": t, "x": x, "y": y} for t, x, y in PATHS[name]]


FRAMES = [{"t": t, "players": at(t)} for t in TIMES]


class Shapes(LogTest):
    def test_flat_rows(self):
        self.assert_all_read_as(
            PATHS,
            {
                "lines": lines(ROWS),
                "array": json.dumps(ROWS),
                "indented array": json.dumps(ROWS, indent=2),
                "indented objects": "".join(json.dumps(row, indent=2) for row in ROWS),
                "lines with commas and comments": "// log\n" + lines(ROWS).replace("\n", ",\r\n"),
                "under a key": json.dumps({"id": "match-1", "name": "Final", "data": ROWS}),
                "numbers as text": lines({key: str(value) for key, value in row.items()} for row in ROWS),
                "as Python prints": "".join(f"{row}\n" for row in ROWS),
                "parallel arrays": json.dumps({key: [row[key] for row in ROWS] for key in ROWS[0]}),
                "columns and rows": json.dumps(
                    {"columns": list(ROWS[0]), "data": [list(r.values()) for r in ROWS]}
                ),
                "arrays under a header": lines([list(ROWS[0])] + [list(row.values()) for row in ROWS]),
                "bare arrays": (
                    json.dumps([list(r.values()) for r in ROWS]),
                    "--columns",
                    "time=1,id=2,x=3,y=4",
                ),
                "a first line of settings": lines([{"map": "dust", "version": 2}] + ROWS),
                "events between": lines(ROWS[:2] + [{"t": 0.2, "event": "round_start"}] + ROWS[2:]),
            },
        )

    def test_nested_positions(self):
        shapes = {
            "object": lambda x, y: {"pos": {"x": x, "y": y}, "velocity": {"x": 7, "y": 7}},
            "array": lambda x, y: {"vel": [7, 7], "position": [x, y]},
            "string": lambda x, y: {"position": f"({x}, {y})"},
            "deep": lambda x, y: {"transform": {"scale": {"x": 7, "y": 7}, "location": {"X": x, "Y": y}}},
            "beside a list": lambda x, y: {"x": x, "y": y, "items": [{"name": "gun", "id": 4}]},
        }
        self.assert_all_read_as(
            PATHS,
            {
                name: lines({"t": row["t"], "name": row["name"], **shape(row["x"], row["y"])} for row in ROWS)
                for name, shape in shapes.items()
            },
        )
        wrapped = lines(
            {"t": row["t"], "player": {"name": row["name"], "pos": [row["x"], row["y"]]}} for row in ROWS
        )
        self.assertEqual(self.read(wrapped).named, PATHS)

    def test_frames_and_paths(self):
        keyed = [{"t": t, "players": {r["name"]: {"x": r["x"], "y": r["y"]} for r in at(t)}} for t in TIMES]
        self.assert_all_read_as(
            PATHS,
            {
                "a frame a line": lines(FRAMES),
                "document": json.dumps({"name": "Final", "id": 9, "frames": FRAMES}, indent=1),
                "time last": lines({"players": at(t), "id": i, "t": t} for i, t in enumerate(TIMES)),
                "rate last": json.dumps(
                    {"frames": [{"tick": t * 64, "players": at(t)} for t in TIMES], "tickRate": 64}
                ),
                "rate in a header": json.dumps(
                    {"meta": {"fps": 2}, "frames": [{"frame": t * 2, "players": at(t)} for t in TIMES]}
                ),
                "rate on the first line": lines(
                    [{"tick_rate": 2}] + [{"tick": t * 2, "players": at(t)} for t in TIMES]
                ),
                "frames counted": (
                    json.dumps({"frames": [{"players": at(t)} for t in TIMES]}),
                    "--rate",
                    "2",
                ),
                "frames as lists": (json.dumps([at(t) for t in TIMES]), "--rate", "2"),
                "players by name": lines(keyed),
                "vectors by name": lines(
                    {"t": t, "positions": {r["name"]: [r["x"], r["y"]] for r in at(t)}} for t in TIMES
                ),
                "members by name": lines({"t": frame["t"], **frame["players"]} for frame in keyed),
                "frames by time": (
                    json.dumps({"frames": {t: {"players": at(t)} for t in TIMES}}),
                    "--columns",
                    "time=@frame",
                ),
                "players as arrays": (
                    lines({"t": t, "all": at(t, lambda r: list(r.values())[1:])} for t in TIMES),
                    "--columns",
                    "id=1,x=2,y=3",
                ),
                "a path each": json.dumps(
                    {"id": 9, "players": [{"path": path_of(n), "name": n} for n in PATHS]}
                ),
                "paths by name": json.dumps({name: path_of(name) for name in PATHS}),
                "kills beside": json.dumps(
                    {"kills": [{"t": 0.2, "name": "Cy", "x": 7, "y": 7}], "frames": FRAMES}
                ),
            },
        )

    def test_teams_and_a_ball_come_from_the_names_around(self):
        log = self.read(
            lines(
                [
                    {
                        "t": 0,
                        "homePlayers": [{"id": 1, "xyz": [1, 1, 0]}],
                        "awayPlayers": [{"id": 1, "xyz": [2, 2, 0]}],
                        "ball": {"xyz": [3, 3, 1]},
                    }
                ]
            )
        )
        self.assertEqual(
            [(s.get("team"), s.get("kind")) for s in log.spawns.values()],
            [("home", None), ("away", None), (None, "object")],
        )
        log = self.read(lines([{"t": 0, "teams": [{"name": "Red", "players": at(0)}]}]))
        self.assertEqual(
            [(s["name"], s["team"]) for s in log.spawns.values()], [("Ann", "Red"), ("Bob", "Red")]
        )

    def test_players_without_ids_go_by_their_place(self):
        log = self.read(
            lines({"t": t, "players": at(t, lambda r: {"x": r["x"], "y": r["y"]})} for t in TIMES)
        )
        self.assertEqual(log.named, {1: PATHS["Ann"], 2: PATHS["Bob"]})

    def test_ids_too_long_for_a_double_stay_apart(self):
        ids = [76561198000000001, 76561198000000002]
        log = self.read(lines({"t": 0, "steamid": key, "x": 1, "y": 1} for key in ids))
        self.assertEqual(list(log.named), [str(key) for key in ids])

    def test_escapes_and_bare_nan(self):
        log = self.read(
            '{"t":0,"name":"\\u00e9\\ud83d\\ude00\\"","x":1,"y":2}\n{"t":1,"name":"B","x":nan,"y":NaN}\n'
        )
        self.assertEqual(log.named, {'é😀"': [(0, 1, 2)]})

    def test_a_key_first_met_late_still_counts(self):
        rows = [{"t": i, "x": i, "y": i} for i in range(1500)] + [{"t": 1500, "x": 1500, "y": 1500, "z": 3}]
        self.assertEqual(self.read(lines(rows)).named[1][-1], (1500, 1500, 1500, 3))


class Faults(LogTest):
    def test_a_damaged_line_is_skipped_and_the_rest_kept(self):
        for damage in ['{"t": 0.2, "name": "An', '{"t": 0.2,', '{"t" 0.2}', "Loading level 2", '{"t": 0.2']:
            for place in (0, 2):
                with self.subTest(damage, place=place):
                    log = self.read(lines(ROWS[:place]) + damage + "\n" + lines(ROWS[place:]), warns=True)
                    self.assertEqual(log.named, PATHS)
                    self.assertIn(f"log.txt:{place + 1}: skipped 1 row", log.messages)

    def test_a_cut_document_plays_its_whole_records(self):
        for text in (json.dumps({"frames": FRAMES}), json.dumps(ROWS, indent=1), lines(ROWS)):
            log = self.read(text[: text.rindex("-5") + 2], warns=True)
            self.assertEqual(log.named, {"Ann": PATHS["Ann"], "Bob": PATHS["Bob"][:1]})
            self.assertIn("cut off", log.messages)

    def test_a_broken_document_gives_its_line_and_cause(self):
        self.assert_refused(
            '{"frames": [\n{"t": 0, "x": 1, "y": 1},\n{"t": 1 "x": 1, "y": 1}\n]}', "log.txt:3:", "comma"
        )
        self.assert_refused('{"a": tru', "log.txt:1:", "cut off")
        self.assert_refused('{"name": "trailer", "version": 2}', "not a replay", "name, version")
        self.assert_refused("[]", "not a replay")

    def test_limits_are_named(self):
        self.assert_refused('{"a":' * 70 + "1" + "}" * 70, "64 levels")
        self.assert_refused(
            gzip.compress(lines(ROWS).encode() + b'{"a":"' + b"n" * (17 << 20), 1), "log.txt:5:", "16 MiB"
        )
        self.assert_refused(lines({f"key{i}": 1} for i in range(17000)), "16384 columns")
