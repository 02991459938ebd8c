"""What a paused window costs."""

import json
import os
import subprocess
import time
from pathlib import Path

from tests.bench.harness import Bench, Result, display

WATCHED_S = 5


def processor_seconds(process: subprocess.Popen[bytes]) -> float:
    threads = Path(f"/proc/{process.pid}/task").iterdir()
    return sum(int((thread / "schedstat").read_text().split()[0]) for thread in threads) / 1e9


def watch(bench: Bench, screen: str) -> list[Result]:
    state = bench.folder / "state.json"
    environment = dict(os.environ, DISPLAY=screen, TRAILBACK_STATE_FILE=str(state),
                       XDG_CONFIG_HOME=str(bench.folder))
    command = [str(bench.build / "trailback"), "match.json", "--paused", "--at", "60"]
    with subprocess.Popen(command, cwd=bench.folder, env=environment) as viewer:
        try:
            time.sleep(2)
            frames, used_s = json.loads(state.read_text())["frames"], processor_seconds(viewer)
            time.sleep(WATCHED_S)
            share = (processor_seconds(viewer) - used_s) / WATCHED_S
            redraws = json.loads(state.read_text())["frames"] - frames
        finally:
            viewer.terminate()
    return [Result("A paused window", share * 100, "budget", 1, "% of a core", 1),
            Result(f"Its redraws in {WATCHED_S} s", redraws, "budget", 0, "frames", 1)]


def run(bench: Bench) -> list[Result]:
    bench.run(bench.build / "heist", "--bots", "--seed", "1", "-o", "match.json")
    with display() as name:
        return watch(bench, name)
