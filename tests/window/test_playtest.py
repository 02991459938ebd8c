"""The Playtest page in the real window."""

import random

from tests.support.synthetic_playtest import ROUTES, run_text
from tests.support.viewer import ViewerTest

FIRST_ROUTE_COLOR, SECOND_ROUTE_COLOR = (0xFF, 0x9F, 0x43), (0x56, 0xB4, 0xE9)


class Playtest(ViewerTest):
    def setUp(self):
        super().setUp()
        dice = random.Random(1)
        for i in range(10):
            self.write(f"runs/m{i}.json",
                       run_text(dice, ROUTES["north" if i < 6 else "south"], 30, build=i % 2))

    def test_a_folder_explains_itself_from_the_library_and_a_route_opens(self):
        self.view("runs", size="1440x900")
        self.use("Playtest")
        self.expect(routes=2)
        self.wait_for(lambda: {FIRST_ROUTE_COLOR, SECOND_ROUTE_COLOR}
                      <= set(self.screenshot().convert("RGB").crop((0, 140, 1440, 340)).getdata()))
        self.use("route 1")
        self.expect(found=4, routes=None)
        self.press("Escape")
        self.expect(routes=2, search="")
        self.use("On the map")
        self.expect(compared=True)

    def test_it_starts_on_the_page_narrowed_by_a_search(self):
        self.view("runs", "--playtest", "--find", "y>50")
        self.expect(routes=1)
        self.press("ctrl+p")
        self.expect(routes=None, found=6)
