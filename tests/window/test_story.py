"""Rounds, deaths and renaming in the real window."""

import shlex

from PIL import Image

from tests.support.program import replay_text
from tests.support.viewer import YARD, ViewerTest

MAGENTA = (255, 0, 255)
MATCH = replay_text([
    {"t": 0, "type": "spawn", "id": 1, "team": "a", "pos": [20, 20]},
    {"t": 0, "type": "spawn", "id": 2, "team": "b", "pos": [70, 40]},
    {"t": 0, "type": "round"},
    {"t": 8, "type": "event", "name": "Kill", "subject": 1, "object": 2},
    {"t": 8, "type": "despawn", "id": 2, "died": True},
    {"t": 9, "type": "round_end", "winner": "a"},
    {"t": 12, "type": "round"},
    {"t": 20, "type": "end"},
], map=YARD)


class StoryTest(ViewerTest):
    def setUp(self):
        super().setUp()
        self.log_file = self.write("match.json", MATCH)
        self.view("match.json", "--paused", "--camera", "overview")

    def test_keys_go_to_rounds_and_a_click_goes_to_a_death(self):
        self.press("ctrl+Next")
        self.expect(t=12, listed=1)
        self.press("ctrl+Prior")
        self.expect(t=0)
        self.use("row 0")
        self.expect(t=8)

    def test_a_name_and_colour_reach_the_export_and_the_copied_command(self):
        self.press("Tab", "F2")
        self.until(lambda state: state["dialog"])
        self.type_text("Vex")
        self.press("Tab", "Tab")
        self.type_text("f0f")
        self.press("Return")
        self.expect(dialog=0)
        self.press("ctrl+e")
        self.until(lambda state: state["dialog"])
        self.press("ctrl+a")
        self.type_text("out.png")
        self.press("Return")
        self.expect(dialog=0, notice="Saved out.png")
        with Image.open(self.folder / "out.png") as picture:
            self.assertIn(MAGENTA, set(picture.convert("RGB").getdata()))

        self.press("ctrl+c")
        self.until(lambda state: "Copied" in state["notice"])
        words = shlex.split(self.clipboard(), comments=True)
        self.assertEqual(words[2:6], ["--rename", "id:1=Vex", "--team-color", "a=f0f"])
        self.assertEqual(self.trailback_json("query", *words[1:6], "--at", 0)["entities"][0]["name"], "Vex")
        self.assertEqual(self.log_file.read_text(), MATCH)
