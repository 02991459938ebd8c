"""Past a limit comes a quick refusal that names it, in little memory; at the limit, the file is read."""

import gzip
import json
import resource

from tests.support.program import SANITIZED, ProgramTest, plain_build_only, replay_text

HEAD = b'{"format":"trailback","version":1,"log":[\n'
MIB = 1 << 20


def repeated_gzip(start, filler, mebibytes):
    """A small file that inflates to `start` and then that many MiB of `filler`."""
    return gzip.compress(start) + gzip.compress(filler * (MIB // len(filler))) * mebibytes


def sample(t, ids):
    return b'{"t":%d,"type":"sample","at":[%s]},\n' % (t, b",".join(b"[%d,0,0]" % id for id in ids))


def nested(levels):
    return json.loads("[" * levels + "]" * levels)


class LimitTest(ProgramTest):
    def run_confined(self, command, content, *options, status, megabytes=768):
        def confine():
            resource.setrlimit(resource.RLIMIT_CPU, (60, 60))
            if not SANITIZED:
                resource.setrlimit(resource.RLIMIT_AS, (megabytes * MIB, megabytes * MIB))

        return self.trailback(command, self.write("a.json", content).name, *options, status=status,
                              preexec_fn=confine)

    def assert_refused(self, content, message, *options, **confinement):
        self.assertRegex(self.run_confined("info", content, *options, status=1, **confinement).stderr,
                         message)

    def read(self, content, *options):
        return json.loads(self.run_confined("info", content, "--json", *options, status=0).stdout)


class Limits(LimitTest):
    def test_a_record_at_each_limit_is_read_and_one_past_it_is_refused(self):
        for good, bad, message in [
            ({"t": 20 * 86400}, {"t": 20 * 86400 + 0.001}, "limit of 20 days"),
            ({"t": 1}, {"t": 1.7e12}, "limit of 20 days"),
            ({"pos": [1e9, -1e9]}, {"pos": [0, -1.000001e9]}, "limit of 1e9"),
            ({"type": "sample", "at": [[1, 1e9, 0]]}, {"type": "sample", "at": [[1, 1000000001, 0]]},
             "limit of 1e9"),
            ({"name": "é" * 512}, {"name": "é" * 512 + "x"}, "limit of 1024 bytes"),
            ({"extra": nested(61)}, {"extra": nested(62)}, "limit of 64 levels"),
        ]:
            spawn = {"t": 0, "type": "spawn", "id": 1}
            self.assertEqual(self.read(replay_text([{**spawn, **good}]))["entities"], 1)
            self.assert_refused(replay_text([spawn, {**spawn, **bad}]), r"a\.json:3: .*" + message)

    def test_an_infinite_coordinate_is_refused(self):
        self.assert_refused(HEAD + b'{"t":0,"type":"sample","at":[[1,1e999,0]]}]}', "limit of 1e9")

    def test_the_limit_on_samples_holds_for_unsorted_files_too(self):
        for times in [(0, 1, 2), (1, 0, 2)]:
            content = HEAD + b"".join(sample(t, range(10)) for t in times) + b"]}"
            self.assertEqual(self.read(content, "--max-samples", "30")["samples"], 30)
            self.assert_refused(content, r":4: .*limit of 29 samples.*--max-samples", "--max-samples", "29")

    def test_a_record_may_fill_sixteen_mebibytes(self):
        start = b'{"t":0,"type":"event","name":"a","more":"'
        record = start + b"x" * (16 * MIB - len(start) - 2)
        self.assertEqual(self.read(HEAD + record + b'"}]}')["events"], 1)
        self.assert_refused(HEAD + record + b'x"}]}', ":2: .*limit of 16 MiB")


@plain_build_only
class LargeFiles(LimitTest):
    def test_a_million_entities_are_read_and_one_more_is_refused(self):
        content = HEAD + b"".join(sample(0, range(first, first + 10000)) for first in range(0, 1000000,
                                                                                            10000))
        self.assertEqual(self.read(content + b"]}")["entities"], 1000000)
        self.assert_refused(content + sample(1, [1000000]), "limit of 1000000 entities")

    def test_excess_that_hides_in_gzip_is_refused_before_it_is_all_inflated(self):
        for start, filler, message in [
            (HEAD + b'{"t":0,"type":"event","name":"', b"x", "limit of 16 MiB"),
            (HEAD + b'{"t":0,"type":"sample","at":[', b"[1,0,0],", "limit of 16 MiB"),
            (HEAD, b"[", "limit of 64 levels"),
            (b'{"format":"trailback","title":"', b"x", "limit of 16 MiB"),
        ]:
            self.assert_refused(repeated_gzip(start, filler, 8192), message)
        self.assert_refused(repeated_gzip(HEAD, sample(0, range(9)), 8192), "1000000 samples",
                            "--max-samples=1e6")

    def test_notes_that_hide_in_gzip_are_refused(self):
        content = repeated_gzip(b'{"format":"trailback-notes","version":1,"notes":[', b" ", 8192)
        self.assertIn("limit of 256 MiB", self.run_confined("check", content, status=1).stderr)

    def test_running_out_of_memory_is_a_message(self):
        self.assert_refused(repeated_gzip(HEAD, sample(0, range(9)), 8192), "out of memory", megabytes=256)

    def test_shapes_that_would_take_quadratic_time_finish(self):
        count = 100000
        event = b'{"t":%d,"type":"event","name":"e%d"}'
        keys = b",".join(b'"k%d":0' % i for i in range(count))
        for log, events in [
            (b",".join(event % (count - i, i) for i in range(count)), count),
            (b'{"t":0,"type":"sample","at":[\n' * (count // 10) + event % (0, 0), 1),
            (b'{"t":0,' * count + b"\n" + event % (0, 0), 1),
            (b'{"t":0,"type":"event","name":"a","data":{%s},%s}' % (keys, keys), 1),
            (b",\n".join(b'{"t":0,"type":"state","id":1,"name":"s%d","value":1}' % i for i in range(count)),
             0),
        ]:
            self.assertEqual(self.read(HEAD + log + b"\n]}")["events"], events)
