"""Each binding, in its real runtime, records a lopsided L: 10 to the right, then 4 up the screen."""

import json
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
from tests.support.recording import (LEVEL_RECORDS, LOCALES, NOBODY, STORY_RECORDS, VALUE, GodotTest,
                                     RecorderTest, of_type, strict_json, whole_records)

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

    def assert_wrote_the_level_and_a_tail(self):
        """The tail is 2 s of an entity whose x is the time, saved at 10."""
        self.assertEqual(strict_json(self.file)["log"], LEVEL_RECORDS)
        seconds = strict_json(self.folder / "tail.json")["log"][-1]["t"]
        self.assertTrue(2 <= seconds <= 3, seconds)
        self.assertAlmostEqual(self.trailback_json("query", "tail.json", "--at", 0)["entities"][0]["pos"][0],
                               10 - seconds)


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

    def test_the_level_shapes_and_saves_reach_the_recorder(self):
        self.write("Level.cs", """using Trailback;
            class Level { static int Main() {
                var rec = new Recorder("match.json");
                Point[] yard = { new Point(0, 0), new Point(4, 0), new Point(4, 3) };
                rec.Wall(new[] { yard[0], yard[1] });
                rec.Wall(new[] { new Point(1, 1), new Point(2, 1), new Point(2, 2), new Point(1, 1) });
                rec.Area("Gård", yard);
                rec.Mesh(new[] { 9, 9, 9, 0, 0, 0, 4, 0, 0, 4, 3, 0.5f }, new[] { 1, 2, 3 });
                rec.Shape("zone", new[] { new Point(1, 2, 3) }, 2.5, name: "Pump", team: "red",
                          color: "#00ff00", icon: "flag", progress: 0, over: 4);
                rec.Shape(null, yard, seconds: 0.5, closed: true, blocksSight: true); rec.Shape("zone", null);
                var tail = new Recorder(null, new Options { KeepSeconds = 2 });
                for (int t = 0; t <= 20; t++) { tail.Move(1, t / 2.0, 0); tail.Tick(t / 2.0); }
                if (tail.Save("missing/tail.json") != Code.Open) return 9;
                System.Console.Write(System.Text.Encoding.UTF8.GetString(tail.SaveBytes()));
                return (int)rec.Close() + (int)tail.Save("tail.json");
            } }""")
        self.run_program("mcs", "-warnaserror", "Level.cs", "Trailback.cs")
        printed = self.run_program("mono", "Level.exe").stdout
        self.assertEqual(printed, (self.folder / "tail.json").read_text())
        self.assert_wrote_the_level_and_a_tail()

    def test_the_unity_component_passes_on_a_stand_in_navigation_mesh_and_keeps_a_tail(self):
        self.write("Scene.cs", """using System.Reflection; using UnityEngine; using UnityEngine.AI;
            class Scene { static int Main() {
                NavMesh.standIn.vertices = new[] {
                    new Vector3(), new Vector3 { x = 4 }, new Vector3 { x = 4, y = 3, z = 0.5f } };
                NavMesh.standIn.indices = new[] { 0, 1, 2 };
                var component = new TrailbackRecorder { recordNavMesh = true, keepSeconds = 2 };
                const BindingFlags hidden = BindingFlags.NonPublic | BindingFlags.Instance;
                foreach (var message in new[] { "OnEnable", "LateUpdate" })
                    typeof(TrailbackRecorder).GetMethod(message, hidden).Invoke(component, null);
                return (int)TrailbackRecorder.Current.Save("match.json");
            } }""")
        self.run_program("mcs", "-warnaserror", "Scene.cs", "Trailback.cs", *BINDINGS.glob("unity/*.cs"),
                         ROOT / "tests/recorder/UnityStandIn.cs")
        self.run_program("mono", "Scene.exe")
        self.assertEqual(of_type(strict_json(self.file)["log"], "level"), [LEVEL_RECORDS[3]])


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

    def test_the_level_shapes_and_saves_reach_the_recorder(self):
        self.install("love")
        self.write("main.lua", """local rec = require("trailback").open("match.json")
            local yard = {{0, 0}, {4, 0}, {4, 3}}
            rec:wall({{0, 0}, {4, 0}}) rec:wall({1, 1, 2, 1, 2, 2, 1, 1}) rec:area("Gård", yard)
            rec:mesh({9, 9, 9, 0, 0, 0, 4, 0, 0, 4, 3, 0.5}, {2, 3, 4})
            rec:shape("zone", {{1, 2, 3}}, {radius = 2.5, name = "Pump", team = "red", color = "#00ff00",
                                            icon = "flag", progress = 0, over = 4})
            rec:shape(nil, yard, {seconds = 0.5, closed = true, blocks_sight = true}) rec:shape("zone")
            local tail = require("trailback").open(nil, {keep_seconds = 2})
            for t = 0, 10, 0.5 do tail:move(1, t, 0) tail:tick(t) end
            io.write(select(2, tail:save("missing/tail.json")), "\\n", tail:save_bytes())
            love.event.quit(rec:close() and tail:save("tail.json") and 0 or 1)""")
        message, saved = self.run_love().split("\n", 1)
        self.assertIn("missing/tail.json", message)
        self.assertEqual(saved, (self.folder / "tail.json").read_text())
        self.assert_wrote_the_level_and_a_tail()


def random_story_call(dice, id):
    team, value = dice.choice(["red", "blue", ""]), dice.choice([0, 0, 0, 1.5])
    change = dice.choice([{"team": team}, {"icon": team, "max_health": dice.choice([-1, 50])},
                          {"carried_by": dice.choice([0, 1, NOBODY])}])
    return dice.choice([
        ("die", id), ("describe", id, change), ("describe", id, change), ("spawn", id, {"carried_by": 1}),
        ("kill", 0, id, team), ("team", team, {"label": dice.choice("ab")}), ("score", team, value),
        ("stat", id, "Captures", value), ("stat", id, "Captures", value), ("round", team),
        ("round_end", team), ("winner", team)])


def random_level_call(dice):
    xyz = [dice.randrange(2) * 4.5 for _ in range(12)]
    info = dice.choice([{}, {"seconds": dice.choice([0.25, 5])}, {"over": 4, "radius": dice.randrange(1, 4)},
                        {"over": 2, "progress": dice.randrange(5) / 4, "team": "red", "blocks_sight": True}])
    shape = ("shape", dice.choice(["a", "b", None]), xyz[:dice.choice([0, 3, 3, 6])], info)
    return dice.choice([shape] * 9 + [("wall", xyz), ("area", "Yard", xyz[:9]),
                                      ("mesh", xyz[:9], dice.choice([[0, 1, 2], [0, 1, 3]]))])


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
        if dice.random() < 0.04:
            calls.append(random_level_call(dice))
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

    def test_the_scenes_enabled_navigation_meshes_are_the_level(self):
        self.run_godot(ROOT / "tests/recorder/navigation.gd")
        for file, vertices, triangles in [
                ("3d.json", [10, 1, 0, 14, 1, 0, 14, 1, 2, 10, 1, 2], [0, 1, 2, 0, 2, 3]),
                ("2d.json", [0, 0, 0, 8, 0, 0, 8, 4, 0], [0, 1, 2])]:
            levels = of_type(strict_json(self.folder / file)["log"], "level")
            self.assertEqual([level["mesh"] for level in levels],
                             [{"vertices": vertices, "triangles": triangles}])

    def test_a_large_mesh_is_split(self):
        xyz = [number for i in range(5002) for number in [i // 2, i % 2, 0]]
        indices = [i + corner for i in range(5000) for corner in range(3)]
        self.run_calls([("open", "match.json"), ("mesh", xyz, indices), ("close",)])
        parts = [record["mesh"] for record in of_type(strict_json(self.file)["log"], "level")]
        self.assertEqual(len(parts), 2)
        corners = [numpy.reshape(part["vertices"], (-1, 3))[part["triangles"]] for part in parts]
        self.assertTrue(numpy.array_equal(numpy.concatenate(corners), numpy.reshape(xyz, (-1, 3))[indices]))

    def assert_alike(self, ours, theirs, where):
        if isinstance(ours, dict) and isinstance(theirs, dict):
            self.assertEqual(ours.keys(), theirs.keys(), where)
            for key in ours:
                self.assert_alike(ours[key], theirs[key], f"{where}.{key}")
        elif isinstance(ours, list) and isinstance(theirs, list) and len(ours) == len(theirs):
            for i, pair in enumerate(zip(ours, theirs)):
                self.assert_alike(*pair, f"{where}[{i}]")
        elif {type(ours), type(theirs)} <= {int, float}:
            self.assertAlmostEqual(ours, theirs, delta=0.002, msg=where)
        else:
            self.assertEqual(ours, theirs, where)

    def test_a_saved_tail_answers_query_as_the_whole_recording_does(self):
        dice, calls, now, saves = random.Random(3), [], 0, {}
        for frame in range(1, 1501):
            calls += [call for call in random_calls(dice, 2) if call[0] not in ["tick", "pause"]]
            now = (frame - 1) / 40
            calls.append(("tick", now))
            if frame % 73 == 0:
                saves[f"tail{frame}.json"] = now
                calls.append(("save", f"tail{frame}.json"))
        self.run_calls([("open", "match.json", {"keep_seconds": 2}), *calls, ("save", "match.json"),
                        ("close",)])
        self.run_calls([("open", None, {"keep_seconds": 2}), *calls[:calls.index(("save", "tail730.json"))],
                        ("save", "alone.json")])
        self.assertEqual(*(strict_json(self.folder / file)["log"] for file in ["alone.json", "tail730.json"]))
        whole = strict_json(self.file)
        levels = of_type(whole["log"], "level")
        for file, now in saves.items():
            # What came after the save could change the answer, by naming another team or implying a round.
            so_far = [record for record in whole["log"] if record["t"] <= now]
            self.write("so_far.json", json.dumps({**whole, "log": so_far}))
            tail = strict_json(self.folder / file)
            log, seconds = tail["log"], now - tail.get("tail_from", 0)
            self.assertAlmostEqual(of_type(log, "sample")[-1]["t"], seconds)
            self.assertTrue(min(now, 2) <= seconds <= 3, seconds)
            kept = of_type(log, "level")
            self.assertEqual(kept, [{**level, "t": 0} for level in levels[:len(kept)]])
            self.assertGreaterEqual(len(kept), sum(level["t"] < now for level in levels))
            for t in [0, 0.033, 1.26]:
                worlds = [self.trailback_json("query", name, "--at", f"{at:.3f}")
                          for name, at in [(file, t), ("so_far.json", now - seconds + t)]]
                for world in worlds:
                    del world["t"]
                    for listed in ["entities", "shapes"]:
                        world[listed].sort(key=lambda each: str(each.get("id")))
                self.assert_alike(*worlds, f"{file} at {t}")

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
