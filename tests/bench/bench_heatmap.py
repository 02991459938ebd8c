"""`heatmap` over 1,000 matches of 10 players and 5 minutes, beside a Python script that does the same."""

import math
import random
import shutil
import sys
from pathlib import Path

from tests.bench.harness import Bench, Result

MATCHES, PLAYERS, SECONDS, RATE = 1000, 10, 300, 10
# The rest are copies of these, which are quicker to make. Both programs read and parse every file.
DISTINCT = 20
BASELINE = Path(__file__).with_name("heatmap_baseline.py")


def match_text(seed: int) -> str:
    """Players wander the museum's floor at 3 m/s."""
    dice = random.Random(seed)
    players = [(dice.uniform(1, 59), dice.uniform(1, 35), dice.uniform(0, math.tau)) for _ in range(PLAYERS)]
    lines = []
    for step in range(SECONDS * RATE + 1):
        rows = ",".join(f"[{number},{x:.3f},{y:.3f}]" for number, (x, y, _) in enumerate(players))
        lines.append(f'{{"t":{step / RATE:g},"type":"sample","at":[{rows}]}}')
        for number, (x, y, angle) in enumerate(players):
            is_inside = 1 < x < 59 and 1 < y < 35
            angle = angle + dice.gauss(0, 0.2) if is_inside else math.atan2(18 - y, 30 - x)
            players[number] = (x + 3 / RATE * math.cos(angle), y + 3 / RATE * math.sin(angle), angle)
    header = f'{{"format":"trailback","version":1,"interval":{1 / RATE},"map":"museum","log":[\n'
    return header + ",\n".join(lines) + "\n]}\n"


def write_matches(folder: Path) -> None:
    folder.mkdir()
    for number in range(MATCHES):
        path = folder / f"{number}.json"
        if number < DISTINCT:
            path.write_text(match_text(number))
        else:
            shutil.copyfile(folder / f"{number % DISTINCT}.json", path)


def run(bench: Bench) -> list[Result]:
    folder, output = bench.folder / "playtest", bench.folder / "heat.csv"
    write_matches(folder)
    present = MATCHES * PLAYERS * SECONDS
    peaks = []

    def ours() -> float:
        done = bench.run(bench.build / "trailback", "heatmap", folder, "--cell", "0.5", "-o", output)
        peaks.append(done.peak_mb)
        rows = output.read_text().splitlines()[1:]
        check("trailback", sum(float(row.split(",")[2]) for row in rows), present)
        return done.seconds

    def python() -> float:
        done = bench.run(sys.executable, BASELINE, folder)
        check("the baseline", float(done.output), present)
        return done.seconds

    # The baseline takes most of a minute each time.
    briefer = Bench(bench.build, bench.folder, min(bench.rounds, 3))
    our_seconds, python_seconds = briefer.medians([ours, python])
    shutil.rmtree(folder)
    return [Result("heatmap of 1,000 matches", our_seconds, "json + histogram2d", python_seconds, "s", 10),
            Result("Memory for that heatmap", max(peaks), "budget", 150, "MB", 1)]


def check(who: str, total: float, present: float) -> None:
    if not math.isclose(total, present, rel_tol=1e-3):
        raise RuntimeError(f"{who} counted {total} seconds, not {present}")
