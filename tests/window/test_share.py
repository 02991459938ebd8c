"""Share in the real window."""

import json

from tests.support.program import needs_web
from tests.support.sharing import unpack
from tests.support.viewer import ViewerTest, duel


@needs_web
class Share(ViewerTest):
    def save(self, name):
        self.use("start export")
        self.until(lambda state: state["notice"].startswith("Saved") and " MB" in state["notice"])
        manifest, files = unpack(self.folder / name)
        return " ".join(manifest["options"]), list(files)

    def test_the_page_opens_on_the_moment_with_the_notes(self):
        self.view_duel("--at", 42, "--rename", "Red=Ruby")
        self.press("n")
        self.type_text("Look")
        self.press("Return")
        self.expect(notes=1)
        self.use("Share")
        self.assertEqual(
            self.save("duel-0m42s.html"),
            (
                "--rename Red=Ruby --at 42 --paused --camera overview --trail 10",
                ["duel.json", "duel.json.notes.json"],
            ),
        )

    def test_or_on_the_recap_or_the_search(self):
        self.view("duel.json", "--recap", 20, "--paused")
        self.press("ctrl+s")
        self.assertEqual(self.save("duel-0m00s.html")[0], "--recap 20")
        self.stop(self.process)
        self.write("other.json", duel(y=20))
        self.view("duel.json", "other.json", "--find", "event:Jump")
        self.expect(found=4)
        self.press("ctrl+s", "ctrl+a")
        self.type_text("both.html")
        options, files = self.save("both.html")
        self.assertEqual(
            (options.split()[:3], files),
            (["--find", "event:Jump", "--together"], ["duel.json", "other.json"]),
        )

    def test_notes_and_zones_that_come_back_are_dropped_on_their_match(self):
        notes = {
            "format": "trailback-notes",
            "version": 1,
            "replay": "first",
            "notes": [{"t": 1, "text": "A"}],
        }
        pond = {"name": "Pond", "points": [[0, 0], [9, 0], [9, 9]]}
        self.write("back/duel.json.notes (1).json", json.dumps(notes))
        self.write("back/other.json.notes.json", json.dumps({**notes, "replay": "second"}))
        self.write(
            "back/Yard.zones.json", json.dumps({"format": "trailback-map", "version": 1, "areas": [pond]})
        )
        self.view_duel()
        self.drop("back/duel.json.notes (1).json", "back/Yard.zones.json")
        self.expect(notes=1, zones=1, notice="Added 1 zone from Yard.zones.json")
        self.drop("back/duel.json.notes (1).json")
        self.expect(notes=1, notice="Every note of duel.json.notes (1).json is here already")
        self.drop("back/other.json.notes.json")
        self.until(lambda state: "on another recording" in state["notice"])
        self.assertEqual(
            json.loads((self.folder / "duel.json.notes.json").read_text())["notes"], notes["notes"]
        )
