"""The recorder's own tests, on trailback.dll."""

from tests.support.wine import HELPERS, WINDOWS, WINE, UnderWine, on_drive, suites_under_wine


class OnTheDll(UnderWine):
    game = [WINE, HELPERS / "scripted_game.exe"]

    def setUp(self):
        super().setUp()
        self.env["WINEPATH"] = on_drive(WINDOWS)


def load_tests(loader, tests, pattern):
    names = ["recording", "recording_level", "recording_story"]
    return suites_under_wine(loader, [f"tests.recorder.test_{name}" for name in names], OnTheDll)
