"""Watching a match in the real window, by keys and mouse."""

import time

from tests.support.program import HEIST
from tests.support.viewer import ViewerTest, duel

RED = (255, 0, 0)


class Playback(ViewerTest):
    def test_a_recorded_heist_plays_and_its_picture_moves(self):
        self.run_program(HEIST, "--bots", "--seed", 41, "-o", "heist.json")
        self.view("heist.json", "--speed", 8)
        first = self.screenshot()
        self.until(lambda state: state["t"] > 4 and state["drawn"] > 0)
        self.press("space")
        self.expect(rate=0, title="Night at the museum", camera="cuts")
        self.assertNotEqual(first.tobytes(), self.screenshot().tobytes())

    def test_keys_seek_step_and_change_speed(self):
        self.view_duel()
        steps = [
            ("5", {"t": 50}),
            ("Right", {"t": 55}),
            ("Left", {"t": 50}),
            ("period", {"t": 50.1}),
            ("comma", {"t": 50}),
            ("ctrl+Right", {"t": 60}),
            ("ctrl+Left", {"t": 30}),
            ("End", {"t": 100}),
            ("Home", {"t": 0}),
            ("Up", {"speed": 2}),
            ("BackSpace", {"speed": 1}),
            ("Down", {"speed": 0.5}),
            ("l", {"rate": 0.5}),
            ("l", {"rate": 1}),
            ("9", {}),
            ("j", {"rate": -1}),
            ("j", {"rate": -2}),
            ("k", {"rate": 0}),
            ("bracketright", {"trail": "20"}),
            ("bracketleft", {"trail": "10"}),
            ("t", {"trail": "all"}),
            ("t", {"trail": "match"}),
            ("question", {"dialog": 1}),
            ("Escape", {"dialog": 0}),
            ("F11", {"fullscreen": 1}),
            ("Escape", {"fullscreen": 0}),
        ]
        for key, wanted in steps:
            self.press(key)
            self.expect(**wanted)

    def test_the_same_by_mouse(self):
        self.view_duel("--at", 50)
        steps = [
            ("step forward", {"t": 50.1}),
            ("next", {"t": 60}),
            ("step back", {"t": 59.9}),
            ("previous", {"t": 30}),
            ("backward", {"rate": -1}),
            ("play", {"rate": 0}),
            ("trail value", {"trail": "all"}),
            ("Auto", {"camera": "auto"}),
            ("Loop", {"loop": 1}),
        ]
        for control, wanted in steps:
            self.use(control)
            self.expect(**wanted)
        self.drag(self.spot("Speed"), self.spot("Speed", 1.2))
        self.expect(speed=256)
        self.use("speed value")
        self.expect(speed=1)
        self.use("Trail", 0.01)
        self.expect(trail="0")

    def test_holding_an_arrow_shuttles_and_shift_halves_it(self):
        self.view_duel("--at", 50)
        self.hold("Left")
        self.until(lambda state: state["rate"] == -1 and state["t"] < 50)
        self.hold("Shift_L")
        self.expect(rate=-0.5)
        self.release("Left")
        self.release("Shift_L")
        stopped = self.expect(rate=0)["t"]
        frames = self.state["frames"]
        self.press("i")
        self.assertEqual(self.until(lambda state: state["frames"] > frames and state["from"])["t"], stopped)

    def test_the_dot_is_where_the_timeline_was_clicked_at_either_scale(self):
        for scale, size in ((1, "800x600"), (2, "1800x1200")):
            self.view_duel("--ui-scale", scale, size=size)
            self.drag(self.on_timeline(20), self.on_timeline(75))
            t = self.until(lambda state: abs(state["t"] - 75) < 0.3)["t"]
            self.wait_for(lambda: self.color_on_map(t, 10) == RED, "the red dot")
            self.drag(self.on_timeline(50), self.on_timeline(101))
            self.expect(t=100, scale=scale)
            self.stop(self.process)

    def test_the_view_cuts_on_schedule_and_a_drag_leaves_it_but_a_zoom_does_not(self):
        self.view("duel.json", "--paused", "--at", 9.9)
        self.expect(camera="cuts", center_a=50)
        self.press("period")
        self.expect(t=10, center_a=20, center_b=10)
        self.point_at(*self.on_map(24, 12))
        under_pointer = self.on_map(24, 12)
        self.click(*under_pointer, button=4)
        self.expect(zoom=1.25, free=0)
        for before, after in zip(under_pointer, self.on_map(24, 12)):
            self.assertAlmostEqual(before, after, delta=1)
        self.drag((300, 300), (400, 300))
        self.until(lambda state: state["free"] and abs(self.on_map(24, 12)[0] - under_pointer[0] - 100) < 1.5)
        self.press("c")
        self.expect(camera="cuts", free=0, zoom=1, center_a=20)
        self.press("c", "c")
        self.expect(camera="follow", center_a=10, center_b=10)
        self.press("z")
        self.expect(camera="overview", center_a=50)

    def test_a_resized_window_lays_out_again_and_a_paused_one_draws_nothing(self):
        self.view_duel("--at", 30)
        self.xdotool("windowsize", self.window, 900, 640)
        self.expect(width=900)
        self.wait_for(lambda: self.color_on_map(30, 10) == RED, "the red dot")
        time.sleep(0.3)
        frames = self.state["frames"]
        time.sleep(0.7)
        self.assertEqual(self.state["frames"], frames)

    def test_a_dropped_file_opens_and_a_bad_one_leaves_the_replay_open(self):
        self.write("other match.json", duel("Other"))
        self.write("bad.json", '{"format":"trailback",\n"version":7,"log":[]}')
        self.view_duel("--at", 30)
        self.drop("bad.json")
        state = self.until(lambda state: "bad.json:2: " in state["notice"])
        self.assertEqual((state["title"], state["t"]), ("Duel", 30))
        self.drop("other match.json")
        self.expect(title="Other", notice="")
        self.drop("duel.json", "other match.json")
        self.expect(ghosts=4)

    def test_a_recap_ends_on_its_card_whose_buttons_work(self):
        self.view("duel.json", "--recap", 30)
        self.use("skip")
        self.expect(card=1, t=100)
        self.use("Watch again")
        self.until(lambda state: not state["card"] and state["recap"])
        self.press("End")
        self.use("Review in full")
        self.expect(recap=0, rate=1)
        self.press("r", "End")
        self.click(*self.spot("Close"))
        self.assertEqual(self.process.wait(30), 0)

    def test_a_best_moment_on_the_card_plays_again_and_returns_to_it(self):
        self.view("duel.json", "--recap", 30)
        self.use("skip")
        self.expect(card=1)
        self.use("moment 0")
        self.until(lambda state: not state["card"] and state["t"] < 100)
        self.until(lambda state: state["card"])

    def test_exit_at_end_returns_and_bad_starts_fail_with_a_reason(self):
        self.trailback("duel.json", "--recap", 0.3, "--exit-at-end", timeout=30)
        self.trailback("duel.json", "--from", 10, "--to", 20, "--speed", 256, "--exit-at-end", timeout=30)
        self.assertIn(
            "nobody is called", self.trailback("duel.json", "--camera", "follow:Zed", status=1).stderr
        )
        self.write("bad.json", '{"format":"trailback","version":7,"log":[]}')
        self.assertIn("trailback: bad.json:1: ", self.trailback("bad.json", status=1).stderr)
        del self.env["DISPLAY"], self.env["SDL_VIDEODRIVER"]
        self.assertIn("trailback render", self.trailback("duel.json", status=1).stderr)
