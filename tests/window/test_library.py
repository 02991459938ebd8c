"""Browsing, live view and many matches at once, in the real window."""

import gzip
import json
import os

from tests.support.program import replay_text
from tests.support.viewer import YARD, ViewerTest, duel


class Library(ViewerTest):
    def test_a_folder_is_browsed_and_its_replays_open(self):
        self.write("tests/old.json", duel("Older"))
        os.utime(self.folder / "tests/old.json", (1, 1))
        self.write("tests/new.json", duel("Newer"))
        self.write("tests/new.json.notes.json", '{"format":"trailback-notes","version":1,"notes":[]}')
        self.write("tests/yard.json", json.dumps(YARD))
        self.write("tests/inner/readme.txt", "Nothing to see.\n")
        self.view("tests")
        self.expect(library=1, entries=["inner", "Newer", "Older"])
        self.use("card 0")
        self.expect(entries=[])
        self.press("BackSpace")
        self.expect(entries=["inner", "Newer", "Older"])
        self.press("End", "Return")
        self.expect(library=0, title="Older")
        self.press("ctrl+o")
        self.use("Recent")
        self.expect(entries=["Older"])
        self.press("Escape")
        self.expect(library=0, title="Older")

    def test_of_a_thousand_files_only_those_in_view_are_read(self):
        for number in range(1000):
            self.write(
                f"many/{number:04}.json", replay_text([{"t": 1, "type": "end"}], title=f"Match {number}")
            )
        self.view("many")
        self.until(lambda state: len(state["entries"]) == 1000 and state["entries"][0])
        self.press("End")
        entries = self.until(lambda state: state["entries"][-1])["entries"]
        self.assertLess(sum(map(bool, entries)), 60)

    def test_size_preferences_and_recent_files_persist(self):
        self.view("duel.json", "--paused", size="1000x700")
        self.press("c", "bracketright", "ctrl+q")
        self.assertEqual(self.process.wait(30), 0)
        self.view(size=None)
        self.expect(width=1000, entries=["Duel"])
        self.use("card 0")
        self.expect(camera="overview", trail="20")

    def test_a_long_load_shows_progress_and_can_be_cancelled(self):
        # A hundred million records of an unknown type: slow to read, and small on disk and in memory.
        head = gzip.compress(b'{"format":"trailback","version":1,"log":[\n')
        self.write("long.json.gz", head + gzip.compress(b'{"t":0,"type":"x"},\n' * 500000) * 200)
        self.view_duel("--at", 30)
        self.drop("long.json.gz")
        self.expect(busy=1)
        self.press("Escape")
        self.expect(busy=0, title="Duel", t=30, notice="Cancelled")


class Live(ViewerTest):
    def record(self, first, last):
        with open(self.folder / "live.json", "a") as file:
            file.writelines(
                json.dumps({"t": t, "type": "sample", "at": [[1, t, 0]]}) + ",\n"
                for t in range(first, last + 1)
            )

    def start_match(self, title):
        self.write(
            "live.json", f'{{"format":"trailback","version":1,"id":"{title}","title":"{title}","log":[\n'
        )

    def test_it_keeps_up_lets_one_look_back_and_notices_the_next_match(self):
        self.view("live.json", "--live")
        self.start_match("First")
        self.record(0, 20)
        self.expect(title="First", t=20, at_edge=1)
        self.record(21, 60)
        self.assertGreater(self.expect(duration=60)["t"], 59.5)
        self.press("space")
        self.click(*self.on_timeline(30))
        looked_at = self.until(lambda state: abs(state["t"] - 30) < 1)["t"]
        self.record(61, 80)
        self.expect(duration=80, t=looked_at, at_edge=0)
        self.use("live")
        self.expect(t=80, at_edge=1)
        self.start_match("Second")
        self.record(0, 5)
        self.expect(title="Second", duration=5, t=5)


class ManyMatches(ViewerTest):
    def setUp(self):
        super().setUp()
        for age, (name, y, build) in enumerate((("a", 10, "old"), ("b", 25, "new"))):
            os.utime(
                self.write(f"runs/{name}.json", duel(name, y, tags={"build": build})), (9 - age, 9 - age)
            )

    def test_a_selection_plays_together_and_a_ghost_opens_its_match(self):
        self.view("runs", "--paused", "--at", 30)
        self.expect(entries=["a", "b"])
        self.use("choose 0")
        self.use("choose 1")
        self.use("play together")
        self.expect(ghosts=4, t=30)
        self.click(*self.on_map(30, 25))
        self.expect(title="b", t=30, selected=1, ghosts=0)
        self.press("Escape")
        self.expect(ghosts=4)

    def test_the_bar_recolours_and_realigns_the_ghosts(self):
        self.view("runs/a.json", "runs/b.json", "--paused", "--at", 20)
        self.wait_for(lambda: self.color_on_map(20, 10) == self.color_on_map(20, 25) == (255, 159, 67))
        self.use("color by tag")
        self.wait_for(
            lambda: {self.color_on_map(20, y) for y in (10, 25)} == {(255, 159, 67), (86, 180, 233)}
        )
        self.use("align event")
        self.use("row 0")
        self.expect(t=15)
        self.press("ctrl+c")
        self.until(lambda state: "Copied" in state["notice"])
        self.assertIn("--color-by tag:build --align event:Jump --at 0 ", self.clipboard())

    def test_a_hot_spot_lists_its_moments_and_one_plays_from_five_seconds_before(self):
        self.view("runs/a.json", "runs/b.json", "--paused")
        self.use("Heat")
        self.until(lambda state: abs(state["heat"] - 400) < 0.01)
        self.use("heat team")
        self.until(lambda state: abs(state["heat"] - 200) < 0.01)
        self.click(*self.on_map(60, 25))
        self.expect(moments=1)
        self.click(*self.spot("row 0"))
        self.assertGreater(self.expect(title="b", rate=1)["t"], 50)
        self.press("space", "ctrl+Right")
        self.expect(t=60)

    def test_groups_are_compared_and_different_maps_are_not_mixed(self):
        self.view("runs", "--compare", "build", "--paused")
        self.expect(compared=1, ghosts=4)
        self.write("museum.json", duel(map="museum"))
        self.drop("duel.json", "museum.json")
        self.until(lambda state: "--mix-maps" in state["notice"] and state["compared"])
