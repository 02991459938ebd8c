"""The example game in a real window."""

import json
import re

import numpy

from tests.support.program import HEIST
from tests.support.window import PATIENCE_S, WindowTest


def is_extra_sample(record):
    """The recorder adds one, between its regular ones, when it pauses or closes."""
    return record["type"] == "sample" and round(record["t"] * 1000) % 100 != 0


class PlayingTheHeist(WindowTest):
    def showing(self):
        """What the title says: the mode, and the whole seconds on its clock."""
        found = re.search(r" - (.+) (\d+):(\d\d)$", self.xdotool("getwindowname", self.window).strip())
        return (found[1], 60 * int(found[2]) + int(found[3])) if found else ("", 0)

    def wait_until(self, mode, on_the_clock=lambda seconds: True):
        def reached():
            shown, seconds = self.showing()
            return shown == mode and on_the_clock(seconds)

        self.wait_for(reached, mode)

    def log_so_far(self):
        text = (self.folder / "match.json").read_text()
        return json.loads(text.rstrip().rstrip(",") + "]}")["log"]

    def quit_and_read(self):
        self.press("Escape")
        self.assertEqual(self.process.wait(PATIENCE_S), 0, self.log.read_text())
        return json.loads((self.folder / "match.json").read_text())["log"]

    def thief_x_on_screen(self):
        """Where the thief's colour is in the upper part of the window, clear of any controls."""
        pixels = numpy.asarray(self.screenshot().convert("RGB"))[60:660, :1000]
        columns = numpy.nonzero((pixels == (0xff, 0x9f, 0x43)).all(axis=2))[1]
        return numpy.median(columns) if columns.size else None

    def test_an_instant_replay_leaves_no_trace_in_the_match(self):
        rules = ("--seed", 3, "--time-limit", 4)
        self.launch(HEIST, "--watch", *rules, "-o", "match.json")
        self.wait_until("Playing", lambda seconds: seconds >= 1)
        self.press("r")
        self.wait_until("Instant replay")
        frozen = self.log_so_far()
        self.hold("Right")
        self.wait_until("Instant replay", lambda seconds: seconds >= 1)
        self.release("Right")
        self.hold("Left")
        self.wait_until("Instant replay", lambda seconds: seconds == 0)
        self.release("Left")
        self.press("space", "e", "f")
        self.assertEqual(self.log_so_far(), frozen)
        self.press("r")
        self.wait_until("Recap")
        log = [record for record in self.quit_and_read() if not is_extra_sample(record)]

        self.assertEqual([record["t"] for record in log if record["type"] == "sample"],
                         [tenths / 10 for tenths in range(41)])
        self.run_program(HEIST, "--bots", *rules, "-o", "unbroken.json")
        self.assertEqual(log, json.loads((self.folder / "unbroken.json").read_text())["log"])

    def test_the_keys_play_the_game_and_do_nothing_to_it_during_a_replay(self):
        self.launch(HEIST, "--seed", 1, "-o", "match.json")
        self.wait_until("Ready")
        self.hold("d")
        self.wait_until("Playing", lambda seconds: seconds >= 1)
        self.release("d")
        self.press("space", "f")
        at_rest = self.showing()[1] + 2
        self.wait_until("Playing", lambda seconds: seconds >= at_rest)

        self.press("r")
        self.wait_until("Instant replay")
        paused_at = self.log_so_far()[-1]["t"]
        at_first = self.wait_for(self.thief_x_on_screen, "the thief in the replay")
        self.hold("Right")
        self.wait_for(lambda: (self.thief_x_on_screen() or 0) > at_first + 10, "the replay to play")
        self.release("Right")
        self.hold("Left")
        self.wait_for(lambda: (self.thief_x_on_screen() or 1e9) <= at_first, "the replay to rewind")
        self.release("Left")
        self.press("e", "r")
        self.wait_until("Playing", lambda seconds: seconds >= int(paused_at) + 1)
        log = self.quit_and_read()

        samples = [record for record in log if record["type"] == "sample" and not is_extra_sample(record)]
        thief = {sample["t"]: sample["at"][0][1:3] for sample in samples}
        self.assertGreater(thief[samples[-1]["t"]][0], 11)
        for t, (x, y) in thief.items():
            self.assertEqual(y, 1)
            if t >= paused_at:
                self.assertAlmostEqual(x, thief[samples[-1]["t"]][0], delta=0.05)
        self.assertEqual(list(thief), [tenths / 10 for tenths in range(len(thief))])
        self.assertEqual([record["name"] for record in log if record["type"] == "event"], ["Decoy"])
        self.assertIn("Attack1", [record.get("value") for record in log])
        self.assertEqual(log[-1]["result"], "Abandoned")
