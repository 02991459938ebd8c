"""Endless or crowded input is refused at a stated limit, and what fits can be cut out of it."""

import gzip
import json

from tests.support.program import TRAILBACK, ProgramTest, plain_build_only, replay_text

HEAD = b'{"format":"trailback","version":1,"log":[\n'


class Streams(ProgramTest):
    def piped(self, producer, most_bytes, status=1):
        """The cap on file size fails a reader that would copy without end."""
        script = f"ulimit -f {most_bytes // 1024}; {producer} | '{TRAILBACK}' info - --json"
        return self.run_program("bash", "-c", script, status=status)

    def test_what_is_plainly_no_log_is_refused_at_once(self):
        for producer in ("yes", "yes | gzip -1", "cat /dev/zero", "cat /dev/urandom"):
            self.assertIn("neither a replay nor a log", self.piped(producer, 4096).stderr)

    @plain_build_only
    def test_an_endless_log_is_refused_at_the_limit(self):
        self.assertIn("limit of 2 GiB on a pipe", self.piped("yes 1,2,3,4", (2 << 30) + 4096).stderr)

    def test_a_long_log_comes_through_a_pipe_however_it_was_saved(self):
        text = "t,id,x,y\n" + "".join(f"{t},1,{t * 7919 % 1009},{t % 13}\n" for t in range(90000))
        for saved in (text.encode(), text.encode("utf-16"), gzip.compress(text.encode(), 0)):
            self.assertGreater(len(saved), 1 << 20)
            self.write("log", saved)
            self.assertEqual(json.loads(self.piped("cat log", 1 << 26, status=0).stdout)["samples"], 90000)


class Damage(ProgramTest):
    def damaged(self, line, count):
        last = b'{"t":9,"type":"sample","at":[[1,0,0]]}\n]}'
        self.write("m.json.gz", gzip.compress(HEAD + line * count + last, 1))

    def test_reading_stops_at_the_limit_on_damaged_records(self):
        for line in (b'{"t":1},\n', b'{"t":\n', b"{x\n", b",,"):
            self.damaged(line, 200000)
            done = self.trailback("info", "m.json.gz", status=1)
            self.assertIn("limit of 100000 damaged records", done.stderr)

    def test_a_replay_at_the_limit_still_plays(self):
        self.damaged(b'{"t":1},\n', 100000)
        self.assertEqual(self.trailback_json("info", "m.json.gz", "--json")["duration"], 9)


class Crowd(ProgramTest):
    @plain_build_only
    def test_any_part_that_fits_is_cut_from_a_match_with_too_many_entities(self):
        bullets = range(10, 1100010)
        start = replay_text([{"t": 0, "type": "spawn", "id": 1, "name": "Vex"}]).removesuffix("\n]}\n")
        with self.write("m.json", start).open("a") as out:
            for second in range(110):
                batch = bullets[second * 10000:][:10000]
                rows = ",".join(f"[{i},0,0]" for i in batch)
                out.write(f',\n{{"t":{second},"type":"sample","at":[[1,{second},0],{rows}]}}')
                out.writelines(f',\n{{"t":{second}.5,"type":"despawn","id":{i}}}' for i in batch)
            out.write("\n]}\n")
        self.assertIn("convert --from", self.trailback("info", "m.json", status=1).stderr)
        self.trailback("convert", "m.json", "--from", 107.25, "--to", 108.25, "-o", "clip.json")
        self.assertEqual(self.trailback_json("info", "clip.json", "--json")["entities"], 20001)
        vex = self.trailback_json("query", "clip.json", "--at", 1)["entities"][0]
        self.assertEqual((vex["name"], vex["pos"]), ("Vex", [108.25, 0, 0]))
