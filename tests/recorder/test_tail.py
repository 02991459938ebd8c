"""keep_seconds and trailback_save."""

import json
import os
import random
import resource
import unittest

import jsonschema

from tests.support.program import ROOT
from tests.support.recording import (GAME_WITHOUT_THREADS, NOBODY, OK, OPEN, VALUE, WRITE, RecorderTest,
                                     of_type,
                                     strict_json)

TEAMS = ["red", "blue", "green"]
STARTED = "2031-12-31T23:59:50.000Z"


def random_shape(dice):
    points = [dice.uniform(-20, 20) for _ in range(3 * dice.choice([0, 1, 1, 1, 3]))]
    info = {"radius": dice.uniform(1, 9), "over": dice.choice([0, 0.5, 4, 30]), "progress": dice.random(),
            "seconds": dice.choice([0, 0, 2, 9])}
    if dice.random() < 0.3:
        return ("shape", None, [1, 2, 3], {"radius": 2, "seconds": dice.uniform(0.1, 9)})
    return ("shape", dice.choice(["zone", "ring"]), points, info)


def random_call(dice, has_scores):
    who, other, team = dice.randrange(8), dice.randrange(8, 10), dice.choice(TEAMS)
    camera = dice.choice(["hall", "roof"])
    about = {"name": f"N{dice.randrange(9)}", "team": team, "kind": dice.randint(1, 4), "icon": "flag"}
    some = {key: value for key, value in about.items() if dice.random() < 0.4}
    return dice.choice([
        ("spawn", who, some), ("spawn", who, {**some, "fresh": 1}), ("despawn", who), ("die", who),
        ("describe", who, some), ("describe", who, {"name": "", "carried_by": NOBODY}),
        ("describe", who, {"carried_by": other}), ("teleport", who, dice.uniform(-20, 20), 0, 0),
        ("state", who, "action", dice.choice(["run", "hide"])),
        ("state_number", who, "health", dice.randrange(99)),
        ("kill", who, dice.randrange(8), "rail"), ("stat", who, "Captures", dice.randrange(9)),
        ("score", team, dice.randrange(9)) if has_scores else ("round_end", team),
        ("round", dice.choice([None, "Final"])), ("round_end", dice.choice([None, team])),
        ("team", team, {"label": team.upper()}), ("camera_follow", camera, who),
        ("camera_place", camera, 1, 2, 0, dice.randrange(360)), ("cut", dice.choice([None, camera])),
        random_shape(dice), random_shape(dice), ("volley", 100 + dice.randrange(5), 1, 1)])


def random_frames(seed, seconds):
    """Each frame's time and calls. Frames are uneven, and now and then a hitch."""
    dice = random.Random(seed)
    now = 0.0
    while now < seconds:
        calls = [random_call(dice, seed % 2 == 0) for _ in range(dice.choice([0, 0, 1, 3]))]
        for who in dice.sample(range(10), 2):
            calls.append(("move", who, dice.uniform(-20, 20), dice.uniform(-20, 20), dice.random()))
            calls += [("face", who, dice.uniform(0, 360))] * (who % 2)
        dice.shuffle(calls)
        yield round(now, 3), [*calls, ("tick", round(now, 3))]
        now += dice.choice([0, 1.7]) if dice.random() < 0.02 else dice.uniform(0.01, 0.15)


def walk(start, stop):
    """One walker, for whole seconds."""
    return [call for t in range(start, stop + 1) for call in [("move", 1, t, 0, 0), ("tick", t)]]


class TailTest(RecorderTest):
    def saved(self, *calls, **options):
        printed = self.play(("open", None, {"keep_seconds": 4, **options}), *calls, ("save", "tail.json"),
                            "close")
        self.assertEqual(printed[-2:], ["0", "0"])
        self.trailback("check", "tail.json")
        return strict_json(self.folder / "tail.json")

    def query(self, name, t):
        return json.loads(self.trailback("query", name, "--at", f"{t:.3f}").stdout)


class AgainstTheWhole(TailTest):
    def assert_alike(self, tail, whole, where):
        """Numbers may differ by the rounding of a place that the tail opens with."""
        if isinstance(whole, dict):
            self.assertEqual(sorted(tail), sorted(whole), where)
            for key in whole:
                self.assert_alike(tail[key], whole[key], f"{where} {key}")
        elif isinstance(whole, list):
            self.assertEqual(len(tail), len(whole), f"{where}: {tail} is not {whole}")
            for index, pair in enumerate(zip(tail, whole)):
                self.assert_alike(*pair, f"{where} {index}")
        elif isinstance(whole, float):
            self.assertAlmostEqual(tail, whole, delta=0.002, msg=where)
        else:
            self.assertEqual(tail, whole, where)

    def standing(self, name, t):
        answer = self.query(name, t)
        del answer["t"]
        # A tail cannot know of a team that will score only after it was saved.
        answer["score"] = {team: value for team, value in (answer["score"] or {}).items() if value != 0}
        answer["shapes"].sort(key=lambda shape: (shape.get("id") or "", shape["points"]))
        return answer

    def test_a_saved_tail_answers_query_as_the_whole_recording_does(self):
        for seed in range(int(os.environ.get("TRAILBACK_SEEDS", 8))):
            dice = random.Random(seed)
            keep = dice.choice([2, 3.25, 6])
            frames = list(random_frames(seed, 40))
            saves = {index: frames[index][0] for index in dice.sample(range(len(frames) // 3, len(frames)),
                                                                      2)}
            # A round that only a later round_end implies is one more thing that a tail cannot know of.
            calls = [call for index, (_, calls) in enumerate(frames)
                     for call in calls + [("save", f"{index}.json"), ("round", None)] * (index in saves)]
            options = {"interval": dice.choice([0.1, 0.25]), "id": "x", "started": ""}
            undisturbed = self.record(*[call for call in calls if call[0] != "save"], **options)
            self.assertEqual(self.record(*calls, keep_seconds=keep, **options), undisturbed)
            for index, now in saves.items():
                tail = strict_json(self.folder / f"{index}.json")
                start, length = tail["tail_from"], tail["log"][-1]["t"]
                self.assertAlmostEqual(start + length, now, delta=0.0011)
                self.assertTrue(keep <= length <= 1.5 * keep + 0.001, length)
                self.trailback("check", f"{index}.json")
                # Past its last whole sample a tail has the true last frame, which the whole passes over.
                last = max((record["t"] for record in of_type(undisturbed, "sample") if record["t"] < now))
                for t in [0, 0.03, *(round(dice.uniform(0, max(last - start, 0)), 3) for _ in range(3))]:
                    if start + t <= last:
                        self.assert_alike(self.standing(f"{index}.json", t),
                                          self.standing("match.json", start + t),
                                          f"seed {seed} at {start}+{t}:")


class Contents(TailTest):
    def test_the_header_says_where_it_began_and_a_trim_moves_that_on(self):
        tail = self.saved(*walk(0, 20), started=STARTED, title="Duel", build="12", map="football", interval=1)
        jsonschema.validate(tail, json.loads((ROOT / "formats/schemas/replay.schema.json").read_text()))
        log = tail.pop("log")
        self.assertEqual(tail, {"format": "trailback", "version": 1, "title": "Duel", "interval": 1,
                                "started": "2032-01-01T00:00:05.000Z", "tail_from": 15, "map": "football",
                                "tags": {"build": "12"}})
        self.assertEqual([log[0], log[-1]],
                         [{"t": 0, "type": "spawn", "id": 1, "kind": "player", "pos": [15, 0, 0]},
                          {"t": 5, "type": "end"}])
        self.trailback("convert", "tail.json", "--from", 2, "-o", "clip.json")
        self.assertEqual(strict_json(self.folder / "clip.json")["tail_from"], 17)

    def test_a_game_shorter_than_the_tail_is_saved_whole(self):
        calls = [("event", "Start", 1, None), *walk(0, 3)]
        self.assertEqual(self.saved(*calls)["log"], self.record(*calls))

    def test_samples_further_apart_than_the_tail_is_long_still_place_everyone(self):
        tail = self.saved(*walk(0, 59), interval=30)
        self.assertEqual(tail["log"][-1]["t"], 4.001)
        self.assertEqual(self.query("tail.json", 1.001)["entities"][0]["pos"], [56, 0, 0])

    def test_the_level_stays_and_is_there_once(self):
        level = [("wall", [0, 0, 0, 4, 0, 0]), ("mesh", [0, -9, 0, 40, 0, 0, 0, 9, 0], [0, 1, 2])]
        log = self.saved(*level, *walk(0, 18), *level, ("area", "Yard", [0, 0, 0, 4, 0, 0, 4, 3, 0]),
                         *walk(19, 20))
        self.assertEqual([(record["t"], *sorted(set(record) - {"t", "type"}))
                          for record in of_type(log["log"], "level")],
                         [(0, "walls"), (0, "mesh"), (0, "areas")])

    def test_a_score_from_hundreds_of_rounds_stays_right(self):
        self.saved(*[call for t in range(700) for call in [("round", None), ("round_end", TEAMS[t % 7 // 5]),
                                                           ("tick", t)]], ("round", None), *walk(700, 710))
        answer = self.query("tail.json", 0)
        self.assertEqual([answer["round"], answer["score"]], ["Round 701", {"red": 500, "blue": 200}])

    def test_who_has_left_keeps_a_name_and_figures_through_a_hail_of_bullets(self):
        hail = [call for t in range(2, 20) for call in [("volley", 1000 * t, 400, 1), ("tick", t)]]
        self.saved(("spawn", 2, {"name": "Vex"}), ("spawn", 3, {"name": "Ash"}),
                   ("spawn", 4, {"name": "Kit"}),
                   ("stat", 2, "Captures", 3), ("tick", 0), ("despawn", 2), ("despawn", 3), ("despawn", 4),
                   ("tick", 1), *hail, *walk(20, 29), ("kill", 3, 1, "mine"), ("move", 4, 0, 0, 0),
                   *walk(30, 31))
        rows = json.loads(self.trailback("report", "tail.json", "--json").stdout)["entities"]
        self.assertEqual({row["name"]: (row["kills"], row["stats"]) for row in rows if row["id"] != 1},
                         {"Vex": (0, {"Captures": 3}), "Ash": (1, {}), "Kit": (0, {})})

    def test_whoever_is_hurt_at_the_start_keeps_a_full_health_to_compare(self):
        log = self.saved(("state_number", 1, "health", 80), *walk(0, 1), ("state_number", 1, "health", 5),
                         *walk(2, 20))["log"]
        self.assertEqual([log[0]["max_health"], log[1]["value"]], [80, 5])

    def test_with_no_file_it_outlasts_the_twenty_days_of_a_replay(self):
        days = [("tick", day * 86400) for day in range(1, 50)]
        tail = self.saved(*walk(0, 1), *days, *walk(50 * 86400, 50 * 86400 + 9), interval=1)
        self.assertEqual(tail["tail_from"], 50 * 86400 + 4)


class Saving(TailTest):
    def files(self):
        return sorted(str(path.relative_to(self.folder)) for path in self.folder.rglob("*") if path.is_file())

    def test_nothing_is_written_until_a_save_and_a_folder_gets_dated_files(self):
        self.assertEqual(self.play(("open", None, {"keep_seconds": 4}), *walk(0, 9), "pause", "close"), ["0"])
        self.assertEqual(self.files(), [])
        printed = self.play(("open", None, {"keep_seconds": 4}), *walk(0, 9),
                            *[("save", "bugs/"), "path"] * 2, "close")
        self.assertEqual(self.files(), sorted(printed[1::2]))

    def test_a_failed_save_says_why_and_loses_nothing(self):
        for path, code, why in [("no/such.json", OPEN, "no/such.json"), (None, VALUE, "NULL"),
                                ("./match.json", VALUE, "being recorded")]:
            self.record(*walk(0, 9), ("save", path), "message", "error", *walk(10, 11), ("save", "tail.json"),
                        "message", keep_seconds=4)
            self.assertIn(why, self.printed.pop(1))
            self.assertEqual(self.printed, [str(code), "0", "0", "", "0"])
            self.assertEqual(self.files(), ["match.json", "tail.json"])

    @unittest.skipUnless(os.name == "posix", "needs a limit on the size of files")
    def test_a_full_disk_leaves_the_earlier_save_and_no_litter(self):
        def limit():
            resource.setrlimit(resource.RLIMIT_FSIZE, (2000, 2000))

        printed = self.play(("open", None, {"keep_seconds": 40}), *walk(0, 1), ("save", "tail.json"),
                            *walk(2, 50),
                            ("save", "tail.json"), ("save", "bugs/"), "close", preexec_fn=limit)
        self.assertEqual(printed, [str(code) for code in (OK, WRITE, WRITE, OK)])
        self.assertEqual(self.files(), ["tail.json"])
        self.assertEqual(strict_json(self.folder / "tail.json")["log"][-1], {"t": 1, "type": "end"})

    def test_a_link_is_written_through(self):
        (self.folder / "tail.json").symlink_to("real.json")
        self.assertEqual(self.saved(*walk(0, 9)), strict_json(self.folder / "real.json"))

    def test_it_needs_keep_seconds(self):
        self.record(*walk(0, 1), ("save", "tail.json"), "message")
        self.assertEqual(self.printed[0], str(VALUE))
        self.assertIn("keep_seconds", self.printed[1])
        for wrong in (-1, float("nan"), 1e6):
            self.record(*walk(0, 1), keep_seconds=wrong, code=VALUE)
        self.assertEqual(self.files(), ["match.json"])


class SavingWithoutThreads(Saving):
    game = GAME_WITHOUT_THREADS
