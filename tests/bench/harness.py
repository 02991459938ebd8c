"""What the benchmarks share: a scratch folder, running things side by side, and the shape of a result."""

import os
import statistics
import subprocess
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path


@dataclass
class Result:
    """One row of the table: `ours` beside `baseline`, both in `unit`, and smaller is better."""

    work: str
    ours: float
    baseline_name: str
    baseline: float
    unit: str
    # The least acceptable baseline / ours. "Within 1.2x" is 1 / 1.2, and a plain budget is 1.
    # None for a figure that is only of interest.
    target: float | None


@dataclass
class Run:
    seconds: float
    peak_mb: float
    output: str


@dataclass
class Bench:
    build: Path  # programs are at build/trailback and build/bench/NAME
    folder: Path  # for generated inputs; removed afterwards
    rounds: int = 5

    def run(self, *command: str | Path) -> Run:
        """Times a whole process, which must succeed."""
        peak = self.folder / "peak-memory"
        # These slow a current numpy, which would flatter us.
        environment = {key: value for key, value in os.environ.items() if not key.startswith("OPENBLAS_")}
        started = time.perf_counter()
        # Through time(1), because a direct child's peak would start at this interpreter's own.
        done = subprocess.run(["/usr/bin/time", "-f", "%M", "-o", peak, *command], env=environment,
                              cwd=self.folder, capture_output=True, text=True)
        seconds = time.perf_counter() - started
        if done.returncode != 0:
            raise RuntimeError(f"{command} failed: {done.stderr}")
        return Run(seconds, int(peak.read_text()) * 1024 / 1e6, done.stdout)

    def medians(self, measures: Sequence[Callable[[], float]]) -> list[float]:
        """Takes turns between the measures, so that a busy moment costs them all alike."""
        rounds = [[measure() for measure in measures] for _ in range(self.rounds)]
        return [statistics.median(column) for column in zip(*rounds)]


@contextmanager
def display() -> Iterator[str]:
    command = ["Xvfb", "-displayfd", "1", "-screen", "0", "1920x1200x24", "-nolisten", "tcp"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            assert server.stdout
            yield ":" + server.stdout.readline().strip()
        finally:
            server.terminate()
