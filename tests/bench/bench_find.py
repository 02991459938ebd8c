"""A search of 200 heists, from cold and in the open window, beside DuckDB asking the same."""

import csv
import re
import shutil
import statistics
import sys
from pathlib import Path

from tests.bench.harness import Bench, Result
from tests.bench.heists import play_heists, run_all

MATCHES = 200
QUERY, OTHER_QUERY = "speed>3 in:Vault", "event:Steal"
FROM_CSV = "read_csv('csv/*.csv', filename = true)"
# The players' legs that are fast enough, cut down to the Vault's rectangle, and joined where they touch.
SQL = """
WITH legs AS (
    SELECT filename, id, t, x, y, point, lead(point) OVER way AS next_point,
           lead(t) OVER way - t AS dt, lead(x) OVER way - x AS dx, lead(y) OVER way - y AS dy
    FROM {table} WHERE kind = 'player' WINDOW way AS (PARTITION BY filename, id ORDER BY t)
), parts AS (
    SELECT filename, id,
           t + dt * greatest(0, least((42 - x) / dx, (60 - x) / dx), least(-y / dy, (16 - y) / dy)) AS t0,
           t + dt * least(1, greatest((42 - x) / dx, (60 - x) / dx), greatest(-y / dy, (16 - y) / dy)) AS t1
    FROM legs
    WHERE point != 'despawn' AND next_point NOT IN ('spawn', 'teleport') AND dt > 0
      AND round(sqrt(dx * dx + dy * dy) / dt, 6) > 3 AND t0 < t1
), marked AS (
    SELECT *, (t0 - lag(t1, 1, -1) OVER (PARTITION BY filename, id ORDER BY t0) > 1e-6)::INT AS is_new
    FROM parts
), numbered AS (
    SELECT *, sum(is_new) OVER (PARTITION BY filename, id ORDER BY t0) AS stretch FROM marked
)
SELECT filename AS match, id AS entity, min(t0) AS start, max(t1) AS "end"
FROM numbered GROUP BY filename, id, stretch ORDER BY ALL;
"""
# Trailback's ends are whole milliseconds.
TOLERANCE_S = 0.002

Moment = tuple[str, int, float, float]


def moments_of(table: str) -> list[Moment]:
    return sorted((Path(row["match"]).stem, int(row["entity"]), float(row["start"]), float(row["end"]))
                  for row in csv.DictReader(table.splitlines()))


def require_same(ours: list[Moment], theirs: list[Moment]) -> None:
    if not ours or len(ours) != len(theirs):
        raise RuntimeError(f"Trailback found {len(ours)} moments and DuckDB {len(theirs)}")
    for our, their in zip(ours, theirs):
        if our[:2] != their[:2] or max(abs(our[2] - their[2]), abs(our[3] - their[3])) > TOLERANCE_S:
            raise RuntimeError(f"Trailback found {our} and DuckDB {their}")


def in_open_window(bench: Bench, expected: list[Moment]) -> float:
    output = bench.run(bench.build / "bench/desk_ghosts", "heists", *[OTHER_QUERY, QUERY] * 3).output
    answers = [line.split() for line in output.splitlines()[2::2]]
    if any(int(count) != len(expected) for _, count in answers):
        raise RuntimeError(f"the window found other than {len(expected)} moments: {answers}")
    return statistics.median(float(seconds) for seconds, _ in answers)


def in_open_duckdb(bench: Bench, expected: list[Moment]) -> float:
    """By its own timer, which leaves out starting it."""
    question = SQL.format(table="'all.parquet'")
    output = bench.run("duckdb", "-csv", "-c", ".timer on", *["-c", question] * 3).output
    require_same(expected, moments_of(output.partition("Run Time")[0]))
    return statistics.median(float(seconds) for seconds in re.findall(r"real ([\d.]+)", output))


def run(bench: Bench) -> list[Result]:
    if not shutil.which("duckdb"):
        print("Leaving out the searches beside DuckDB: there is no duckdb", file=sys.stderr)
        return []
    (bench.folder / "csv").mkdir()
    run_all([[bench.build / "trailback", "convert", path, "-o", bench.folder / "csv" / f"{path.stem}.csv"]
             for path in play_heists(bench, "heists", MATCHES)])
    bench.run("duckdb", "-c", f"COPY (FROM {FROM_CSV}) TO 'all.parquet'")
    find: list[str | Path] = [bench.build / "trailback", "find", QUERY, "heists", "--csv"]
    ask = ["duckdb", "-csv", "-c", SQL.format(table=FROM_CSV)]
    expected = moments_of(bench.run(*find).output)
    require_same(expected, moments_of(bench.run(*ask).output))
    cold, on_csv = bench.medians([lambda: bench.run(*find).seconds, lambda: bench.run(*ask).seconds])
    briefer = Bench(bench.build, bench.folder, min(bench.rounds, 3))
    warm, on_parquet = briefer.medians([lambda: in_open_window(bench, expected),
                                        lambda: in_open_duckdb(bench, expected)])
    return [Result(f"find '{QUERY}' in {MATCHES} heists, whole process", cold, "DuckDB on their CSV", on_csv,
                   "s", 4),
            Result("The same in the open window", warm * 1000, "DuckDB, already running, on Parquet",
                   on_parquet * 1000, "ms", 5)]
