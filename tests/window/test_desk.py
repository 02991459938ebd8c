"""The designer's panels in the real window."""

import json
import shlex

from PIL import Image

from tests.support.program import replay_text
from tests.support.viewer import YARD, ViewerTest, duel

ACTION_LANE = 0.66


class Timeline(ViewerTest):
    def test_a_combo_can_be_zoomed_to_and_measured_to_the_millisecond(self):
        self.view_duel()
        for _ in range(9):
            span = self.state["axis_span"]
            self.click(*self.on_timeline(40.5), button=4)
            self.until(lambda state: state["axis_span"] < span)
        self.point_at(*self.on_timeline(40.55, ACTION_LANE))
        self.expect(tip="Attack2  ·  0:40.350 to 0:40.783  ·  0.433 s")
        self.hold("Shift_L")
        self.drag(self.on_timeline(40.02, ACTION_LANE), self.on_timeline(41.2, ACTION_LANE))
        self.release("Shift_L")
        self.until(lambda state: state["from"] == 40.017 and abs(state["to"] - 41.2) < 0.02)
        self.use("timeline all")
        self.expect(axis_span=100)

    def test_the_range_drives_looping_heat_and_export(self):
        self.view_duel()
        self.press("2", "i", "3", "o", "h")
        self.until(lambda state: abs(state["heat"] - 20) < 0.01)
        self.press("h", "p", "Up", "Up", "Up", "Up", "Up", "2", "space")
        self.until(lambda state: state["t"] > 25)
        self.until(lambda state: 20 <= state["t"] < 25 and state["rate"] == 32)
        self.press("ctrl+e", "ctrl+a")
        self.type_text("clip.gif")
        self.use("960x540")
        self.press("Return")
        self.expect(notice="Saved clip.gif", dialog=0)
        with Image.open(self.folder / "clip.gif") as clip:
            self.assertEqual((clip.size, clip.n_frames), ((960, 540), 9))
        self.use("clear range")
        self.expect(**{"from": 0, "to": 100})

    def test_stills_and_screenshots_take_names_that_are_free(self):
        self.view_duel("--at", 61)
        self.press("F12", "F12")
        self.until(lambda state: state["notice"].endswith("duel-1m01s-2.png"))
        self.use("Export")
        self.use("start export")
        self.until(lambda state: state["notice"].endswith("duel-1m01s-3.png"))
        for name, size in (("duel-1m01s.png", (1280, 800)), ("duel-1m01s-3.png", (1920, 1080))):
            with Image.open(self.folder / name) as picture:
                self.assertEqual(picture.size, size)


class EventsAndEntities(ViewerTest):
    def test_the_list_seeks_filters_and_hides_kinds(self):
        self.view_duel()
        everything = self.state["listed"]
        self.press("slash")
        self.type_text("jump")
        self.expect(listed=2, t=0)
        self.use("row 1")
        self.expect(t=25)
        self.press("slash")
        self.type_text("blue")
        self.use("only selected")
        self.expect(listed=1)
        self.use("only selected")
        self.press("slash", "Escape")
        self.use("Kinds")
        self.use("hide kind 0")
        self.expect(listed=everything - 2)
        self.use("row 1")
        self.expect(listed=1)
        self.press("Escape")
        self.expect(listed=everything - 2, selected=1)

    def test_heat_borrows_the_whole_map_and_gives_the_camera_back(self):
        self.view("duel.json", "--paused", "--at", 20)
        self.press("h")
        self.until(lambda state: state["heat"] and state["camera"] == "overview")
        self.press("h")
        self.expect(heat=None, camera="cuts")

    def test_a_small_window_keeps_every_tool_whatever_the_scale(self):
        self.view_duel("--ui-scale", 3, size="800x600")
        self.assertLessEqual({"In", "Out", "Heat", "Export", "?", "Events", "search", "Speed"},
                             set(self.state["controls"]))

    def test_close_calls_and_findings_are_listed_and_lead_to_their_moment(self):
        self.view_duel()
        self.press("slash")
        self.type_text("seen red")
        self.expect(listed=1)
        self.use("row 0")
        self.until(lambda state: abs(state["t"] - 74.226) < 0.05)
        self.use("Findings")
        self.until(lambda state: state["findings"] >= 2)
        self.use("row 0")
        self.expect(t=0)

    def test_a_hundred_thousand_events_scroll_and_filter(self):
        records = [{"t": i / 100, "type": "event", "name": f"Kind{i % 400}."} for i in range(100000)]
        self.write("busy.json", replay_text(records))
        self.view("busy.json", "--paused")
        self.expect(listed=100000)
        self.drag(self.spot("list scroll"), self.spot("list scroll", down=1.1))
        self.use("row 99999")
        self.expect(t=999.99)
        self.use("search")
        self.type_text("kind17.")
        self.expect(listed=250)

    def test_entities_are_selected_followed_and_hidden(self):
        self.view_duel("--at", 20)
        self.expect(selected=1, drawn=2)
        self.click(*self.on_map(50, 40))
        self.expect(selected=2)
        self.press("Tab", "f")
        self.expect(selected=1, camera="follow", center_a=20)
        self.use("roster 1", 0.3)
        self.expect(selected=2, center_a=50)
        self.use("Overview")
        self.point_at(*self.spot("roster 0", 0.3))
        self.use("hide 0")
        self.expect(drawn=1)
        self.press("v")
        self.expect(drawn=0)

    def test_floors_change_by_key_and_button(self):
        floors = [{"name": "Cellar", "min": -9, "max": -1}, {"name": "Ground", "min": -1, "max": 5}]
        self.write("duel.json", duel(map={**YARD, "floors": floors}))
        self.view_duel()
        self.expect(floor=1)
        self.press("Next")
        self.expect(floor=0)
        self.use("floor up")
        self.expect(floor=1)


class Notes(ViewerTest):
    def add_note(self, text):
        self.press("n")
        self.expect(dialog=2)
        self.type_text(text)
        self.press("Return")

    def test_a_note_is_pinned_saved_at_once_and_there_next_time(self):
        self.view_duel("--at", 12.5)
        self.point_at(*self.on_map(70, 30))
        self.add_note('Too "dark", no?')
        self.expect(notes=1, t=12.5)
        saved = json.loads((self.folder / "duel.json.notes.json").read_text())
        note = saved["notes"][0]
        self.assertEqual((saved["replay"], note["t"], note["text"]), ("first", 12.5, 'Too "dark", no?'))
        self.assertEqual([round(value) for value in note["pos"]], [70, 30])
        self.stop(self.process)

        self.view_duel()
        self.point_at(*self.spot("row 1"))
        self.use("delete note")
        self.expect(notes=0)
        self.assertEqual(json.loads((self.folder / "duel.json.notes.json").read_text())["notes"], [])

    def test_an_unreadable_notes_file_is_spared_and_the_note_is_kept(self):
        damaged = self.write("duel.json.notes.json", '{"format":"trailback-notes","version":1,"notes":[{"t"')
        before = damaged.read_bytes()
        self.view_duel()
        self.until(lambda state: "duel.json.notes.json:1" in state["notice"])
        self.add_note("Keep me")
        self.until(lambda state: state["notes"] == 1 and "kept in" in state["notice"])
        self.assertEqual(damaged.read_bytes(), before)
        [rescued] = (self.folder / ".config/trailback").glob("*.notes.json")
        self.assertIn("Keep me", rescued.read_text())

    def test_a_note_being_typed_survives_closing_the_window(self):
        self.view_duel()
        self.press("n")
        self.type_text("Half a thought")
        self.press("ctrl+q")
        self.assertEqual(self.process.wait(30), 0)
        self.assertIn("Half a thought", (self.folder / "duel.json.notes.json").read_text())

    def test_the_copied_command_reopens_the_moment(self):
        self.write("it's $(a) log.csv", "frame,id,x,y\n" + "".join(f"{f},7,{f},3\n" for f in range(100)))
        self.view("it's $(a) log.csv", "--rate", 4, "--paused", "--at", 12.25, "--trail", 3)
        self.press("f", "ctrl+c")
        self.until(lambda state: "Copied" in state["notice"])
        command = self.clipboard()
        self.assertTrue(command.endswith("# position 49, 3, 0"), command)
        self.stop(self.process)
        self.view(*shlex.split(command, comments=True)[1:])
        self.expect(t=12.25, rate=0, camera="follow", trail="3", center_a=49)

    def copy_and_reopen(self):
        """Through a real shell, since the command is for one."""
        self.press("ctrl+c")
        before = self.until(lambda state: "Copied" in state["notice"])
        command = self.clipboard()
        self.stop(self.process)
        words = self.run_program("bash", "-c", "printf '%s\\0' " + command).stdout.split("\0")[1:-1]
        self.view(*words)
        after = self.until(lambda state: (state["heat"] is None) == (before["heat"] is None))
        for key in ("zoom", "free", "center_a", "center_b", "pixels_per_unit", "heat", "floor"):
            self.assertAlmostEqual(after[key], before[key], 3, key)
        return command

    def test_the_copied_command_keeps_the_zoom_and_the_heat(self):
        self.view_duel("--team", "a", "--heat", "--cell", 5)
        self.use("heat of visitors")
        self.use("heat team")
        self.expect(heat=1)
        self.point_at(*self.on_map(20, 20))
        self.xdotool("click", "--repeat", 3, 4)
        self.until(lambda state: state["zoom"] > 1.9)
        self.assertIn("--heat --of visitors --cell 5 --team b", self.copy_and_reopen())

    def test_the_copied_command_keeps_a_dragged_view_and_holds_no_control_byte(self):
        name = "Up\x1b[2J\n\u202e'stairs"
        floors = [{"name": "Down", "max": -1}, {"name": name, "min": -1}]
        self.write("duel.json", duel(map={**YARD, "floors": floors}))
        self.view_duel("--floor", name, "--look-at", "30,20,45", "--zoom", 2)
        self.expect(center_a=30, center_b=20, free=1, floor=1)
        command = self.copy_and_reopen()
        self.assertTrue(command.isprintable(), command)

    def test_an_export_does_not_replace_the_maps_image(self):
        Image.new("RGB", (400, 200), "gray").save(self.folder / "plan.png")
        before = (self.folder / "plan.png").read_bytes()
        self.view_duel("--map", "plan.png", "--map-bounds", "0,0,100,60")
        self.press("ctrl+e", "ctrl+a")
        self.type_text("./plan.png")
        self.press("Return")
        self.until(lambda state: "would be lost" in state["notice"])
        self.assertEqual((self.folder / "plan.png").read_bytes(), before)


class Alignment(ViewerTest):
    def align(self):
        Image.new("RGB", (400, 200), "gray").save(self.folder / "plan.png")
        self.view_duel()
        self.drop("plan.png")
        self.expect(aligning=1)
        for point in ((40, 40), (14, 10), (360, 160), (94, 40)):
            center = self.state["center_a"]
            self.click(*self.on_map(*point))
            self.until(lambda state: state["center_a"] != center)
        self.press("Return")

    def test_aligning_again_keeps_what_was_added_to_the_map(self):
        added = {"walls": [{"points": [[1, 2], [3, 4]]}], "areas": YARD["areas"], "studio": {"build": 7}}
        saved = self.write("plan.png.map.json", json.dumps(
            {**YARD, **added, "image": {"file": "plan.png", "bounds": [0, 0, 1, 1]}}))
        self.align()
        self.expect(aligning=0)
        found = json.loads(saved.read_text())
        self.assertEqual({key: found[key] for key in {**YARD, **added}}, {**YARD, **added})
        self.assertAlmostEqual(found["image"]["bounds"][2], 104, delta=0.5)

    def test_a_map_that_cannot_be_read_is_left_alone(self):
        saved = self.write("plan.png.map.json", '{"format":"trailback-map","walls":[')
        self.align()
        self.until(lambda state: "plan.png.map.json:1" in state["notice"])
        self.assertEqual(saved.read_text(), '{"format":"trailback-map","walls":[')

    def test_two_points_place_a_dropped_image_and_enter_saves_the_map(self):
        self.align()
        self.expect(aligning=0)
        bounds = json.loads((self.folder / "plan.png.map.json").read_text())["image"]["bounds"]
        for found, wanted in zip(bounds, (4, 0, 104, 50)):
            self.assertAlmostEqual(found, wanted, delta=0.5)
