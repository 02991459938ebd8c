"""A file as team games write them: few players, and many lives, states and events between the samples."""

import json
import os
import shutil
import sys
from collections.abc import Callable
from pathlib import Path

from tests.bench.bench_open import GROWTH_ALLOWED, SIMDJSON, baseline, opening
from tests.bench.harness import Bench, Result

DATA = Path(os.environ.get("TRAILBACK_DATA", Path(__file__).resolve().parents[3] / "shared" / "data"))
MATCHES = 20
MATCHES_AN_HOUR = 8
NOT_EVENTS_OR_STATES = (
    "sample",
    "shape",
    "level",
    "spawn",
    "despawn",
    "teleport",
    "describe",
    "score",
    "camera",
    "cut",
)


def play(bench: Bench, seed: int) -> Path:
    path = bench.folder / f"seed-{seed}.json"
    bench.run(bench.build / "skirmish", "--seed", str(seed), "-o", path)
    return path


def join(path: Path, matches: list[Path], left_out: tuple[str, ...] = ()) -> Path:
    """One match after another on the same level, as a server that is left running records them."""
    lines, start = [], 0.0
    for match in matches:
        *records, end = json.loads(match.read_text())["log"]
        lines += [
            json.dumps({**record, "t": round(start + record["t"], 3)}, separators=(",", ":"))
            for record in records
            if record["type"] not in left_out
        ]
        start += end["t"] + 1
        left_out = (*left_out, "level")
    header = matches[0].read_text().partition("\n")[0]
    path.write_text(header + "\n" + ",\n".join(lines) + "\n]}\n")
    return path


def beside_simdjson(bench: Bench, what: str, replay: Path, target: float | None) -> Result:
    ours, simdjson = bench.medians([opening(bench, replay), baseline(bench, "open_simdjson", replay)])
    work = f"Open {what} ({replay.stat().st_size / 1e6:.0f} MB), whole process"
    return Result(work, ours, SIMDJSON, simdjson, "s", target)


def real_game(bench: Bench) -> list[Result]:
    match = DATA / "ctf/ctf.json"
    if not match.exists():
        print(
            "Going on without the row for a real game: TRAILBACK_DATA names no folder with it.",
            file=sys.stderr,
        )
        return []
    for part in match.parent.glob("ctf_*"):
        shutil.copy(part, bench.folder)
    replay = join(bench.folder / "ctf.json", [match] * round(60e6 / match.stat().st_size))
    return [beside_simdjson(bench, "a real game of capture the flag, repeated", replay, 1.5)]


def reporting(bench: Bench, replay: Path) -> Callable[[], float]:
    return lambda: bench.run(bench.build / "trailback", "report", replay, "--json").seconds


def run(bench: Bench) -> list[Result]:
    matches = [play(bench, seed) for seed in range(1, MATCHES + 1)]
    long = join(bench.folder / "long.json", matches)
    short = join(bench.folder / "short.json", matches[: MATCHES // 10])
    hour = matches[:MATCHES_AN_HOUR]
    long_report, short_report = bench.medians([reporting(bench, long), reporting(bench, short)])
    in_proportion = short_report * long.stat().st_size / short.stat().st_size
    return [
        *real_game(bench),
        beside_simdjson(bench, "an hour of skirmish", join(bench.folder / "hour.json", hour), 1.5),
        beside_simdjson(
            bench,
            "it without the mesh, of which a floor plan is made",
            join(bench.folder / "bare.json", hour, ("level",)),
            None,
        ),
        beside_simdjson(
            bench,
            "only the events and states of 400 skirmishes",
            join(bench.folder / "story.json", matches * 20, NOT_EVENTS_OR_STATES),
            1,
        ),
        Result(
            f"A report on {MATCHES} skirmishes in one file",
            long_report,
            "two of them, in proportion",
            in_proportion,
            "s",
            1 / GROWTH_ALLOWED,
        ),
    ]
