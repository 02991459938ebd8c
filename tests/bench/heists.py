"""Folders of matches that the example game's bots have played."""

import os
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from subprocess import DEVNULL, check_call

from tests.bench.harness import Bench


def run_all(commands: list[list[str | Path]]) -> None:
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        list(pool.map(lambda command: check_call(command, stdout=DEVNULL, stderr=DEVNULL), commands))


def play_heists(bench: Bench, name: str, count: int) -> list[Path]:
    (bench.folder / name).mkdir()
    paths = [bench.folder / name / f"seed{seed}.json" for seed in range(1, count + 1)]
    run_all([[bench.build / "heist", "--bots", "--seed", str(seed), "-o", path]
             for seed, path in enumerate(paths, 1)])
    return paths


def multiply(paths: list[Path], times: int) -> None:
    """Copies each file under other ids, so that none counts as a repeat."""
    for path in paths:
        text = path.read_bytes()
        for copy in range(1, times):
            path.with_stem(f"{path.stem}-{copy}").write_bytes(text.replace(b'"id":"', b'"id":"%d' % copy, 1))
