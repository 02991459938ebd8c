"""The player's binary interface, on which games built against an earlier header depend."""

import ctypes
import itertools
import re
import struct
import unittest

from tests.recorder import test_library as recorder
from tests.support.program import BUILD, ROOT, ProgramTest, plain_build_only

HEADER = ROOT / "viewer/trailback_player.h"
DECLARED = set(re.findall(r"^TRAILBACK_PLAYER_API .*?(\w+)\(", HEADER.read_text(), re.M))
SHARED, STATIC = BUILD / "libtrailback-player.so", BUILD / "libtrailback-player.a"

# These numbers never change: a new member takes a reserved slot.
LAYOUTS = {
    "trailback_player_options": (88, {"map": 0, "recap_seconds": 8, "pixel_order": 16, "folder": 80}),
    "trailback_view": (104, {"camera": 0, "follow": 4, "trail_seconds": 8, "scale": 16, "badge": 24,
                             "controls": 32}),
}
CONSTANTS = {
    "PIXELS": {"RGBA": 0, "BGRA": 1},
    "CAMERA": {"CUTS": 0, "OVERVIEW": 1, "FOLLOW": 2, "AUTO": 3},
    "CONTROLS": {"SIMPLE": 0, "SHUTTLE": 1, "NONE": 2, "BARE": 3},
    "PLAYER": {"AT_END": 1, "RECORDING": 2, "IN_RECAP": 4, "WANTS_CLOSE": 8},
}


@plain_build_only
class PlayerLibrary(ProgramTest):
    symbols = recorder.Libraries.symbols

    def exports(self):
        return [self.symbols("-D", "--defined-only", SHARED), self.symbols("-g", "--defined-only", STATIC)]

    def assert_compiler_agrees(self, claims):
        self.write("claims.c", f'#include "{HEADER}"\n#include <stddef.h>\n' +
                   "".join(f'_Static_assert({claim}, "{claim}");\n' for claim in claims))
        self.run_program("cc", "-std=c11", *recorder.STRICT, "-fsyntax-only", "claims.c")

    @unittest.skipUnless(struct.calcsize("P") == 8, "the numbers are those of 64-bit machines")
    def test_structs_keep_their_layout(self):
        for name, (size, offsets) in LAYOUTS.items():
            members = [f"offsetof({name}, {member}) == {at}" for member, at in offsets.items()]
            self.assert_compiler_agrees([f"sizeof({name}) == {size}", *members])

    def test_constants_keep_their_values(self):
        self.assert_compiler_agrees(f"TRAILBACK_{group}_{name} == {value}"
                                    for group, values in CONSTANTS.items() for name, value in values.items())

    def test_the_manual_lists_every_word(self):
        library = ctypes.CDLL(str(SHARED))
        key, english = library.trailback_player_word_key, library.trailback_player_word_english
        key.restype = english.restype = ctypes.c_char_p
        keys = list(itertools.takewhile(bool, map(key, itertools.count())))
        self.assertIn(b"wins", keys)
        manual = (ROOT / "docs/embedding.md").read_bytes()
        self.assertEqual([key for key in keys if b"`%s` %s" % (key, english(key)) not in manual], [])

    def test_no_released_function_has_disappeared(self):
        released = set((ROOT / "tests/compat/player_symbols.txt").read_text().split())
        self.assertIn("trailback_player_open", released)
        self.assertEqual([released - exported for exported in self.exports()], [set(), set()])

    def test_both_libraries_define_the_headers_functions_and_nothing_else(self):
        self.assertEqual([name for name in DECLARED if not name.startswith("trailback_player_")], [])
        self.assertEqual(self.exports(), [DECLARED, DECLARED])

    def test_the_soname_carries_the_major_version(self):
        self.assertRegex(self.run_program("readelf", "-d", SHARED).stdout,
                         r"SONAME.*\[libtrailback-player\.so\.1\]")

    def test_a_cpp_game_can_record_and_play_with_both_headers(self):
        self.write("game.cpp", """#include <trailback_player.h>
            #include <trailback.h>
            int main() {
                trailback_recorder *rec = trailback_open("match.json", nullptr);
                for (int second = 0; second <= 7; second++) {
                    trailback_move(rec, 1, second, 0, 0);
                    trailback_tick(rec, second);
                }
                trailback_close(rec, nullptr);
                trailback_player_options options{};
                trailback_player *player = trailback_player_open("match.json", &options);
                trailback_view view{};
                view.camera = TRAILBACK_CAMERA_OVERVIEW;
                trailback_player_set_view(player, &view);
                const double seconds = trailback_player_duration(player);
                trailback_player_close(player);
                return static_cast<int>(seconds);
            }""")
        for compiler in ["g++", "clang++"]:
            self.run_program(compiler, "-std=c++11", *recorder.STRICT, "-Wold-style-cast", "game.cpp",
                             f"-I{HEADER.parent}", f"-I{ROOT / 'recorder'}", SHARED, f"-Wl,-rpath,{BUILD}",
                             BUILD / "libtrailback.a", "-pthread")
            self.run_program("./a.out", status=7)
