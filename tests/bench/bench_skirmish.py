"""A file as team games write them: few players, and many lives, states and events between the samples."""

import json
from collections.abc import Callable
from pathlib import Path

from tests.bench.bench_open import GROWTH_ALLOWED, baseline, opening
from tests.bench.harness import Bench, Result

MATCHES = 20


def play(bench: Bench, seed: int) -> Path:
    path = bench.folder / f"seed-{seed}.json"
    bench.run(bench.build / "skirmish", "--seed", str(seed), "-o", path)
    return path


def join(path: Path, matches: list[Path]) -> Path:
    """One match after another, as a server that is left running records them."""
    lines, start = [], 0.0
    for match in matches:
        *records, end = json.loads(match.read_text())["log"]
        lines += [json.dumps({**record, "t": round(start + record["t"], 3)}, separators=(",", ":"))
                  for record in records]
        start += end["t"] + 1
    header = matches[0].read_text().partition("\n")[0]
    path.write_text(header + "\n" + ",\n".join(lines) + "\n]}\n")
    return path


def reporting(bench: Bench, replay: Path) -> Callable[[], float]:
    return lambda: bench.run(bench.build / "trailback", "report", replay, "--json").seconds


def run(bench: Bench) -> list[Result]:
    matches = [play(bench, seed) for seed in range(1, MATCHES + 1)]
    long = join(bench.folder / "long.json", matches)
    short = join(bench.folder / "short.json", matches[:MATCHES // 10])
    ours, simdjson, cjson, long_report, short_report = bench.medians(
        [opening(bench, long), baseline(bench, "open_simdjson", long), baseline(bench, "open_cjson", long),
         reporting(bench, long), reporting(bench, short)])
    work = f"Open {MATCHES} skirmishes in one file ({long.stat().st_size / 1e6:.0f} MB), whole process"
    in_proportion = short_report * long.stat().st_size / short.stat().st_size
    return [Result(work, ours, "simdjson's DOM parse alone", simdjson, "s", None),
            Result("The same", ours, "cJSON's whole tree", cjson, "s", None),
            Result("A report on it", long_report, "two of them, in proportion", in_proportion, "s",
                   1 / GROWTH_ALLOWED)]
