"""The first picture of a long match that is full of close calls, beside opening it."""

import os
import subprocess
import time
from pathlib import Path

from tests.bench.bench_open import opening
from tests.bench.harness import Bench, Result, display

MINUTES = 180
MIDDLE = ("--at", str(MINUTES * 30))


def first_frame(bench: Bench, replay: Path, screen: str) -> float:
    """From the start of the process until the window tells of a frame that shows the match."""
    state = bench.folder / "state.json"
    state.write_text("")
    environment = dict(os.environ, DISPLAY=screen, TRAILBACK_STATE_FILE=str(state),
                       XDG_CONFIG_HOME=str(bench.folder))
    started = time.perf_counter()
    with subprocess.Popen([str(bench.build / "trailback"), str(replay), *MIDDLE], env=environment) as viewer:
        try:
            while replay.name not in state.read_text():
                if viewer.poll() is not None:
                    raise RuntimeError("the window closed before it showed the match")
                time.sleep(0.003)
            return time.perf_counter() - started
        finally:
            viewer.terminate()


def run(bench: Bench) -> list[Result]:
    replay = bench.folder / "watched.json"
    bench.run(bench.build / "bench" / "long_watch", replay, str(MINUTES))
    still = (bench.build / "trailback", "render", replay, *MIDDLE, "-o", "still.png")
    with display() as screen:
        opened, rendered, shown = bench.medians([opening(bench, replay), lambda: bench.run(*still).seconds,
                                                 lambda: first_frame(bench, replay, screen)])
    work = "A still of 3 hours with 64 players, 5,000 walls and 20 cameras that follow them, whole process"
    return [Result(work, rendered, "opening it", opened, "s", 1 / 2),
            Result("The window's first frame of it", shown, "opening it", opened, "s", 1 / 2)]
