"""Opening 100 players for 30 minutes as a CSV, beside numpy.loadtxt."""

import json
import sys
from pathlib import Path

import numpy

from tests.bench.harness import Bench, Result

PLAYERS = 100
STEPS = 18_000
LOADTXT = "import sys, numpy; print(len(numpy.loadtxt(sys.argv[1], delimiter=',', skiprows=1)))"


def write_walks(path: Path) -> None:
    """Players who wander at walking pace, with three decimals as the recorder writes them."""
    chance = numpy.random.default_rng(7)
    headings = numpy.cumsum(chance.normal(0, 0.2, (STEPS, PLAYERS)), axis=0)
    xs = chance.uniform(0, 200, PLAYERS) + numpy.cumsum(0.15 * numpy.cos(headings), axis=0)
    ys = chance.uniform(0, 200, PLAYERS) + numpy.cumsum(0.15 * numpy.sin(headings), axis=0)
    with path.open("w") as file:
        file.write("t,id,x,y\n")
        for step in range(STEPS):
            places = enumerate(zip(xs[step].tolist(), ys[step].tolist()))
            file.write("".join(f"{step / 10},{player},{x:.3f},{y:.3f}\n" for player, (x, y) in places))


def run(bench: Bench) -> list[Result]:
    path = bench.folder / "walks.csv"
    write_walks(path)

    def ours() -> float:
        done = bench.run(bench.build / "trailback", "info", path, "--json")
        if json.loads(done.output)["samples"] != PLAYERS * STEPS:
            raise RuntimeError(f"trailback lost rows: {done.output}")
        return done.seconds

    def loadtxt() -> float:
        done = bench.run(sys.executable, "-c", LOADTXT, path)
        if int(done.output) != PLAYERS * STEPS:
            raise RuntimeError(f"numpy lost rows: {done.output}")
        return done.seconds

    our_seconds, numpy_seconds = bench.medians([ours, loadtxt])
    return [Result("Open 1.8 million rows of CSV", our_seconds, "numpy.loadtxt", numpy_seconds, "s", 2)]
