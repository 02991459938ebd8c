"""A recorder reports exactly those recordings that have too many ids to open."""

from tests.support.godot import GodotTest, on_godot_4
from tests.support.program import plain_build_only
from tests.support.recording import LIMIT, OK, RecorderTest, of_type, strict_json

RESCUE = r"limit of 1000000 different ids.*trailback convert --from/--to"


def a_million_ids(step):
    calls = []
    for second in range(100):
        calls += [("volley", second * 10000 * step, 10000, step), ("tick", second)]
    return calls


@plain_build_only
class Library(RecorderTest):
    def test_exactly_a_million_open_however_often_they_are_reused(self):
        # Neither a mention nor a state without a life makes an entity.
        others = [("event", "Hit", 3e9, 3e9 + 1), ("state", 3e9 + 2, "mood", "calm"), ("face", 3e9 + 3, 90)]
        printed = self.play(("open", "match.json"), *a_million_ids(1), ("volley", 0, 50000, 7), *others,
                            ("tick", 100), "close")
        self.assertEqual(printed, [str(OK)])
        self.trailback("info", self.file)

    def test_one_more_is_reported_and_the_recording_goes_on(self):
        for step in [1, 4001]:
            before, after, message, closed = self.play(
                ("open", "match.json"), *a_million_ids(step), "error", ("move", 4294967294, 1, 2),
                ("tick", 100), "error", "message", ("tick", 101), ("close", "Done"))
            self.assertEqual([int(before), int(after), int(closed)], [OK, LIMIT, LIMIT])
            self.assertRegex(message, RESCUE)
            self.assertTrue(self.file.read_bytes().endswith(b'{"t":101,"type":"end","result":"Done"}\n]}\n'))

    def test_an_id_after_the_last_tick_counts(self):
        printed = self.play(("open", "match.json"), *a_million_ids(1), ("spawn", 3e9), "close")
        self.assertEqual(printed, [str(LIMIT)])


@plain_build_only
class Godot(GodotTest):
    def test_the_id_after_the_millionth_is_reported_and_the_recording_goes_on(self):
        # A million spawns take a script minutes, so the count starts near the limit.
        self.write("many.gd", """extends SceneTree
func _initialize():
    var rec = load("res://trailback.gd").new()
    rec.open("match.json")
    rec._id_count = 1000000 - 3
    rec.state(5, "mood", "calm")
    var now = 0
    for id in [0, 31, 4294967294, 31, 0, 32, 33]:
        rec.spawn(id)
        rec.tick(now)
        now += 1
        print("error:", rec.error)
    print("closed:", int(rec.close()))
    rec.open("next.json")
    rec.spawn(34)
    print("next:", int(rec.close()))
    rec.free()
    quit()
""")
        printed = self.run_godot("many.gd")
        self.assertRegex(printed, rf"\n(error:\n){{5}}(error:.*{RESCUE}.*\n){{2}}closed:0\nnext:1")
        self.assertEqual(len(of_type(strict_json(self.file)["log"], "spawn")), 7)


@on_godot_4
class Godot4(Godot):
    pass
