"""The first picture of a long match that is full of close calls, beside opening it."""

from tests.bench.bench_open import opening
from tests.bench.harness import Bench, Result

MINUTES = 180


def run(bench: Bench) -> list[Result]:
    replay = bench.folder / "watched.json"
    bench.run(bench.build / "bench" / "long_watch", replay, str(MINUTES))
    still = (bench.build / "trailback", "render", replay, "--at", str(MINUTES * 30), "-o", "still.png")
    window = ("env", "SDL_VIDEODRIVER=dummy", f"XDG_CONFIG_HOME={bench.folder}",
              bench.build / "bench" / "app_frames", replay, "first")
    opened, rendered, shown = bench.medians(
        [opening(bench, replay), lambda: bench.run(*still).seconds, lambda: bench.run(*window).seconds])
    work = "A still of 3 hours with 64 players, 5,000 walls and 20 cameras that follow them, whole process"
    return [Result(work, rendered, "opening it", opened, "s", 1 / 2),
            Result("The window's first frame of it", shown, "opening it", opened, "s", 1 / 2)]
