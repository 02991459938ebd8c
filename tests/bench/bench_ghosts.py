"""2,000 heists as ghosts in the app: its memory, and what recolouring them takes."""

from tests.bench.harness import Bench, Result
from tests.bench.heists import multiply, play_heists

PLAYED, TIMES = 200, 10


def run(bench: Bench) -> list[Result]:
    multiply(play_heists(bench, "heists", PLAYED), TIMES)
    done = bench.run(bench.build / "bench/desk_ghosts", "heists")
    opening_s, recolouring_s = map(float, done.output.split())
    return [Result(f"Memory for {PLAYED * TIMES:,} heists as ghosts, opened and recoloured", done.peak_mb,
                   "budget", 400, "MB", 1),
            Result("Recolouring them", recolouring_s, "opening them", opening_s, "s", None)]
