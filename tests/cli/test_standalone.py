"""The self-contained player, which a game ships."""

import re
import shutil
from pathlib import Path

from PIL import Image

from tests.cli.test_player_library import DECLARED
from tests.support.pictures import share_that_differs
from tests.support.program import BUILD, HEIST, ROOT, ProgramTest, needs, plain_build_only
from tests.support.viewer import duel

LIBRARY = BUILD / "standalone/libtrailback-player.so"


@plain_build_only
@needs(LIBRARY.exists(), "`make setup standalone`")
class Standalone(ProgramTest):
    def setUp(self):
        super().setUp()
        shutil.copy(LIBRARY, self.folder)
        self.run_program(
            "cc",
            "-DHAS_OWN_LIBRARIES",
            "-rdynamic",
            f"-I{LIBRARY.parent}",
            ROOT / "tests/support/programs/recap_game.c",
            LIBRARY.name,
            "-Wl,-rpath,/:$ORIGIN",
            "-o",
            "game",
        )

    def picture(self, *game, replay="heist.json", seconds=40):
        self.run_program(*game, replay, seconds, "frame.raw")
        return Image.frombytes("RGBA", (640, 360), (self.folder / "frame.raw").read_bytes())

    def test_it_needs_only_libc_and_libm_and_shows_only_its_own_functions(self):
        needed = re.findall(r"NEEDED.*\[([a-z]+)", self.run_program("readelf", "-d", LIBRARY).stdout)
        self.assertEqual(set(needed) - {"ld"}, {"libc", "libm"})
        self.assertEqual(
            set(self.run_program("nm", "-Dj", "--defined-only", LIBRARY).stdout.split()), DECLARED
        )

    def test_in_a_bare_chroot_it_draws_the_recap_and_its_card_as_the_ordinary_one_does(self):
        self.run_program(HEIST, "--bots", "--seed", 41, "-o", "heist.json")
        for path in re.findall(r"/lib\S*/(?:libc\.|libm\.|ld-)\S+", self.run_program("ldd", "./game").stdout):
            self.write(path[1:], Path(path).read_bytes()).chmod(0o755)
        bare = ("unshare", "--map-root-user", f"--root={self.folder}", "/game")
        for seconds in (10, 40):
            drawn = self.picture(*bare, seconds=seconds)
            self.assertLess(
                share_that_differs(drawn, self.picture(BUILD / "tests/recap_game", seconds=seconds)), 0.001
            )
        self.write("a.json", duel("Some words"))
        self.write("b.json", duel("Other words"))
        self.assertNotEqual(
            *(self.picture(*bare, replay=name, seconds=1).tobytes() for name in ("a.json", "b.json"))
        )

    def test_it_finds_the_systems_fonts_for_other_scripts(self):
        self.write("a.json", duel("美術館"))
        self.write("b.json", duel("試合中"))
        self.assertNotEqual(
            *(self.picture("./game", replay=name, seconds=1).tobytes() for name in ("a.json", "b.json"))
        )
