"""info, query and check, as a person or a script uses them."""

import gzip
import json
import os

from tests.support.program import TRAILBACK, ProgramTest, posix_only, replay_text

RECORDS = [
    {"t": 0, "type": "camera", "id": "lobby", "pos": [4, 3]},
    {"t": 0, "type": "spawn", "id": 7, "name": "Zoë 守卫", "team": "thieves", "pos": [2, 3]},
    {"t": 0, "type": "sample", "at": [[7, 2, 3, 0, 350], [2, 20, 11]]},
    {"t": 0.5, "type": "state", "id": 7, "name": "health", "value": 80},
    {"t": 0.5, "type": "cut", "camera": "lobby"},
    {"t": 1, "type": "sample", "at": [[7, 3, 3.2, 1, 30], [2, 19, 11]]},
    {"t": 1.5, "type": "event", "name": "Caught", "subject": 2, "object": 7},
    {"t": 2, "type": "spawn", "id": 9, "kind": "npc"},
    {"t": 84.2, "type": "end", "result": "Caught"},
]
MATCH = replay_text(RECORDS, title="Night", interval=1, tags={"build": "12"})
HOSTILE = "\x1b[2J\r\x07\x9b\u202e\n"


class Info(ProgramTest):
    def test_json_counts_what_is_in_the_file(self):
        info = self.trailback_json("info", self.write("a.json", MATCH), "--json")
        expected = {"title": "Night", "duration": 84.2, "interval": 1, "axes": "xy", "entities": 3,
                    "samples": 4,
                    "cuts": 1, "events": 1, "complete": True, "result": "Caught", "tags": {"build": "12"},
                    "teams": {"thieves": 1}, "event_names": {"Caught": 1}, "bounds": [2, 3, 20, 11],
                    "map": None}
        self.assertEqual({key: info[key] for key in expected}, expected)

    def test_the_table_is_for_people(self):
        shown = self.trailback("info", self.write("a.json", MATCH)).stdout
        for row in ["Title +Night", r"Duration +1:24\.2", r"Entities +3 \(thieves: 1\)", "Tags +build=12"]:
            self.assertRegex(shown, row)

    def test_an_empty_replay_takes_the_defaults(self):
        info = self.trailback_json("info", self.write("empty.json", replay_text([])), "--json")
        self.assertEqual([info[key] for key in ["title", "duration", "interval", "entities", "complete"]],
                         ["empty.json", 0, 0.1, 0, True])

    def test_axes_come_from_the_option_then_the_replay_then_the_map(self):
        self.write("m.json", '{"format":"trailback-map","version":1,"axes":"x-z"}')
        for header, options, axes in [({}, [], "x-z"), ({"axes": "x-y"}, [], "x-y"),
                                      ({"axes": "x-y"}, ["--axes", "unity"], "xz")]:
            self.write("a.json", replay_text([], map="m.json", **header))
            self.assertEqual(self.trailback_json("info", "a.json", "--json", *options)["axes"], axes)

    def test_a_file_reads_the_same_however_it_was_saved(self):
        expected = self.trailback("info", self.write("a.json", MATCH), "--json").stdout
        indented = json.dumps(json.loads(MATCH), indent="\t", sort_keys=True)
        forms = [MATCH.replace("\n", "\r\n").encode(), MATCH.replace("\n", "").encode(), indented.encode()]
        forms += [MATCH.encode(encoding) for encoding in ["utf-8-sig", "utf-16", "utf-16-be", "utf-16-le"]]
        for form in forms + [gzip.compress(MATCH.encode("utf-16"))]:
            done = self.trailback("info", "-", "--json", input=form, text=False)
            self.assertEqual((done.stdout.decode(), done.stderr), (expected, b""))

    def test_a_cut_file_plays_with_a_warning(self):
        done = self.trailback("info", self.write("a.json", MATCH[:MATCH.index("Caught")]).name, "--json")
        self.assertRegex(done.stderr, r"^trailback: a\.json:8: the replay is cut off")
        self.assertEqual([json.loads(done.stdout)[key] for key in ["duration", "complete"]], [1, False])

    def test_what_cannot_be_read_fails_with_its_name_and_cause(self):
        self.write("new.json", '{"format":"trailback","version":2,"log":[]}')
        self.write("m.json", '{"format":"trailback-map","version":1}')
        for name, cause in [("absent.json", "No such file"), (".", "a folder"),
                            ("new.json", ":1: it is version 2"),
                            ("m.json", "this is a map")]:
            done = self.trailback("info", name, status=1)
            self.assertRegex(done.stderr, f"^trailback: {name}.*{cause}")
            self.assertEqual(done.stdout, "")

    def test_a_map_that_is_a_pipe_or_device_is_never_opened(self):
        os.mkfifo(self.folder / "pipe.json")
        for path in ["pipe.json", "/dev/zero"]:
            done = self.trailback("info", self.write("a.json", replay_text([], map=path)), timeout=20)
            self.assertIn("not a regular file", done.stderr)

    def test_a_failed_write_is_a_failure(self):
        self.write("a.json", MATCH)
        for command in ["info a.json", "query a.json --at 1", "check a.json", "convert a.json -o -"]:
            self.run_program("sh", "-c", f'"$0" {command} >/dev/full', TRAILBACK, status=1)

    @posix_only
    def test_no_text_of_a_file_can_steer_the_terminal(self):
        records = [{"t": 0, "type": "spawn", "id": 1, "name": HOSTILE, "team": HOSTILE},
                   {"t": 0, "type": "event", "name": HOSTILE, "data": {HOSTILE: []}},
                   {"t": 0, "type": "state", "id": 1, "name": HOSTILE, "value": HOSTILE},
                   {"t": 0, "type": "sample", "at": [[1, 0, 0]], "more": "\x9b\u202e"},
                   {"t": 0, "type": "cut", "camera": HOSTILE}, {"t": 0, "type": "end", "result": HOSTILE}]
        header = {key: HOSTILE for key in ["title", "id", "started", "unit", "map"]}
        path = self.write(HOSTILE + ".json", replay_text(records, tags={HOSTILE: HOSTILE}, **header))
        self.write(HOSTILE + "good.json", MATCH)
        for command in [["info"], ["info", "--json"], ["query", "--at=0"], ["check", HOSTILE + "good.json"],
                        ["convert", "-o", "-"]]:
            done = self.trailback(*command, path, status=None, text=False)
            self.assertTrue(done.stdout)
            self.assertNotRegex((done.stdout + done.stderr).decode(), "[\x00-\x09\x0b-\x1f\x7f-\x9f\u202e]")


class Query(ProgramTest):
    def query(self, at):
        return self.trailback_json("query", self.write("a.json", MATCH), f"--at={at}")

    def test_it_lists_the_present_by_id_between_samples(self):
        whole = {"t": 0.75, "camera": "lobby", "round": None, "score": {}, "shapes": []}
        self.assertEqual(self.query(0.75), {**whole, "entities": [
            {"id": 2, "name": None, "team": None, "kind": "player", "pos": [19.25, 11, 0], "heading": None,
             "states": {}},
            {"id": 7, "name": "Zoë 守卫", "team": "thieves", "kind": "player", "pos": [2.75, 3.15, 0.75],
             "heading": 20, "states": {"health": 80}}]})

    def test_a_time_is_clamped_and_may_be_written_as_a_clock(self):
        self.assertEqual([self.query(at)["t"] for at in ["-5", "1:04.5", "9999"]], [0, 64.5, 84.2])
        self.assertIsNone(self.query(0.499)["camera"])
        self.assertIsNone(self.query(2)["entities"][2]["pos"])

    def test_it_needs_a_time(self):
        self.assertIn("--at", self.trailback("query", self.write("a.json", MATCH), status=2).stderr)


class Check(ProgramTest):
    def test_good_files_of_every_kind_pass(self):
        self.write("a.json", replay_text(RECORDS + [{"t": 1, "type": "from a later version"}], extra=1))
        self.write("level", '{"format":"trailback-map","version":1}')
        self.write("n.json", '{"format":"trailback-notes","version":1,"notes":[]}')
        self.write("t.csv", "time,id,x,y\n0,1,2,3\n")
        done = self.trailback("check", "a.json", "level", "n.json", "t.csv")
        self.assertEqual(done.stdout, "a.json: ok\nlevel: ok\nn.json: ok\nt.csv: ok\n")

    def test_every_departure_is_listed_by_line(self):
        wrong = [{"t": 1, "type": "spawn", "id": -1}, {"t": 1, "type": "spawn", "id": 1, "color": "red"}] * 15
        self.write("a.json", replay_text(wrong + RECORDS[:1]).replace("\n]}", ",\n]}"))
        done = self.trailback("check", "a.json", status=1)
        self.assertEqual([int(line.split(":")[1]) for line in done.stdout.splitlines()], list(range(2, 33)))
        self.assertEqual(done.stderr, "trailback: a.json: 31 departures from the format\n")

    def test_one_bad_file_fails_the_run_and_the_rest_are_still_checked(self):
        self.write("m.json", '{"format":"trailback-map","version":1,\n"walls":3}')
        self.write("n.json", '{"format":"trailback-notes","version":1,"notes":[\n\n{"t":1}]}')
        self.write("lost.json", replay_text([], map="absent.json"))
        self.write("a.json", MATCH)
        done = self.trailback("check", "m.json", "n.json", "lost.json", "a.json", status=1)
        self.assertRegex(done.stderr, r"(?s)m\.json:2: .*n\.json:3: .*lost\.json: 1 departure ")
        self.assertRegex(done.stdout, r"(?s)absent\.json.*a\.json: ok")
