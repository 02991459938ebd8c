"""The LÖVE binding, and the manual's recorder for a language that has none."""

import re
import shutil
import sys

from tests.support.engines import EngineTest
from tests.support.program import BUILD, ROOT, plain_build_only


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


@plain_build_only
class AnyLanguage(EngineTest):
    def test_the_lines_in_the_manual_print_the_walk(self):
        code = re.search(r"```python\n(.*?)```", (ROOT / "docs/engines.md").read_text(), re.DOTALL)[1]
        self.write("walk.json", self.run_program(sys.executable, "-c", code).stdout)
        self.assert_is_the_walk([10, 4, 0], 90)
        self.assertEqual(self.trailback_json("query", "walk.json", "--at", 5)["camera"], "corner")
        self.assertEqual(self.trailback_json("info", "walk.json", "--json")["events"], 1)
