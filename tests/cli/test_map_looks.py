"""What the map takes from files beside the replay: icons, the art in an image, and the names of ghosts."""

import numpy
from PIL import Image

from tests.support.program import ProgramTest, replay_text
from tests.support.viewer import YARD, duel

MAGENTA = (255, 0, 255)
# The yard is 100 by 60, so these give five pixels to the unit.
BARE = ("--bare", "--size", "500x300", "--camera", "overview")


def count(picture, color):
    return int((picture == color).all(axis=2).sum())


class LooksTest(ProgramTest):
    def still(self, *arguments):
        self.warnings = self.trailback("render", *arguments, "-o", "still.png").stderr
        with Image.open(self.folder / "still.png") as picture:
            return numpy.asarray(picture).astype(int)


class ImageIcons(LooksTest):
    def setUp(self):
        super().setUp()
        (self.folder / "match" / "art").mkdir(parents=True)

    def with_icon(self, icon, kind="object"):
        spawn = {"t": 0, "type": "spawn", "id": 1, "kind": kind, "color": "#00ff00", "pos": [50, 30]}
        self.write("match/a.json", replay_text([{**spawn, "icon": icon} if icon else spawn], map=YARD))
        return self.still("match/a.json", *BARE)

    def test_an_image_beside_the_replay_is_drawn_upright_in_its_own_colours(self):
        icon = Image.new("RGBA", (300, 300))
        icon.paste(MAGENTA, (0, 0, 300, 150))
        icon.save(self.folder / "match/art/gem.png")
        for path, kind in (("art/gem.png", "object"), ("art\\gem.png", "player")):
            picture = self.with_icon(path, kind)
            self.assertEqual(self.warnings, "")
            self.assertGreater(count(picture[140:150, 240:260], MAGENTA), 30)
            self.assertEqual(count(picture[150:], MAGENTA), 0)

    def test_one_that_cannot_be_used_is_the_plain_dot_and_check_says_why(self):
        Image.new("RGB", (1025, 4), MAGENTA).save(self.folder / "match/wide.png")
        (self.folder / "match/heavy.png").write_bytes(bytes(4 * 1024 * 1024 + 1))
        self.write("match/text.png", "not an image")
        plain = self.with_icon(None)
        causes = {"wide.png": "1024", "heavy.png": "4 MiB", "text.png": "PNG", "gone.png": "", "art/": ""}
        for path, cause in causes.items():
            self.assertTrue(numpy.array_equal(self.with_icon(path), plain), path)
            self.assertEqual(self.warnings, "")
            remarks = self.trailback("check", "match/a.json", status=1).stdout
            self.assertRegex(remarks, f'a.json.*"{path}".*{cause}')

    def test_their_number_is_limited(self):
        events = [{"t": 0, "type": "event", "name": "Ping", "icon": f"{n}.png"} for n in range(257)]
        for n in range(257):
            Image.new("RGB", (1, 1)).save(self.folder / f"{n}.png")
        self.write("many.json", replay_text(events))
        self.assertIn("limit of 256", self.trailback("check", "many.json", status=1).stdout)

    def test_an_export_does_not_replace_one(self):
        Image.new("RGB", (8, 8), MAGENTA).save(self.folder / "match/gem.png")
        before = (self.folder / "match/gem.png").read_bytes()
        self.with_icon("gem.png")
        refusal = self.trailback("render", "match/a.json", "-o", "match/gem.png", status=1)
        self.assertIn("an icon of", refusal.stderr)
        self.assertEqual((self.folder / "match/gem.png").read_bytes(), before)


class Radar(LooksTest):
    def on_radar(self, border, art=(200, 0, 0), at=(30, 70), axes="xy"):
        """The art covers x from 10 to 50, and the second and third tenth from the top."""
        radar = Image.new("RGBA", (1000, 1000), border)
        radar.paste(art, (100, 100, 500, 300))
        radar.save(self.folder / "radar.png")
        self.write("a.json", replay_text([{"t": 0, "type": "spawn", "id": 1, "color": "#ff00ff", "pos": at}]))
        options = ("--map", "radar.png", "--map-bounds", "0,0,100,100", "--axes", axes)
        return self.still("a.json", *options, "--bare", "--size", "400x200")

    def test_the_view_fits_the_art_and_not_its_border(self):
        for border in ((0, 0, 0, 0), (0, 0, 0, 255), (20, 40, 90, 255)):
            for axes, at in (("xy", (30, 80)), ("x-y", (30, 20))):
                picture = self.on_radar(border, at=at, axes=axes)
                is_art = picture[:, :, 0] - picture[:, :, 2] > 100
                self.assertGreater(is_art.mean(), 0.85, (border, axes))
                self.assertFalse(is_art[0].any() or is_art[-1].any())

    def test_a_player_out_on_the_border_stays_in_view(self):
        self.assertGreater(count(self.on_radar((0, 0, 0, 0), at=(70, 40)), MAGENTA), 50)

    def test_dark_art_is_hardly_dimmed_and_white_art_enough_to_read_names_on(self):
        self.assertGreater(self.on_radar((0, 0, 0, 0), art=(100, 100, 100))[50, 100, 0], 90)
        self.assertLess(self.on_radar((0, 0, 0, 0), art=(255, 255, 255))[50, 100, 0], 170)


class Ghosts(LooksTest):
    def ghosts(self, *paths, name="Red"):
        for path, y in zip(paths, (10, 25)):
            (self.folder / path).parent.mkdir(exist_ok=True)
            self.write(path, duel(y=y).replace('"Red"', f'"{name}"'))
        return self.still(*paths, "--at", 20, *BARE)

    def test_they_are_labelled_by_match_and_not_by_name(self):
        picture = self.ghosts("monday.json", "friday.json")
        self.assertTrue(numpy.array_equal(picture, self.ghosts("monday.json", "friday.json", name="Thief")))
        changed = (picture != self.ghosts("tuesday.json", "friday.json")).any(axis=2)
        self.assertTrue(changed[220:290, 50:150].any())
        self.assertFalse(changed[140:215, 50:150].any())

    def test_files_of_one_name_go_by_their_folders(self):
        picture = self.ghosts("monday/a.json", "friday/a.json")
        self.assertFalse(numpy.array_equal(picture, self.ghosts("tuesday/a.json", "friday/a.json")))
