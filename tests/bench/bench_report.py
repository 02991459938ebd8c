"""`report` over 2,000 heists, with its routes, unusual matches and comparison, beside a tenth of them."""

import shutil

from tests.bench.harness import Bench, Result

SEEDS, FEW_SEEDS = 1000, 100


def run(bench: Bench) -> list[Result]:
    many, few = bench.folder / "many", bench.folder / "few"
    many.mkdir()
    few.mkdir()
    for seed in range(1, SEEDS + 1):
        for distance in ("5", "2"):
            path = many / f"stop{distance}-seed{seed}.json"
            bench.run(bench.build / "heist", "--bots", "--seed", str(seed), "--stop-tracking", distance, "-o",
                      path)
            if seed <= FEW_SEEDS:
                shutil.copy(path, few)
    peaks = {}

    def report(name: str) -> float:
        done = bench.run(bench.build / "trailback", "report", name, "--compare", "stop_tracking", "--pair",
                         "seed")
        peaks[name] = done.peak_mb
        return done.seconds

    briefer = Bench(bench.build, bench.folder, min(bench.rounds, 3))
    many_seconds, few_seconds = briefer.medians([lambda: report("many"), lambda: report("few")])
    kilobytes = 1000 * (peaks["many"] - peaks["few"]) / (2 * (SEEDS - FEW_SEEDS))
    return [Result("report of 2,000 heists, compared", many_seconds, "ten times a tenth of it",
                   few_seconds * SEEDS / FEW_SEEDS, "s", 1 / 1.5),
            Result("Memory for each further match", kilobytes, "budget", 4, "KB", 1)]
