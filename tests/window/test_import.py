"""The real window asks how to read a log."""

from tests.support.program import ROOT
from tests.support.viewer import ViewerTest

ASKING = 5
SECOND_ENTITY_COLOR = (0x56, 0xB4, 0xE9)


class Asking(ViewerTest):
    def setUp(self):
        super().setUp()
        rows = "".join(f"{frame},{who},{frame + 0.5},{y}\n" for frame in range(31)
                       for who, y in (("A", 1), ("B", 9)))
        self.write("log.csv", "Bild,Wer,Ost,Nord\n" + rows)

    def test_the_answers_that_release_1_1_saved_still_serve(self):
        self.write(".config/trailback/logs.json",
                   (ROOT / "tests/compat/version1.1/settings/logs.json").read_text())
        self.view("log.csv", "--paused")
        self.expect(dialog=0, drawn=1, duration=3)

    def test_a_log_that_stops_is_asked_about_once(self):
        self.view("log.csv", "--paused")
        self.expect(dialog=ASKING)
        self.wait_for(lambda: SECOND_ENTITY_COLOR in self.screenshot().convert("RGB").crop((900, 360, 1110,
                                                                                            650)).getdata())
        self.type_text("10")
        self.use("open log")
        self.expect(dialog=0, drawn=2, duration=3)
        self.stop(self.process)
        self.view("log.csv", "--paused")
        self.expect(dialog=0, drawn=2, duration=3)
