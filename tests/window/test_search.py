"""Searching, reels, zones and markup in the real window; and other keyboards."""

import json

from PIL import Image

from tests.support.viewer import ViewerTest, duel

IN_TURN, TOGETHER = 1, 2
NOTE_COLOR = (0xC9, 0xA7, 0xFF)


class Search(ViewerTest):
    def test_a_search_is_played_and_a_zone_and_an_arrow_are_there_after_a_restart(self):
        self.view_duel("--at", 50)
        self.press("slash")
        self.type_text("event:Ju")
        self.press("Tab")
        self.expect(search="event:Jump ", found=2)
        self.use("Play all")
        self.until(lambda state: state["reel"] == IN_TURN and 10 < state["t"] < 16)
        self.use("next")
        self.until(lambda state: state["moment"] == 1 and 20 <= state["t"] <= 26)
        self.press("Escape")
        self.expect(reel=0, t=50)

        self.use("zone tool")
        self.drag(self.on_map(60, 5), self.on_map(80, 15))
        self.expect(zones=1)
        self.type_text("Far side")
        self.press("Return", "w")
        self.expect(tool=2)
        self.drag(self.on_map(20, 30), self.on_map(40, 30))
        self.expect(notes=1)
        self.stop(self.process)

        self.view_duel("--at", 50)
        self.expect(zones=1, notes=1)
        x, y = self.on_map(30, 30)
        self.wait_for(lambda: NOTE_COLOR in self.screenshot().convert("RGB").crop((x, y - 3, x + 1, y
                                                                                   + 4)).getdata())
        self.press("slash")
        self.type_text("in:fa")
        self.press("Return")
        self.expect(search='in:"Far side" ', found=1)
        [zone, _] = self.trailback_json("report", "duel.json", "--json")["zones"]
        self.assertEqual((zone["name"], round(zone["median_time_to_reach"])), ("Far side", 60))

    def test_a_folder_is_searched_from_the_library_and_its_reel_exported(self):
        for y in (10, 20, 30):
            self.write(f"runs/y{y}.json", duel(y=y))
        self.view("runs")
        self.expect(library=1)
        self.press("slash")
        self.expect(ghosts=6)
        self.type_text("event:Smoke y>15")
        self.expect(found=2, reel=TOGETHER)
        self.press("ctrl+Return")
        self.expect(reel=IN_TURN)
        self.press("Up", "Up", "Up", "ctrl+e", "ctrl+a")
        self.type_text("reel.gif")
        self.use("960x540")
        self.press("Return")
        self.expect(notice="Saved reel.gif")
        with Image.open(self.folder / "reel.gif") as reel:
            self.assertEqual(reel.n_frames, 2 * 6 * 30 // 8)

    def test_a_live_match_is_searched_as_it_grows(self):
        head = '{"format":"trailback","version":1,"log":[\n'
        hit = '{"t":%d,"type":"event","name":"Hit"},\n'
        live = self.write("live.json", head + hit % 1)
        self.view("live.json", "--live", "--find", "event:Hit")
        self.expect(found=1)
        with live.open("a") as file:
            file.write(hit % 2)
        self.expect(found=2)

    def test_heat_from_the_command_line_shows_the_whole_map_and_names_its_event(self):
        self.view("duel.json", "--paused", "--at", 20, "--heat", "--of", "event:Jump")
        self.expect(heat=2, camera="overview")
        self.assertIn("heat of event", self.state["controls"])
        self.press("h")
        self.expect(heat=None, camera="cuts")


class Keyboards(ViewerTest):
    """Keys are named by their places: 34 and 35 are [ and ], 59 and 60 are the comma and the period."""

    def use_layout(self, name):
        self.run_program("setxkbmap", name)
        self.addCleanup(self.run_program, "setxkbmap", "us")
        self.view_duel("--at", 50)

    def test_signs_work_where_a_russian_layout_has_letters(self):
        self.use_layout("ru")
        self.press("35", "60", "60")
        self.expect(trail="20", t=50.2)
        self.press("34", "59")
        self.expect(trail="10", t=50.1)
        self.press("57", "34", "59", "Return")
        self.expect(notes=1)
        self.assertEqual(json.loads((self.folder / "duel.json.notes.json").read_text())["notes"][0]["text"],
                         "хб")

    def test_ctrl_minus_works_on_azerty(self):
        self.use_layout("fr")
        self.press("ctrl+15")
        self.expect(scale=0.875, t=50)
