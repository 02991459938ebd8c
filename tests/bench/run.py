"""Runs every tests/bench/bench_NAME.py, and prints medians and ratios as a Markdown table."""

import argparse
import importlib
import tempfile
from pathlib import Path

from tests.bench.harness import Bench, Result


def figure(value: float) -> str:
    return f"{value:.0f}" if value >= 100 else f"{value:.3g}"


def ratio(result: Result) -> str:
    if not result.baseline:
        return "-"
    is_a_race = result.target > 1 if result.target else result.baseline > result.ours
    if is_a_race:
        return f"{figure(result.baseline / result.ours)}x as fast"
    return f"{figure(result.ours / result.baseline)}x of it"


def verdict(result: Result) -> str:
    if result.target is None:
        return "none"
    target = f"{result.target:g}x" if result.target > 1 else f"within {1 / result.target:.3g}x"
    return f"{target}, {'met' if result.baseline >= result.ours * result.target else 'MISSED'}"


def row(result: Result) -> str:
    baseline = f"{result.baseline_name}: {figure(result.baseline)} {result.unit}"
    cells = [result.work, f"{figure(result.ours)} {result.unit}", baseline, ratio(result), verdict(result)]
    return f"| {' | '.join(cells)} |"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--build", type=Path, required=True)
    parser.add_argument("--only", default="", help="run the benchmarks whose name holds this text")
    arguments = parser.parse_args()
    print("| Work | Trailback | Baseline | Ratio | Target |\n|---|---|---|---|---|", flush=True)
    sources = sorted(Path(__file__).parent.glob("bench_*.py"))
    for source in (source for source in sources if arguments.only in source.stem):
        with tempfile.TemporaryDirectory(prefix="trailback-bench-") as folder:
            module = importlib.import_module(f"tests.bench.{source.stem}")
            for result in module.run(Bench(arguments.build.resolve(), Path(folder))):
                print(row(result), flush=True)


if __name__ == "__main__":
    main()
