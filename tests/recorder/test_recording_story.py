"""Teams, scores, rounds, deaths and descriptions. `make windows-test` runs this module too."""

import json
import math

import jsonschema

from tests.support.program import ROOT
from tests.support.recording import NOBODY, STORY_RECORDS, VALUE, RecorderTest, of_type, whole_records

STORY_CALLS = [
    ("team", "red", {"label": "Röd", "color": "#FF0000"}), ("round", "First"),
    ("spawn", 1, {"icon": "shield", "max_health": 150, "fresh": 1}), ("spawn", 2, {"carried_by": 1}),
    ("camera", "tv", {"spectator": 1}), ("tick", 0),
    ("describe", 1, {"name": "Vex", "team": "red", "kind": 2, "color": "#00ff00", "radius": 0.5, "owner": 2,
                     "icon": "bolt", "max_health": 80}),
    ("describe", 2, {"name": "", "team": "", "color": "", "radius": -1, "owner": NOBODY, "icon": "",
                     "max_health": -1, "carried_by": NOBODY}),
    ("event", "Capture", None, None, {"icon": "flag", "caption": "At last"}),
    ("kill", 1, 2, "rail"), ("kill", None, 1, None), ("die", 2),
    ("score", "red", 1.5), ("stat", 1, "Captures", 2), ("camera", "tv", {"spectator": -1}),
    ("round_end", "red"), ("round", None), ("round_end", ""), ("winner", "red"),
]


def frames(*calls_of_each):
    """A second apart."""
    return [call for t, calls in enumerate(calls_of_each) for call in [*calls, ("tick", t)]]


def values(log, name, key):
    return [(record["t"], record.get(key)) for record in of_type(log, name)]


class Spelling(RecorderTest):
    def test_every_call_writes_its_record(self):
        self.assertEqual(self.record(*STORY_CALLS), STORY_RECORDS)
        schema = json.loads((ROOT / "formats/schemas/replay.schema.json").read_text())
        jsonschema.validate(self.document, schema)

    def test_with_no_recorder_they_do_nothing(self):
        self.assertEqual(self.play(*STORY_CALLS, "path"), [""])

    def test_the_last_winner_counts_and_null_withdraws_it(self):
        for last, end in [("blue", {"winner": "blue"}), (None, {})]:
            log = self.record(*frames([("winner", "red")], [("winner", last)], [("cut", "overwritten")]))
            self.assertEqual(log[-1], {"t": 2, "type": "end", **end})

    def test_text_is_repaired_and_shortened(self):
        text = b"\xff" + "東".encode() * 2000
        log = self.record(("team", text, {"label": text}), ("score", text, 1), ("stat", 1, text, 1),
                          ("round", text), ("round_end", text), ("winner", text), ("spawn", 1),
                          ("describe", 1, {"name": text, "icon": text}),
                          ("event", "E", 1, 1, {"icon": text, "caption": text}))
        texts = [value for record in log for value in record.values() if "東" in str(value)]
        self.assertEqual(texts, ["\ufffd" + "東" * 340] * 11)

    def test_a_crash_keeps_the_story_up_to_the_last_tick(self):
        self.play(("open", self.file.name, {"no_thread": 1}), *STORY_CALLS, ("tick", 0), "exit")
        self.assertEqual(whole_records(self.file), STORY_RECORDS[:-1])

    def test_calls_wait_during_a_pause(self):
        log = self.record(("tick", 0), ("tick", 1), "pause", ("score", "red", 1), ("tick", 50), "resume",
                          ("tick", 60))
        self.assertEqual(values(log, "score", "value"), [(1, 1)])


class Repeats(RecorderTest):
    def test_scores_and_teams_are_written_when_they_change(self):
        log = self.record(*frames(*[[("score", "red", red), ("score", "blue", 0),
                                     ("team", "red", {"label": f"Red {red}"})] for red in [0, 0, 1, 1, 0]]))
        self.assertEqual([(record["t"], record["team"], record["value"]) for record in of_type(log, "score")],
                         [(0, "red", 0), (0, "blue", 0), (2, "red", 1), (4, "red", 0)])
        self.assertEqual(values(log, "team", "label"), [(0, "Red 0"), (2, "Red 1"), (4, "Red 0")])

    def test_a_stat_needs_no_life_and_begins_none(self):
        log = self.record(*frames(*[[("stat", 1, "Laps", laps)] for laps in [0, 0, 1, 1]]))
        self.assertEqual(values(log, "score", "value"), [(0, 0), (2, 1)])
        self.assertEqual(of_type(log, "spawn"), [])

    def test_a_stat_is_written_again_for_whoever_may_have_taken_the_id(self):
        changes = [("spawn", 1, {"name": "Ann"}), ("describe", 1, {"icon": "flag"}), ("despawn", 1),
                   ("cut", None), ("spawn", 1, {"name": "Bo"}), ("describe", 1, {"team": "blue"})]
        log = self.record(*frames(*[[change, ("stat", 1, "Laps", 0)] for change in changes]))
        self.assertEqual(values(log, "score", "value"), [(0, 0), (4, 0), (5, 0)])

    def test_a_state_a_stat_and_a_score_of_one_name_are_apart(self):
        log = self.record(("spawn", 0), ("state_number", 0, "a", 1), ("stat", 0, "a", 1), ("score", "a", 1))
        self.assertEqual([len(of_type(log, name)) for name in ["state", "score"]], [1, 2])

    def test_a_hundred_stats_on_every_frame_are_each_written_once(self):
        frame = [("stat", id, name, 0) for id in range(25) for name in "abcd"]
        self.assertEqual(len(of_type(self.record(*frames(frame, frame, frame)), "score")), 100)

    def test_a_description_keeps_only_the_fields_that_changed_in_this_life(self):
        def held_by(carrier):
            return ("describe", 1, {"icon": "flag", "carried_by": carrier})

        log = self.record(*frames([("spawn", 1), held_by(0)], [held_by(0)], [held_by(NOBODY)],
                                  [held_by(NOBODY)], [held_by(0)], [("spawn", 1), held_by(0)]))
        self.assertEqual(of_type(log, "describe"), [{"type": "describe", "id": 1, **fields} for fields in [
            {"t": 0, "icon": "flag", "carried_by": 0}, {"t": 2, "carried_by": None},
            {"t": 4, "carried_by": 0}, {"t": 5, "icon": "flag", "carried_by": 0}]])


class Lives(RecorderTest):
    def test_the_absent_are_neither_described_nor_killed(self):
        change = {"icon": "flag"}
        log = self.record(*frames([("describe", 1, change), ("die", 1), ("die", 3), ("spawn", 2)],
                                  [("despawn", 2), ("describe", 2, change), ("describe", 2)], [("die", 2)]))
        self.assertEqual([record for record in log[:-1] if record["type"] != "sample"],
                         [{"t": 0, "type": "spawn", "id": 2}, {"t": 1, "type": "despawn", "id": 2}])

    def test_a_death_counts_before_or_after_the_frames_despawn(self):
        for order in [["die", "despawn"], ["despawn", "die"], ["die", "die"]]:
            log = self.record(*frames([("crowd", 2)], [(order[0], 1), ("despawn", 0), (order[1], 1)]))
            self.assertEqual([(record["id"], record.get("died")) for record in of_type(log, "despawn")],
                             [(1, True), (0, None)])

    def test_a_life_of_one_frame_can_end_in_death(self):
        self.assertEqual(values(self.record(*frames([("spawn", 1), ("die", 1)], [])), "despawn", "died"),
                         [(0.001, True)])


class Mistakes(RecorderTest):
    def test_each_is_named_and_left_out_and_the_recording_goes_on(self):
        expected = self.record(("spawn", 1), ("tick", 0))
        for call in [("score", None, 1), ("score", "", 1), ("score", "red", math.nan),
                     ("stat", 1, None, 1), ("stat", 1, "a", math.inf), ("stat", None, "a", 1),
                     ("team", None), ("team", ""), ("kill", 1, None, "fall"),
                     ("describe", None, {"icon": "flag"}), ("describe", 1, {"carried_by": 1}),
                     ("describe", 1, {"radius": math.nan}), ("describe", 1, {"max_health": -math.inf}),
                     ("describe", 1, {"max_health": 2e9}), ("describe", 1, {"kind": 9}),
                     ("describe", 1, {"color": "red"})]:
            with self.subTest(call):
                self.assertEqual(self.record(("spawn", 1), call, ("tick", 0), "message", code=VALUE),
                                 expected)
                self.assertRegex(self.printed[0], f"^trailback_{call[0]}: ")

    def test_the_valid_fields_beside_one_are_kept(self):
        log = self.record(("team", "red", {"label": "Red", "color": "red"}),
                          ("spawn", 1, {"icon": "flag", "max_health": -1}),
                          ("describe", 1, {"name": "Vex", "radius": math.nan}), code=VALUE)
        self.assertEqual(log[:3], [{"t": 0, "type": "team", "name": "red", "label": "Red"},
                                   {"t": 0, "type": "spawn", "id": 1, "icon": "flag"},
                                   {"t": 0, "type": "describe", "id": 1, "name": "Vex"}])
