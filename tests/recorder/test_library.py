"""The recorder as games get it: two libraries, or two files to drop in."""

import math
import platform
import re
import shutil

from tests.support.program import BUILD, ROOT, plain_build_only
from tests.support.recording import GAME_WITHOUT_THREADS, VALUE, RecorderTest, samples, strict_json

STRICT = ["-Wall", "-Wextra", "-Wpedantic", "-Wshadow", "-Werror"]
DECLARED = set(re.findall(r"^TRAILBACK_API .*?(\w+)\(", (ROOT / "recorder/trailback.h").read_text(), re.M))
MINIMAL = ROOT / "examples/minimal.c"


@plain_build_only
class Libraries(RecorderTest):
    def symbols(self, *arguments):
        return set(re.findall(r"^[0-9a-f ]+ \w (\w+)", self.run_program("nm", *arguments).stdout, re.M))

    def test_no_released_function_has_disappeared(self):
        released = set((ROOT / "tests/compat/recorder_symbols.txt").read_text().split())
        self.assertIn("trailback_open", released)
        self.assertEqual(released - self.symbols("-D", "--defined-only", BUILD / "libtrailback.so"), set())

    def test_both_libraries_define_the_headers_functions_and_nothing_else(self):
        self.assertEqual(self.symbols("-D", "--defined-only", BUILD / "libtrailback.so"), DECLARED)
        self.assertEqual(self.symbols("-g", "--defined-only", BUILD / "libtrailback.a"), DECLARED)

    def test_the_shared_library_needs_libc_alone(self):
        dynamic = self.run_program("readelf", "-d", BUILD / "libtrailback.so").stdout
        self.assertEqual(re.findall(r"\((NEEDED|SONAME)\).*\[(?!ld-linux)(.*)\]", dynamic),
                         [("NEEDED", "libc.so.6"), ("SONAME", "libtrailback.so.1")])

    def test_it_calls_nothing_that_prints_ends_the_game_or_changes_the_process(self):
        used = self.symbols("-u", BUILD / "libtrailback.a")
        self.assertIn("fsync", used)
        self.assertEqual(used & {"abort", "exit", "__assert_fail", "printf", "fprintf", "puts", "stderr",
                                 "signal", "sigaction", "setlocale", "atexit", "rand", "strtok"}, set())

    def test_the_build_without_threads_uses_none(self):
        used = self.symbols("-u", *GAME_WITHOUT_THREADS)
        self.assertIn("fsync", used)
        self.assertEqual([name for name in used if "pthread" in name], [])

    def test_the_minimal_example_records_a_chase_with_either_library(self):
        for library in [[BUILD / "libtrailback.a"], [f"-L{BUILD}", f"-Wl,-rpath,{BUILD}", "-ltrailback"]]:
            self.run_program("cc", *STRICT, f"-I{ROOT / 'recorder'}", MINIMAL, *library, "-lm", "-o", "chase")
            self.run_program("./chase")
            info = self.trailback_json("info", "chase.json", "--json")
            self.assertEqual([info[key] for key in ["duration", "entities", "samples", "cuts", "events"]],
                             [30, 2, 602, 1, 1])
            world = self.trailback_json("query", "chase.json", "--at", 20)
            self.assertEqual((world["camera"], world["entities"][0]["pos"]),
                             ("door", [round(20 * math.sin(5), 3), round(10 * math.sin(10), 3), 0]))

    def test_separate_recorders_on_separate_threads_share_nothing(self):
        # Older sanitizer runtimes cannot start under the wide address randomisation of newer kernels.
        fixed_addresses = ["setarch", platform.machine(), "-R"]
        if self.run_program(*fixed_addresses, "true", status=None).returncode != 0:
            fixed_addresses = []
        self.assertEqual(self.run_program(*fixed_addresses, BUILD / "tests/many_recorders").stderr, "")
        replays = [strict_json(path) for path in self.folder.glob("replays/*")]
        self.assertEqual(len({replay["id"] for replay in replays}), 4)
        self.assertEqual([samples(replay["log"])[-1][1][9] for replay in replays], [[9, 3000, 9, 0]] * 4)


@plain_build_only
class DropIn(RecorderTest):
    def setUp(self):
        super().setUp()
        shutil.copytree(BUILD / "amalgamation", self.folder, dirs_exist_ok=True)

    def test_it_compiles_without_warnings_and_links_without_libm(self):
        self.write("main.c", '#include "trailback.h"\nint main(void) { return !trailback_strerror(0); }\n')
        for compiler in ["gcc", "clang"]:
            for flags in [[], ["-std=c11", "-DTRAILBACK_NO_THREADS"]]:
                self.run_program(compiler, *STRICT, *flags, "main.c", "trailback.c")
                self.run_program("./a.out")

    def test_the_header_serves_cpp(self):
        self.write("game.cpp", """#include "trailback.h"
            int main() {
                trailback_options options{};
                trailback_recorder *rec = trailback_open("match.json", &options);
                trailback_entity thief{};
                thief.kind = TRAILBACK_KIND_NPC;
                trailback_spawn(rec, 1, &thief);
                trailback_event(rec, "Alarm", 1, TRAILBACK_NOBODY, nullptr);
                return trailback_close(rec, nullptr);
            }""")
        for compiler in ["g++", "clang++"]:
            self.run_program(compiler, "-std=c++11", *STRICT, "-Wold-style-cast", "game.cpp",
                             BUILD / "libtrailback.a")
            self.run_program("./a.out")
            self.assertEqual(strict_json(self.file)["log"][0]["kind"], "npc")

    def test_a_game_that_lists_members_in_order_or_zeroes_reserved_ones_still_builds(self):
        self.write("game.c", """#include <string.h>
            #include "trailback.h"
            int main(void) {
                trailback_recorder *rec = trailback_open("match.json", NULL);
                trailback_entity thief = {"Thief", "red", NULL, NULL, 0.5, TRAILBACK_KIND_NPC, 0, {0}};
                trailback_camera_info hall = {"Hall", NULL, 60, 14, 0, {0}};
                trailback_event_info info = {NULL, NULL, 0, 1, {0}};
                thief.reserved_int = 0;
                hall.reserved[0] = 0;
                memset(info.reserved, 0, sizeof info.reserved);
                trailback_spawn(rec, 1, &thief);
                trailback_camera(rec, "hall", &hall);
                trailback_event(rec, "Alarm", 1, TRAILBACK_NOBODY, &info);
                return trailback_close(rec, NULL);
            }\n""")
        for compiler in [["gcc", "-std=c99"], ["clang", "-std=c99"], ["g++", "-std=c++11", "-xc++"]]:
            self.run_program(*compiler, "-Wall", "-Wpedantic", "-Werror", "game.c", "-xnone",
                             BUILD / "libtrailback.a")
            self.run_program("./a.out")
            self.assertEqual(strict_json(self.file)["log"][:3], [
                {"t": 0, "type": "spawn", "id": 1, "name": "Thief", "team": "red", "kind": "npc",
                 "radius": 0.5},
                {"t": 0, "type": "camera", "id": "hall", "name": "Hall", "fov": 60, "range": 14},
                {"t": 0, "type": "event", "name": "Alarm", "subject": 1, "key": True}])

    def test_a_nan_is_caught_even_under_fast_math(self):
        self.run_program("gcc", "-O1", "-ffast-math", "-I.", f"-I{ROOT}", "trailback.c",
                         ROOT / "tests/recorder/scripted_game.c")
        self.game = ["./a.out"]
        log = self.record(("move", 1, 1, 2), ("move", 1, math.nan, 0), ("state_number", 1, "a", math.nan),
                          ("tick", math.nan), ("tick", 0), code=VALUE)
        self.assertEqual(log[1:], [{"t": 0, "type": "sample", "at": [[1, 1, 2, 0]]}, {"t": 0, "type": "end"}])
