"""How `report` grows with a map's areas, and what a short range of a long match costs."""

import json
from collections.abc import Callable
from pathlib import Path

from tests.bench.bench_open import opening
from tests.bench.harness import Bench, Result
from tests.bench.heists import play_heists

HEISTS = 20
LENGTH_S = 3 * 3600
WIDTH, HEIGHT = 60, 36  # of the museum


def join(path: Path, matches: list[Path]) -> Path:
    """The matches in turn, over and over, as a server that is left running records them."""
    logs = [json.loads(match.read_text())["log"] for match in matches]
    rests = [[json.dumps({key: value for key, value in record.items() if key != "t"}, separators=(",", ":"))
              for record in log[:-1]] for log in logs]
    lines: list[str] = []
    start, played = 0.0, 0
    while start < LENGTH_S:
        log, rest = logs[played % len(logs)], rests[played % len(logs)]
        lines += [f'{{"t":{round(start + record["t"], 3)},{text[1:]}' for record, text in zip(log, rest)]
        start += log[-1]["t"] + 1
        played += 1
    path.write_text(matches[0].read_text().partition("\n")[0] + "\n" + ",\n".join(lines) + "\n]}\n")
    return path


def museum_in_tiles(bench: Bench, columns: int, rows: int) -> Path:
    museum = json.loads((Path(__file__).parents[2] / "maps/builtin/museum.json").read_text())
    corners = [(0, 0), (1, 0), (1, 1), (0, 1)]
    museum["areas"] = [{"name": f"Tile {x} {y}",
                        "points": [[(x + a) * WIDTH / columns, (y + b) * HEIGHT / rows] for a, b in corners]}
                       for x in range(columns) for y in range(rows)]
    path = bench.folder / f"tiles-{columns * rows}.json"
    path.write_text(json.dumps(museum))
    return path


def reporting(bench: Bench, replay: Path, *options: str | Path) -> Callable[[], float]:
    return lambda: bench.run(bench.build / "trailback", "report", replay, *options).seconds


def run(bench: Bench) -> list[Result]:
    long = join(bench.folder / "long.json", play_heists(bench, "heists", HEISTS))
    briefer = Bench(bench.build, bench.folder, min(bench.rounds, 3))
    maps = [museum_in_tiles(bench, 100, 50), museum_in_tiles(bench, 25, 20)]
    many, few = briefer.medians([reporting(bench, long, "--kind", "all", "--map", path) for path in maps])
    middle = LENGTH_S // 2
    brief, opened = bench.medians([reporting(bench, long, "--from", str(middle), "--to", str(middle + 10)),
                                   opening(bench, long)])
    return [Result("report of everyone in 3 hours of heists, with 5,000 areas", many, "with 500", few, "s",
                   1 / 3),
            Result("report of 10 s of them", brief, "opening them", opened, "s", 1 / 1.5)]
