"""The Godot recorder, which is a script, and its addon."""

import json
import math
import random
import re
import shutil
import signal
import textwrap

import numpy

from tests.support.engines import EngineTest
from tests.support.godot import GodotTest, on_godot_4
from tests.support.program import BUILD, ROOT, ProgramTest, plain_build_only
from tests.support.recording import NOBODY, VALUE, of_type, strict_json, whole_records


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

    def run_lines(self, lines):
        """Runs them on an open recorder, `rec`, and returns the lines that they print after a `>`."""
        body = 'var rec = load("res://trailback.gd").new()\nrec.open("match.json")\n'
        body += textwrap.dedent(lines) + "\nrec.close()\nrec.free()\nquit()\n"
        self.write("lines.gd", "extends SceneTree\nfunc _initialize():\n" + textwrap.indent(body, "    "))
        return [line[1:] for line in self.run_godot("lines.gd").splitlines() if line.startswith(">")]

    def assert_vectors_are_positions(self, flat, solid):
        printed = self.run_lines(f"""
            rec.move(1, {flat}(1, 2)); rec.move(2, {solid}(3, 4, 5))
            rec.spawn(3, {{"pos": {solid}(6, 7, 8)}})
            rec.wall([{flat}(0, 0), {solid}(4, 0, 1)]); rec.area("A", [{flat}(), {flat}(4, 0), {flat}(4, 3)])
            rec.mesh([{solid}(), {flat}(4, 0), {solid}(4, 3, 1)], [0, 1, 2])
            rec.camera("c", {{pos = {solid}(1, 2, 3)}}); rec.shape("s", [{flat}(1, 2), {solid}(3, 4, 5)])
            rec.event("Hit", {{"pos": {solid}(7, 8, 9), "data": {{"from": {flat}(1, -2)}}}})
            rec.state(1, "goal", {solid}(1, 2, 3)); rec.tick(0)
            rec.move(1, {flat}(2, 2)); rec.teleport(2, {solid}(9, 9, 9)); rec.tick(0.2)
            print(">", rec.error)""")
        self.assertEqual(printed, [""])
        log = strict_json(self.file)["log"]
        self.assertEqual([record["at"] for record in of_type(log, "sample")], [
            [[1, 1, 2, 0], [2, 3, 4, 5], [3, 6, 7, 8]], [[1, 1.5, 2, 0], [2, 3, 4, 5], [3, 6, 7, 8]],
            [[1, 2, 2, 0], [2, 9, 9, 9], [3, 6, 7, 8]]])
        self.assertEqual([{key: record[key] for key in record.keys() - {"t", "type", "id", "name"}}
                          for record in log if record["type"] not in ["sample", "spawn", "end"]], [
            {"walls": [{"points": [[0, 0], [4, 0]]}]},
            {"areas": [{"name": "A", "points": [[0, 0], [4, 0], [4, 3]]}]},
            {"mesh": {"vertices": [0, 0, 0, 4, 0, 0, 4, 3, 1], "triangles": [0, 1, 2]}},
            {"pos": [1, 2, 3]}, {"points": [[1, 2, 0], [3, 4, 5]]},
            {"pos": [7, 8, 9], "data": {"from": "(1, -2)"}}, {"value": "(1, 2, 3)"},
            {"pos": [9, 9, 9], "from": [3, 4, 5]}])

    def test_a_vector_is_a_position_in_every_call(self):
        self.assert_vectors_are_positions("Vector2", "Vector3")

    def test_a_value_of_the_wrong_type_is_reported_and_left_out(self):
        positions = ["rec.move(1, %s)", "rec.teleport(1, %s)", 'rec.spawn(2, {"pos": %s})',
                     'rec.event("E", {"pos": %s})', 'rec.camera("c", {"pos": %s, "fov": 60})',
                     'rec.shape("s", [%s])', "rec.wall([Vector2(), %s])",
                     'rec.area("A", [Vector2(), Vector2(1, 0), %s])',
                     "rec.mesh([Vector2(), Vector2(1, 0), %s], [0, 1, 2])"]
        faults = {call % wrong: "a position is not" for call in positions
                  for wrong in ['"(1, 2)"', "[1, 2]", "3", "Rect2()", "Plane()", "Color()", "rec"]}
        faults.update({
            "rec.move(1, null)": "a position is not",
            'rec.shape("s", Vector2())': "not an array", "rec.wall(null)": "not an array",
            "rec.mesh(Vector3(), [0, 1, 2])": "not an array", "rec.mesh([], 3)": "not an array",
            "rec.face(1, Vector2())": "a number", 'rec.score("red", "1")': "a number",
            'rec.state(1, "path", [Vector2()])': "a text, a number",
            'rec.event("E", {"data": {"path": PoolVector2Array([Vector2()])}})': "a text, a number",
            'rec.event("E", {"data": Vector2()})': "not a dictionary",
            'rec.describe(1, {"radius": Vector2()})': "a vector is given",
            'rec.camera("c", {"heading": Vector3()})': "a vector is given"})
        printed = self.run_lines(
            'rec.move(1, Vector2(1, 2)); rec.camera("c", {"pos": Vector2(3, 4)}); rec.tick(0)\n' +
            "".join(f'{call}; rec.tick(0); print(">", rec.error); rec.error = ""\n' for call in faults))
        self.assertEqual(len(printed), len(faults))
        for (call, words), error in zip(faults.items(), printed):
            self.assertIn(words, error, call)
        self.trailback("check", "match.json")
        log = strict_json(self.file)["log"]
        self.assertEqual([record["pos"] for record in log if "pos" in record], [[1, 2, 0], [3, 4, 0]])
        self.assertEqual(of_type(log, "level") + of_type(log, "shape") + of_type(log, "state"), [])


@plain_build_only
class Addon(ProgramTest):
    def test_it_has_this_version_and_the_script_that_it_names(self):
        folder = BUILD / "godot/addons/trailback"
        settings = dict(re.findall(r'^(\w+)="(.*)"', (folder / "plugin.cfg").read_text(), re.M))
        self.assertIn(settings["version"], self.trailback("--version").stdout.split())
        self.assertTrue((folder / settings["script"]).is_file())


@on_godot_4
class Godot4(Godot):
    def test_a_vector_of_integers_is_a_position_in_every_call(self):
        self.assert_vectors_are_positions("Vector2i", "Vector3i")

    def switch_addon(self, is_on):
        """As the box in the project's settings does, from a plugin of the test's own."""
        self.write("addons/switch/plugin.cfg", '[plugin]\nname="Switch"\nscript="switch.gd"\n')
        self.write("addons/switch/switch.gd", textwrap.dedent(f"""\
            @tool
            extends EditorPlugin
            func _ready():
                await get_tree().create_timer(0.1).timeout
                EditorInterface.set_plugin_enabled("trailback", {json.dumps(is_on)})
                ProjectSettings.save()
                get_tree().quit()
            """))
        self.godot("--editor")
        return (self.folder / "project.godot").read_text()

    def test_enabling_the_addon_gives_the_game_an_autoload_and_disabling_it_takes_that_away(self):
        shutil.copytree(BUILD / "godot", self.folder, dirs_exist_ok=True)
        self.write("project.godot", 'config_version=5\n[editor_plugins]\n'
                                    'enabled=PackedStringArray("res://addons/switch/plugin.cfg")\n')
        self.write("main.tscn", '[gd_scene format=3]\n[ext_resource type="Script" path="main.gd" id="1"]\n'
                                '[node name="Thief" type="Node2D"]\nscript = ExtResource("1")\n')
        self.assertIn("[autoload]", self.switch_addon(True))
        self.write("main.gd", textwrap.dedent("""\
            extends Node2D
            func _ready():
                Trailback.open("match.json", {"keep_seconds": 5})
                position = Vector2(3, 4)
                Trailback.track(self)
            """))
        self.godot("--fixed-fps", 60, "--quit-after", 30, "main.tscn")
        thief, = self.trailback_json("query", "match.json", "--at", 0.4)["entities"]
        self.assertEqual([thief["name"], thief["pos"]], ["Thief", [3, 4, 0]])
        for file in ["main.gd", "main.tscn"]:
            (self.folder / file).unlink()
        self.assertNotIn("[autoload]", self.switch_addon(False))
