"""Each binding, in its real runtime, records a lopsided L: 10 to the right, then 4 up the screen."""

import math
import random
import re
import shutil
import signal
import sys
import textwrap

import numpy
from PIL import Image

from tests.support.program import BUILD, ROOT, plain_build_only
from tests.support.recording import (LOCALES, NOBODY, STORY_RECORDS, VALUE, GodotTest, RecorderTest, of_type,
                                     strict_json, whole_records)

BINDINGS = ROOT / "recorder/bindings"
# What the tests of whole interfaces below ask each binding for.
EVERY_RECORD = [
    {"t": 0, "type": "spawn", "id": 4000000000, "kind": "projectile", "radius": 0.25, "owner": 0,
     "pos": [1, 2, 3]},
    {"t": 0, "type": "camera", "id": "c", "team": "blue", "width": 9},
    {"t": 0, "type": "camera", "id": "c", "follow": 4000000000},
    {"t": 0, "type": "state", "id": 4000000000, "name": "mood", "value": "東京"},
    {"t": 0, "type": "state", "id": 4000000000, "name": "armed", "value": True},
    {"t": 0, "type": "sample", "at": [[4000000000, 1, 2, 3]]},
    {"t": 0, "type": "teleport", "id": 4000000000, "pos": [5, 6, 0], "from": [1, 2, 3]},
    {"t": 0, "type": "event", "name": "Hit", "object": 0, "pos": [7, 8, 9],
     "data": {"a": 1, "b": False, "c": "x"}},
    {"t": 0, "type": "despawn", "id": 4000000000, "pos": [5, 6, 0]},
    {"t": 0, "type": "cut", "camera": None},
    {"t": 0, "type": "end"},
]


class EngineTest(RecorderTest):
    def install(self, binding):
        shutil.copytree(BINDINGS / binding, self.folder, dirs_exist_ok=True)

    def assert_looks_like_the_walk(self):
        self.trailback("render", "walk.json", "--bare", "--size", "400x400", "--trail", "all", "--camera",
                       "overview", "--at", 7, "-o", "walk.png")
        pixels = numpy.asarray(Image.open(self.folder / "walk.png").convert("RGB")).astype(int)
        rows, columns = numpy.nonzero(pixels[..., 1] - numpy.maximum(pixels[..., 0], pixels[..., 2]) > 40)
        width, height = numpy.ptp(columns), numpy.ptp(rows)
        self.assertAlmostEqual(width / height, 10 / 4, delta=0.6)
        is_top, is_left = rows < rows.min() + height / 2, columns < columns.min() + width / 2
        quarters = [(is_top & is_left).any(), (is_top & ~is_left).any(), (~is_top & is_left).any(),
                    (~is_top & ~is_left).any()]
        self.assertEqual(quarters, [False, True, True, True], "only the top left quarter should be empty")

    def assert_is_the_walk(self, end, heading):
        self.trailback("check", "walk.json")
        early, late = (self.trailback_json("query", "walk.json", "--at", t) for t in [2.5, 7])
        poses = [(world["entities"][0]["pos"], world["entities"][0]["heading"]) for world in [early, late]]
        self.assertEqual(poses, [([5, 0, 0], 0), (end, heading)])
        self.assert_looks_like_the_walk()

    def assert_is_the_example(self, end, heading):
        self.assert_is_the_walk(end, heading)
        before, after = (self.trailback_json("query", "walk.json", "--at", t) for t in [4.999, 5])
        self.assertEqual([before["camera"], after["camera"]], [None, "corner"])
        walker = after["entities"][0]
        self.assertEqual([walker["name"], walker["team"], walker["states"]], ["Zoë", "walkers", {"speed": 2}])
        replay = strict_json(self.folder / "walk.json")
        self.assertEqual([replay["title"], replay["tags"]], ["A walk", {"build": "12"}])
        self.assertEqual(of_type(replay["log"], "event") + replay["log"][-1:], [
            {"t": 5, "type": "event", "name": "Turn", "subject": 1, "key": True, "data": {"after": 0.5}},
            {"t": 7, "type": "end", "result": "Arrived"}])

    def assert_wrote_every_record(self, printed):
        replay = strict_json(self.folder / "é.json")
        self.assertEqual([replay["id"], replay["interval"], replay["log"]], ["x", 0.5, EVERY_RECORD])
        self.assertRegex(printed, r"é\.json\s+trailback_face: entity 1: ")

    def assert_told_the_story(self):
        self.assertEqual(strict_json(self.file)["log"], STORY_RECORDS)


@plain_build_only
class CSharp(EngineTest):
    def setUp(self):
        super().setUp()
        self.install("csharp")
        self.env.update(LD_LIBRARY_PATH=str(BUILD), LC_ALL="C.UTF-8")

    def test_the_example_records_the_walk_in_any_locale(self):
        self.write("Culture.cs", "class Culture { static void Main() => System.Console.Write(0.5); }")
        self.run_program("mcs", "-warnaserror", "Example.cs", "Trailback.cs")
        self.run_program("mcs", "Culture.cs")
        self.run_program("mono", "Example.exe")
        plain = strict_json(self.folder / "walk.json")["log"]
        self.env.update(LOCPATH=str(LOCALES), LC_ALL="de_DE", LANG="de_DE")
        self.assertEqual(self.run_program("mono", "Culture.exe").stdout, "0,5")
        self.run_program("mono", "Example.exe")
        self.assertEqual(strict_json(self.folder / "walk.json")["log"], plain)
        self.assert_is_the_example([10, 0, 4], 90)

    def test_every_call_reaches_the_recorder_and_the_unity_components_compile_with_it(self):
        self.write("All.cs", """using Trailback; using System; using System.Collections.Generic;
            class All { static void Main() {
                const uint id = 4000000000;
                var rec = new Recorder("é.json", new Options { Id = "x", Interval = 0.5 });
                rec.Spawn(id, kind: Kind.Projectile, radius: 0.25, owner: 0); rec.Move(id, 1, 2, 3);
                rec.Camera("c", team: "blue", width: 9); rec.FollowWithCamera("c", id);
                rec.State(id, "mood", "東京"); rec.State(id, "armed", true);
                rec.Tick(0); rec.Pause(); rec.Tick(5); rec.Resume(); rec.Flush(); rec.Teleport(id, 5, 6);
                var data = new Dictionary<string, object> { ["a"] = 1, ["b"] = false, ["c"] = 'x' };
                rec.Event("Hit", target: 0, at: new Point(7, 8, 9), data: data);
                rec.Despawn(id); rec.Cut(null); rec.Face(1, double.NaN);
                Console.WriteLine(rec.Path + " " + rec.ErrorMessage);
                rec.Dispose(); rec.Tick(9); rec.Dispose();
            } }""")
        self.run_program("mcs", "-warnaserror", "All.cs", "Trailback.cs", *BINDINGS.glob("unity/*.cs"),
                         ROOT / "tests/recorder/UnityStandIn.cs")
        self.assert_wrote_every_record(self.run_program("mono", "All.exe").stdout)

    def test_the_story_reaches_the_recorder(self):
        self.write("Story.cs", """using Trailback;
            class Story { static int Main() {
                var rec = new Recorder("match.json");
                rec.Team("red", label: "Röd", color: "#ff0000"); rec.Round("First");
                rec.Spawn(1, icon: "shield", maxHealth: 150, fresh: true); rec.Spawn(2, carriedBy: 1);
                rec.Camera("tv", spectator: true); rec.Tick(0);
                rec.Describe(1, "Vex", "red", Kind.Npc, "#00ff00", 0.5, 2, "bolt", 80);
                rec.Describe(2, "", "", color: "", radius: -1, owner: Recorder.Nobody, icon: "",
                             maxHealth: -1, carriedBy: Recorder.Nobody);
                rec.Event("Capture", icon: "flag", caption: "At last");
                rec.Kill(1, 2, "rail"); rec.Kill(Recorder.Nobody, 1); rec.Die(2);
                rec.Score("red", 1.5); rec.Stat(1, "Captures", 2); rec.Camera("tv", spectator: false);
                rec.RoundEnd("red"); rec.Round(); rec.RoundEnd(); rec.Winner("red");
                return (int)rec.Close();
            } }""")
        self.run_program("mcs", "-warnaserror", "Story.cs", "Trailback.cs")
        self.run_program("mono", "Story.exe")
        self.assert_told_the_story()


@plain_build_only
class Love(EngineTest):
    def run_love(self):
        shutil.copy(BUILD / "libtrailback.so", self.folder)
        self.write("conf.lua", """function love.conf(t)
            for _, name in ipairs({"window", "graphics", "audio", "sound", "joystick"}) do
                t.modules[name] = false
            end
        end""")
        self.env["XDG_DATA_HOME"] = str(self.folder / ".data")
        return self.run_program("love", ".").stdout

    def test_the_example_records_the_walk(self):
        self.install("love")
        self.run_love()
        self.assert_is_the_example([10, -4, 0], 270)

    def test_every_call_reaches_the_recorder_and_quitting_closes_it(self):
        self.install("love")
        self.write("main.lua", """local id = 4000000000
            rec = require("trailback").open("é.json", {id = "x", interval = 0.5})
            rec:spawn(id, {kind = "projectile", radius = 0.25, owner = 0}) rec:move(id, 1, 2, 3)
            rec:camera("c", {team = "blue", width = 9}) rec:camera_follow("c", id)
            rec:state(id, "mood", "東京") rec:state(id, "armed", true)
            rec:tick(0) rec:pause() rec:tick(5) rec:resume() rec:flush() rec:teleport(id, 5, 6)
            rec:event("Hit", {object = 0, pos = {7, 8, 9}, data = {a = 1, b = false, c = "x"}})
            rec:despawn(id) rec:cut(nil) rec:face(1, 0 / 0)
            print(rec:path(), rec:error())
            love.event.quit()""")
        self.assert_wrote_every_record(self.run_love())

    def test_the_story_reaches_the_recorder(self):
        self.install("love")
        self.write("main.lua", """local rec = require("trailback").open("match.json")
            rec:team("red", {label = "Röd", color = "#ff0000"}) rec:round("First")
            rec:spawn(1, {icon = "shield", max_health = 150, fresh = true}) rec:spawn(2, {carried_by = 1})
            rec:camera("tv", {spectator = true}) rec:tick(0)
            rec:describe(1, {name = "Vex", team = "red", kind = "npc", color = "#00ff00", radius = 0.5,
                             owner = 2, icon = "bolt", max_health = 80})
            rec:describe(2, {name = false, team = false, color = false, radius = false, owner = false,
                             icon = false, max_health = false, carried_by = false})
            rec:event("Capture", {icon = "flag", caption = "At last"})
            rec:kill(1, 2, "rail") rec:kill(nil, 1) rec:die(2)
            rec:score("red", 1.5) rec:stat(1, "Captures", 2) rec:camera("tv", {spectator = false})
            rec:round_end("red") rec:round() rec:round_end() rec:winner("red")
            love.event.quit(rec:close() and 0 or 1)""")
        self.run_love()
        self.assert_told_the_story()


def random_story_call(dice, id):
    team, value = dice.choice(["red", "blue", ""]), dice.choice([0, 0, 0, 1.5])
    change = dice.choice([{"team": team}, {"icon": team, "max_health": dice.choice([-1, 50])},
                          {"carried_by": dice.choice([0, 1, NOBODY])}])
    return dice.choice([
        ("die", id), ("describe", id, change), ("describe", id, change), ("spawn", id, {"carried_by": 1}),
        ("kill", 0, id, team), ("team", team, {"label": dice.choice("ab")}), ("score", team, value),
        ("stat", id, "Captures", value), ("stat", id, "Captures", value), ("round", team),
        ("round_end", team), ("winner", team)])


def random_calls(dice, count):
    """Places are eighths, which Godot's single-precision vectors hold exactly."""
    now, calls = 0, []
    for _ in range(count):
        id, place = dice.randrange(4), [dice.randrange(-800, 800) / 8 for _ in range(3)]
        now += dice.choice([0, 1 / 4096, 1 / 64, 1 / 64, 1 / 32, -1 / 32] * 9 + [1.5])
        calls.append(dice.choice([
            ("tick", now), ("tick", now), ("tick", now), ("move", id, *place), ("move", id, *place),
            ("spawn", id), ("spawn", id, {"name": 'a"\\\n\x1b東' * dice.choice([1, 200])}), ("despawn", id),
            ("teleport", id, *place), ("face", id, place[0] * 8), ("state", id, "mood", dice.choice("ab")),
            ("cut", None), ("cut", "c"), ("move", id, 0, 0, math.nan),
            ("pause",) if dice.random() < 0.1 else ("resume",)]))
        if dice.random() < 0.3:
            calls.append(random_story_call(dice, id))
    return calls


@plain_build_only
class Godot(EngineTest, GodotTest):
    def test_the_example_records_the_walk(self):
        self.run_godot("example.gd")
        self.assert_is_the_example([10, -4, 0], 270)

    def test_a_3d_node_is_tracked_until_it_is_freed(self):
        self.run_godot(ROOT / "tests/recorder/walk_3d.gd")
        self.assert_is_the_walk([10, 0, -4], 270)
        self.assertEqual(self.trailback_json("query", "walk.json", "--at", 8)["entities"], [])

    def test_the_story_is_written(self):
        calls = textwrap.dedent("""
            var rec = load("res://trailback.gd").new()
            rec.open("match.json")
            rec.team("red", {"label": "Röd", "color": Color(1, 0, 0)}); rec.round_begin("First")
            rec.spawn(1, {"icon": "shield", "max_health": 150, "fresh": true})
            rec.spawn(2, {"carried_by": 1}); rec.camera("tv", {"spectator": true}); rec.tick(0)
            rec.describe(1, {"name": "Vex", "team": "red", "kind": "npc", "color": Color(0, 1, 0),
                "radius": 0.5, "owner": 2, "icon": "bolt", "max_health": 80})
            rec.describe(2, {"name": null, "team": null, "color": null, "radius": null, "owner": null,
                "icon": null, "max_health": null, "carried_by": null})
            rec.event("Capture", {"icon": "flag", "caption": "At last"})
            rec.kill(1, 2, "rail"); rec.kill(null, 1); rec.die(2)
            rec.score("red", 1.5); rec.stat(1, "Captures", 2); rec.camera("tv", {"spectator": null})
            rec.round_end("red"); rec.round_begin(); rec.round_end(); rec.winner("red")
            quit(0 if rec.close() else 1)
            rec.free()
            """)
        self.write("story.gd", "extends SceneTree\nfunc _initialize():" + textwrap.indent(calls, "    "))
        self.run_godot("story.gd")
        self.assert_told_the_story()

    def test_any_calls_give_the_c_recorders_log(self):
        calls = random_calls(random.Random(2), 6000)
        expected = self.record(*calls, code=VALUE, result="Done")
        self.run_calls([("open", "godot.json"), *calls, ("close", "Done")])
        found = strict_json(self.folder / "godot.json")["log"]
        for record in of_type(found + expected, "sample"):
            record["at"].sort()
        for ours, theirs in zip(found, expected):
            self.assertEqual(ours, theirs)
        self.assertEqual(len(found), len(expected))

    def test_a_killed_game_has_written_every_tick(self):
        self.run_calls([("open", "match.json"), ("move", 1, 1, 2, 3), ("tick", 0), ("tick", 0.5), ("crash",)],
                       status=-signal.SIGKILL)
        self.assertEqual(whole_records(self.file)[-1], {"t": 0.5, "type": "sample", "at": [[1, 1, 2, 3]]})


@plain_build_only
class AnyLanguage(EngineTest):
    def test_the_lines_in_the_manual_print_the_walk(self):
        code = re.search(r"```python\n(.*?)```", (ROOT / "docs/engines.md").read_text(), re.DOTALL)[1]
        self.write("walk.json", self.run_program(sys.executable, "-c", code).stdout)
        self.assert_is_the_walk([10, 4, 0], 90)
        self.assertEqual(self.trailback_json("query", "walk.json", "--at", 5)["camera"], "corner")
        self.assertEqual(self.trailback_json("info", "walk.json", "--json")["events"], 1)
