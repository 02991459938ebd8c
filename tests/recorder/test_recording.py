"""What the recorder writes for what a game tells it. `make windows-test` runs this module too."""

import json
import math
import random
import re
from datetime import datetime, timezone

import jsonschema

from tests.support.program import ROOT
from tests.support.recording import (CLOCK, MEMORY, OK, OPEN, VALUE, RecorderTest, of_type, outline, samples,
                                     strict_json, whole_records)

EVERY_CALL = [
    ("spawn", 0, {"name": "Thief", "team": "thieves", "kind": 2, "color": "#00FF7f", "radius": 0.4}),
    ("move", 0, 0, 0, 0), ("face", 0, 0),
    ("spawn", 7, {"kind": 3, "owner": 0}), ("move", 7, 1, 2, 3),
    ("camera", "hall", {"name": "Hall", "team": "security", "fov": 60, "range": 14.5}),
    ("camera_place", "hall", 0, 0, 0, 0), ("camera_follow", "hall", 0), ("cut", "hall"),
    ("tick", 50),
    ("state", 0, "action", "sneak"), ("state_number", 0, "health", 0.1 + 0.2), ("state_bool", 0, "armed", 0),
    ("event", "Hit", 7, 0, {"x": 0, "key": 1, "weapon": "dart", "damage": 12.5, "critical": 1}),
    ("event", "Alarm", None, None), ("teleport", 0, 9, 9, 0), ("despawn", 7),
    ("camera", "hall", {"fov": -1, "width": 20}), ("camera_follow", "hall", None), ("cut", None),
    ("tick", 50.05),
]


class Spelling(RecorderTest):
    def test_every_call_writes_its_record(self):
        self.assertEqual(self.record(*EVERY_CALL, result="Caught"), [
            {"t": 0, "type": "spawn", "id": 0, "name": "Thief", "team": "thieves", "kind": "npc",
             "color": "#00ff7f", "radius": 0.4, "pos": [0, 0, 0], "heading": 0},
            {"t": 0, "type": "spawn", "id": 7, "kind": "projectile", "owner": 0, "pos": [1, 2, 3]},
            {"t": 0, "type": "camera", "id": "hall", "name": "Hall", "team": "security", "fov": 60,
             "range": 14.5},
            {"t": 0, "type": "camera", "id": "hall", "pos": [0, 0, 0], "heading": 0},
            {"t": 0, "type": "camera", "id": "hall", "follow": 0},
            {"t": 0, "type": "cut", "camera": "hall"},
            {"t": 0, "type": "sample", "at": [[0, 0, 0, 0, 0], [7, 1, 2, 3]]},
            {"t": 0.05, "type": "state", "id": 0, "name": "action", "value": "sneak"},
            {"t": 0.05, "type": "state", "id": 0, "name": "health", "value": 0.1 + 0.2},
            {"t": 0.05, "type": "state", "id": 0, "name": "armed", "value": False},
            {"t": 0.05, "type": "event", "name": "Hit", "subject": 7, "object": 0, "pos": [0, 0, 0],
             "key": True, "data": {"weapon": "dart", "damage": 12.5, "critical": True}},
            {"t": 0.05, "type": "event", "name": "Alarm"},
            {"t": 0.05, "type": "teleport", "id": 0, "pos": [9, 9, 0], "from": [0, 0, 0]},
            {"t": 0.05, "type": "despawn", "id": 7, "pos": [1, 2, 3]},
            {"t": 0.05, "type": "camera", "id": "hall", "fov": None, "width": 20},
            {"t": 0.05, "type": "camera", "id": "hall", "follow": None},
            {"t": 0.05, "type": "cut", "camera": None},
            {"t": 0.05, "type": "sample", "at": [[0, 9, 9, 0, 0]]},
            {"t": 0.05, "type": "end", "result": "Caught"},
        ])

    def test_jq_the_schema_and_check_accept_the_file(self):
        log = self.record(*EVERY_CALL, title="All", map="museum", axes="xy", unit="m", build="12")
        self.assertEqual(self.run_program("jq", ".log | length", self.file).stdout, f"{len(log)}\n")
        schema = json.loads((ROOT / "formats/schemas/replay.schema.json").read_text())
        jsonschema.validate(self.document, schema)
        self.trailback("check", self.file)
        self.assertEqual(self.file.read_bytes().count(b"\n"), len(log) + 2)

    def test_the_header_holds_the_options(self):
        self.record(title="Night", map="maps/vault.json", axes="Unity", unit="m", interval=0.25, build="12",
                    id="abc", started="2030-01-02T03:04:05Z")
        del self.document["log"]
        self.assertEqual(self.document, {
            "format": "trailback", "version": 1, "id": "abc", "title": "Night", "interval": 0.25,
            "axes": "xz", "started": "2030-01-02T03:04:05Z", "map": "maps/vault.json", "unit": "m",
            "tags": {"build": "12"}})

    def test_a_recording_gets_its_own_id_and_the_time_of_day(self):
        self.record()
        first = self.document
        self.record()
        self.assertNotEqual(first["id"], self.document["id"])
        started = datetime.strptime(first["started"], "%Y-%m-%dT%H:%M:%S.%f%z")
        self.assertLess(abs((datetime.now(timezone.utc) - started).total_seconds()), 300)

    def test_with_a_fixed_id_and_start_every_way_of_writing_gives_the_same_bytes(self):
        spellings = set()
        for way in [{}, {"no_thread": 1}, {"queue_bytes": 1}, {"queue_bytes": 37}]:
            self.record(*EVERY_CALL, id="seed-1", started="", **way)
            spellings.add(self.file.read_bytes())
        self.assertEqual(len(spellings), 1)
        self.assertNotIn("started", self.document)

    def test_coordinates_are_rounded_as_asked(self):
        for decimals, row in [(0, b"12.346,0,10000000.124"), (1, b"12.3,0,10000000.1"),
                              (-1, b"12,0,10000000"), (6, b"12.345679,-0.0004,10000000.12375")]:
            self.record(("move", 1, 12.3456789, -0.0004, 10000000.12375), ("tick", 0), decimals=decimals)
            self.assertIn(b'"at":[[1,' + row + b"]]", self.file.read_bytes())

    def test_any_text_stays_text(self):
        hostile = 'a"b\\c\n\t\x1b[2J\x7f\x9b\u202e東京😀'
        log = self.record(("spawn", 1, {"name": hostile, "team": b"\xff\xc3(\xed\xa0\x80"}), ("cut", hostile),
                          ("state", 1, hostile, hostile), ("tick", 0), title=hostile, result=hostile)
        self.assertEqual(log[0]["team"], "\ufffd\ufffd(\ufffd\ufffd\ufffd")
        found = [self.document["title"], log[0]["name"], log[1]["camera"], log[2]["name"], log[-1]["result"]]
        self.assertEqual(found, [hostile] * 5)
        self.assertIsNone(re.search("[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]", self.file.read_bytes().decode()))

    def test_long_text_is_shortened_between_characters(self):
        log = self.record(("spawn", 1, {"name": "東" * 2000, "team": b"\xff" * 1000}), ("cut", "x" * 1024))
        self.assertEqual([log[0]["name"], log[0]["team"]], ["東" * 341, "\ufffd" * 341])
        self.assertEqual(log[1]["camera"], "x" * 1024)
        self.trailback("check", self.file)

    def test_a_state_is_written_when_it_changes_and_again_in_a_new_life(self):
        calls = [("move", 1, 0, 0), ("move", 2, 0, 0)]
        for frame, health in enumerate([100, 100, 80, 80, 100, 100, 100]):
            calls += [("spawn", 1)] if frame == 6 else []
            calls += [("state_number", 1, "health", health), ("state_number", 2, "health", 100)]
            calls += [("tick", frame)]
        states = [(it["t"], it["id"], it["value"]) for it in of_type(self.record(*calls), "state")]
        self.assertEqual(states, [(0, 1, 100), (0, 2, 100), (2, 1, 80), (4, 1, 100), (6, 1, 100)])

    def test_a_huge_crowd_is_sampled_whole_in_several_records(self):
        rows = [at for _, at in samples(self.record(("crowd", 70000), ("tick", 0)))]
        self.assertEqual(len(rows), 2)
        self.assertEqual(rows[0] + rows[1], [[id, id, 0, 0] for id in range(70000)])


class Sampling(RecorderTest):
    def test_straight_motion_gives_the_same_samples_at_any_frame_rate_for_an_hour(self):
        expected = [(k / 10, [[1, 7 * k / 10, -3 * k / 10, 0]]) for k in range(36001)]
        for fps, jitter in [(30, 0), (60, 0), (144, 0), (47, 0.49), (3, 0.49)]:
            with self.subTest(fps=fps):
                self.assertTrue(samples(self.record(("march", 3600, fps, jitter))) == expected)

    def test_an_interval_that_is_no_whole_millisecond_does_not_drift(self):
        found = samples(self.record(("march", 100, 50, 0.3), interval=1 / 60))
        self.assertEqual([t for t, _ in found], [round(k * 1000 / 60) / 1000 for k in range(6001)])
        self.assertEqual([at[0][1] for _, at in found], [round(7 * t, 3) for t, _ in found])

    def test_a_tick_writes_earlier_samples_then_its_calls_then_its_own_sample(self):
        log = self.record(("move", 1, 0, 0), ("move", 2, 5, 5), ("tick", 0), ("cut", "a"), ("move", 1, 4, 0),
                          ("despawn", 1), ("move", 3, 1, 1), ("tick", 0.2))
        self.assertEqual(outline(log)[3:], [(0.1, "sample"), (0.2, "cut"), (0.2, "despawn"), (0.2, "spawn"),
                                            (0.2, "sample"), (0.2, "end")])
        self.assertEqual(samples(log)[1:], [(0.1, [[1, 2, 0, 0], [2, 5, 5, 0]]),
                                            (0.2, [[2, 5, 5, 0], [3, 1, 1, 0]])])

    def test_headings_turn_by_the_shorter_arc(self):
        for start, end, middle in [(350, 20, 5), (1, -303, 29), (10, 330, 350), (90, 270, 180), (270, 90, 0)]:
            log = self.record(("face", 1, start), ("move", 1, 0, 0), ("tick", 0),
                              ("face", 1, end), ("tick", 0.2))
            self.assertEqual(samples(log)[1], (0.1, [[1, 0, 0, 0, middle]]))

    def test_nothing_is_invented_inside_a_hitch(self):
        ticks = [call for t in [0, 0.05, 5.05, 5.15] for call in [("move", 1, t, 0), ("tick", t)]]
        self.assertEqual(samples(self.record(*ticks)), [(t, [[1, t, 0, 0]]) for t in [0, 5.1, 5.15]])

    def test_a_frame_of_exactly_a_second_is_still_filled_in(self):
        self.assertEqual(len(samples(self.record(("tick", 1.2), ("tick", 2.2)))), 11)

    def test_a_game_of_slow_turns_is_sampled_at_each(self):
        turns = [0, 2.05, 4.11, 7.77, 9.01]
        ticks = [call for t in turns for call in [("move", 1, t, 0), ("tick", t)]]
        self.assertEqual(samples(self.record(*ticks)), [(t, [[1, t, 0, 0]]) for t in turns])

    def test_calls_after_the_last_tick_take_its_time(self):
        log = self.record(("move", 1, 0, 0), ("tick", 0), ("move", 1, 1, 0), ("tick", 0.04), ("cut", "late"))
        self.assertEqual(outline(log)[2:], [(0.04, "sample"), (0.04, "cut"), (0.04, "end")])

    def test_a_recording_with_no_tick_keeps_its_calls(self):
        self.assertEqual(outline(self.record(("move", 1, 3, 4))), [(0, "spawn"), (0, "sample"), (0, "end")])


class Lives(RecorderTest):
    def test_nothing_is_interpolated_across_a_teleport(self):
        ways = {"alone": ([], 0), "after a last step": ([("move", 1, 2, 0)], 2),
                "after moving there": ([("move", 1, 100, 0)], 0)}
        for way, (moves, left_from) in ways.items():
            with self.subTest(way):
                log = self.record(("move", 1, 0, 0), ("tick", 0), *moves, ("teleport", 1, 100, 0),
                                  ("move", 1, 101, 0), ("tick", 0.2))
                self.assertEqual(log[2:4], [
                    {"t": 0.1, "type": "sample", "at": [[1, left_from / 2, 0, 0]]},
                    {"t": 0.2, "type": "teleport", "id": 1, "pos": [101, 0, 0], "from": [left_from, 0, 0]}])

    def test_a_bullet_between_two_samples_is_there(self):
        log = self.record(("tick", 0), ("spawn", 9), ("move", 9, 1, 1), ("tick", 0.02), ("move", 9, 5, 1),
                          ("despawn", 9), ("tick", 0.06), ("tick", 0.1))
        self.assertEqual(log[1:4], [{"t": 0.02, "type": "spawn", "id": 9, "pos": [1, 1, 0]},
                                    {"t": 0.06, "type": "despawn", "id": 9, "pos": [5, 1, 0]},
                                    {"t": 0.1, "type": "sample", "at": []}])

    def test_a_life_within_one_frame_lasts_a_millisecond(self):
        shot = [("spawn", 9), ("move", 9, 1, 1), ("move", 9, 8, 1), ("despawn", 9)]
        for after in [[], [("tick", 0.3)]]:
            log = self.record(("tick", 0), *shot, ("tick", 0.1), *after)
            self.assertEqual(log[1:4], [{"t": 0.1, "type": "spawn", "id": 9, "pos": [1, 1, 0]},
                                        {"t": 0.1, "type": "sample", "at": []},
                                        {"t": 0.101, "type": "despawn", "id": 9, "pos": [8, 1, 0]}])

    def test_that_millisecond_does_not_end_the_ids_next_life(self):
        for between in [[], [("tick", 0)]]:
            log = self.record(("spawn", 9), ("despawn", 9), *between, ("spawn", 9), ("move", 9, 3, 3),
                              ("tick", 0), ("tick", 0.1))
            self.assertEqual([entry for entry in outline(log) if "spawn" in entry[1]],
                             [(0, "spawn"), (0, "despawn"), (0, "spawn")])

    def test_moving_an_absent_id_spawns_it_except_in_the_frame_that_despawned_it(self):
        log = self.record(("move", 1, 0, 0), ("tick", 0), ("despawn", 1), ("move", 1, 5, 5), ("tick", 0.1),
                          ("move", 1, 6, 6), ("tick", 0.2))
        self.assertEqual(samples(log), [(0, [[1, 0, 0, 0]]), (0.1, []), (0.2, [[1, 6, 6, 0]])])
        self.assertEqual([spawn["t"] for spawn in of_type(log, "spawn")], [0, 0.2])

    def test_a_respawn_never_slides_across_the_map(self):
        there, spawn, despawn = ("move", 1, 50, 0), ("spawn", 1), ("despawn", 1)
        for calls in [[spawn, there], [there, spawn], [despawn, spawn, there], [despawn, there, spawn]]:
            log = self.record(("move", 1, 0, 0), ("face", 1, 90), ("tick", 0), *calls, ("tick", 0.2))
            self.assertEqual(samples(log)[1:], [(0.1, [[1, 0, 0, 0, 90]]), (0.2, [[1, 50, 0, 0]])])
            self.assertEqual([spawn["pos"] for spawn in of_type(log, "spawn")], [[0, 0, 0], [50, 0, 0]])

    def test_the_order_of_a_first_frames_calls_does_not_matter(self):
        calls = [("spawn", 1, {"name": "A"}), ("move", 1, 2, 3), ("face", 1, 45), ("state", 1, "mood", "ok")]
        expected = self.record(*calls, ("tick", 0))
        self.assertEqual(self.record(*reversed(calls), ("tick", 0)), expected)
        self.assertEqual([record["type"] for record in expected], ["spawn", "state", "sample", "end"])

    def test_only_a_move_or_a_spawn_brings_an_absent_id_to_life(self):
        log = self.record(("face", 1, 5), ("state", 1, "mood", "dead"), ("despawn", 2),
                          ("tick", 0), ("tick", 0.1))
        self.assertEqual([record for record in log if record["type"] not in ("sample", "end")], [])

    def test_thousands_of_ids_come_and_go(self):
        dice, present, calls, expected = random.Random(5), {}, [], []
        for frame in range(150):
            for id in dice.sample(sorted(present), len(present) // 10):
                calls.append(("despawn", id))
                del present[id]
            for id in [dice.randrange(2 ** 32 - 1) for _ in range(30)] + sorted(present)[::3]:
                present[id] = dice.randrange(1000)
                calls.append(("move", id, present[id], 0))
            calls.append(("tick", frame / 10))
            expected.append(sorted([id, x, 0, 0] for id, x in present.items()))
        self.assertTrue([sorted(at) for _, at in samples(self.record(*calls))] == expected)


class Clocks(RecorderTest):
    def test_a_pause_leaves_the_file_readable_to_the_last_tick_and_no_gap_after(self):
        game = self.start_game()
        self.tell(game, ("open", self.file.name), ("move", 1, 0, 0), ("tick", 10), ("move", 1, 15, 0),
                  ("event", "Caught", 1, None), ("tick", 10.15), "pause")
        self.assertEqual(outline(whole_records(self.file))[-2:], [(0.15, "event"), (0.15, "sample")])
        self.assertEqual(self.trailback_json("query", self.file, "--at", 9)["entities"][0]["pos"], [15, 0, 0])
        self.tell(game, ("tick", 20), ("cut", "waited"), ("tick", 30), "resume", ("tick", 40),
                  ("move", 1, 30, 0), ("tick", 40.15), ("close", None))
        log = strict_json(self.file)["log"]
        self.assertEqual([(t, at[0][1]) for t, at in samples(log)],
                         [(0, 0), (0.1, 10), (0.15, 15), (0.2, 20), (0.3, 30)])
        self.assertEqual(of_type(log, "cut")[0]["t"], 0.15)

    def test_flush_leaves_every_tick_in_the_file(self):
        game = self.start_game()
        self.tell(game, ("open", self.file.name), ("march", 5, 60, 0), "flush")
        self.assertEqual(whole_records(self.file)[-1], {"t": 5, "type": "sample", "at": [[1, 35, -15, 0]]})

    def test_a_clock_that_steps_backward_continues_from_the_last_tick(self):
        log = self.record(("tick", 100), ("tick", 100.25), ("tick", -3), ("cut", "a"), ("tick", -2.85))
        self.assertEqual([t for t, _ in samples(log)], [0, 0.1, 0.2, 0.3, 0.4])
        self.assertEqual(of_type(log, "cut")[0]["t"], 0.4)

    def test_a_clock_that_leaps_by_years_is_taken_up_afresh(self):
        log = self.record(("tick", 0), ("tick", 0.1), ("tick", 1.9e9), ("tick", 1.9e9 + 0.1), code=CLOCK)
        self.assertEqual([t for t, _ in samples(log)], [0, 0.1, 0.2])

    def test_a_replay_ends_tidily_at_twenty_days(self):
        log = self.record(*[("tick", hour * 3600) for hour in range(500)], code=CLOCK)
        self.assertEqual(log[-1], {"t": 479 * 3600, "type": "end"})
        self.trailback("check", self.file)


class Mistakes(RecorderTest):
    def test_a_bad_value_is_dropped_and_reported_and_recording_goes_on(self):
        for bad in [math.nan, math.inf, -1e300]:
            log = self.record(("move", 1, 1, 1), ("tick", 0), ("move", 1, 2, bad), ("face", 1, bad),
                              ("teleport", 1, 0, 0, bad), ("camera_place", "a", bad, 0, 0, 0), ("tick", bad),
                              ("tick", 0.1), ("move", 1, 3, 3), ("tick", 0.2), "message", code=VALUE)
            self.assertEqual([(t, at[0][1:]) for t, at in samples(log)],
                             [(0, [1, 1, 0]), (0.1, [1, 1, 0]), (0.2, [3, 3, 0])])
            self.assertEqual(len(log), 5)
            self.assertRegex(self.printed[0], "^trailback_move: entity 1: a coordinate is not a number")

    def test_each_kind_of_mistake_is_reported(self):
        mistakes = [("move", None, 0, 0), ("spawn", None), ("spawn", 1, {"color": "red"}),
                    ("spawn", 1, {"kind": 9}), ("spawn", 1, {"radius": -1}), ("event", None, 1, 1),
                    ("event", "a", 1, 1, {"x": math.nan}), ("state", 1, None, "a"), ("camera", None),
                    ("event", "a", 1, 1, {"weapon": "b", "damage": math.inf}), ("camera", "a", {"fov": 400}),
                    ("state_number", 1, "a", math.nan)]
        for mistake in mistakes:
            with self.subTest(mistake):
                self.record(("move", 1, 0, 0), mistake, "message", code=VALUE)
                self.assertIn(f"trailback_{mistake[0]}: ", self.printed[0])
        for option, value in [("axes", "up"), ("interval", -1), ("interval", math.nan), ("decimals", 12)]:
            self.assertEqual(len(samples(self.record(("tick", 0), ("tick", 1), "message", code=VALUE,
                                                     **{option: value}))), 11)
            self.assertIn(option, self.printed[0])

    def test_calls_on_no_recorder_do_nothing(self):
        printed = self.play(*EVERY_CALL, "pause", "resume", "flush", "path", "message", ("close", None))
        self.assertEqual(printed, [str(MEMORY), "", "out of memory", str(MEMORY)])

    def test_calls_in_any_order_leave_a_sorted_valid_replay(self):
        dice, now, calls = random.Random(11), 0, []
        odd = [math.nan, math.inf, 1e9, -1e9, 2e9, 1e-320, 0]
        for _ in range(20000):
            id, x = dice.choice([0, 1, 2, 3, None]), dice.choice(odd + [dice.uniform(-99, 99)] * 30)
            now += dice.choice([0, 0, 0.0002, 0.0002, 0.016, 0.016, 0.016, -0.02] * 9 + [1.5])
            calls.append("pause" if dice.random() < 0.001 else dice.choice([
                ("tick", now), ("tick", now), ("spawn", id), ("move", id, x, 1), ("move", id, 1, x), "resume",
                ("despawn", id), ("teleport", id, x, x), ("face", id, x), ("state_number", id, "n", x),
                ("event", "e", id, id), ("camera_follow", "c", id), ("cut", "c")]))
        present, t = set(), 0
        for record in self.record(*calls, code=VALUE):
            self.assertGreaterEqual(record["t"], t)
            t = record["t"]
            if record["type"] == "spawn":
                present.add(record["id"])
            elif record["type"] in ("despawn", "teleport", "state"):
                self.assertIn(record["id"], present, record)
                present -= {record["id"]} if record["type"] == "despawn" else set()
            elif record["type"] == "sample":
                ids = [row[0] for row in record["at"]]
                self.assertEqual(sorted(ids), sorted(set(ids) & present), record)
        self.trailback("check", self.file)


class Paths(RecorderTest):
    def test_an_existing_file_is_replaced(self):
        self.file.write_text("x" * 10000)
        self.assertEqual(outline(self.record()), [(0, "sample"), (0, "end")])

    def test_a_path_may_be_in_any_script(self):
        self.file = self.folder / "Überfall 東京 Ограбление.json"
        self.assertEqual(len(samples(self.record(("march", 1, 60, 0), "path"))), 11)

    def test_a_folder_gets_a_new_dated_file_each_time(self):
        printed = self.play(*[("open", "replays/"), "path", ("close", None)] * 3)
        self.assertEqual(printed[1::2], [str(OK)] * 3)
        made = [f"replays/{path.name}" for path in self.folder.glob("replays/*")]
        self.assertCountEqual(printed[::2], made)
        self.assertEqual(len(set(printed[::2])), 3)
        self.assertRegex(printed[0], r"^replays/\d{4}-\d\d-\d\d_\d\d-\d\d-\d\d\.json$")

    def test_a_path_that_cannot_be_created_is_named_and_harms_nothing(self):
        for path in ["missing/match.json", "x" * 5000, None]:
            printed = self.play(("open", path), *EVERY_CALL, "pause", "flush", "path", "message",
                                ("close", None))
            self.assertEqual([printed[0], printed[1], printed[3]], [str(OPEN), "", str(OPEN)])
            self.assertIn(f'cannot create "{(path or "")[:20]}', printed[2])
