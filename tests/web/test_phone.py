"""A shared page on a phone, by touch."""

from tests.support.page import PHONE, PageTest
from tests.support.viewer import duel

RED, BLUE = (255, 0, 0), (0, 0, 255)
CANVAS_SIZE = "(canvas => `${canvas.width}x${canvas.height}`)(document.querySelector('canvas'))"


class Phone(PageTest):
    def test_it_gets_the_recap_and_then_the_players_view(self):
        tab = self.visit(self.share("duel.json"), **PHONE)
        self.expect_address("#recap")
        self.assertEqual(tab.value(CANVAS_SIZE), "780x1688")
        tab.tap(tab.control("skip"))
        review = tab.control("Review in full")
        self.assertIsNone(tab.value("document.querySelector('.buttons [name=Close]')"))
        tab.tap(review)
        tab.control("speed")
        x, y = tab.control("play")
        tab.tap((x, y))
        tab.touch([(x + 60, y)], [(x + 120, y)], [(385, y)])
        self.expect_address("#t=100")
        tab.resize((844, 390), 3)
        tab.wait_for(f"{CANVAS_SIZE} === '2532x1170'")
        self.until(lambda: 330 < tab.control("play")[1] < 390)
        tab.tap(tab.control("menu"))
        tab.tap(tab.middle_of("#recap"))
        tab.control("skip")
        tab.tap(tab.control("menu"))
        tab.tap(tab.middle_of("#switch"))
        tab.control("Heat")

    def test_fingers_drag_and_pinch_and_a_double_tap_fits_the_map_again(self):
        tab = self.visit(
            self.share("duel.json", "--at", 50, "--paused", "--camera", "overview", "--trail", 0), **PHONE
        )
        tab.crop = (0, 600, 780, 1400)
        x, y, _ = self.spot(BLUE)
        tab.touch([(100, 600)], [(110, 610)], [(140, 650)])
        self.spot(BLUE, lambda *now: abs(now[0] - x - 80) < 4 and abs(now[1] - y - 100) < 4)
        # Twice as far from the middle of the fingers.
        middle = x / 2 + 40, (y + 600) / 2 + 70
        tab.touch(
            *([(middle[0] - reach, middle[1]), (middle[0] + reach, middle[1])] for reach in (40, 50, 65, 80))
        )
        self.spot(BLUE, lambda *now: abs(now[0] - x - 80) < 8 and abs(now[1] - y - 60) < 8)
        tab.tap((60, 640))
        tab.tap((60, 640))
        self.spot(BLUE, lambda *now: abs(now[0] - x) < 2 and abs(now[1] - y) < 2)

    def test_a_finger_scrolls_the_library_without_opening_what_it_went_down_on(self):
        for number in range(9):
            self.write(f"runs/{number}.json", duel(title=f"Duel {number}", y=number))
        tab = self.visit(self.share("runs"), **PHONE)
        x, y = tab.control("card 1")
        tab.touch([(x, y + 100)], [(x, y)], [(x, y - 250)])
        tab.wait_for("!document.querySelector('[name=\"card 0\"]')")
        tab.tap(tab.control("card 2"))
        tab.wait_for("/^#match=\\d.json&recap$/.test(location.hash)")
