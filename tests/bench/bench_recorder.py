"""What recording costs a game: time on its thread, allocations and memory."""

import os

from tests.bench.harness import Bench, Result

# The writer's queue, whose pages count as memory only once a backlog has reached them.
QUEUE_MB = 8.4


def frame_cost(bench: Bench, what: str) -> Result:
    def microseconds(way: str) -> float:
        done = bench.run(bench.build / "bench/record_cost", way, "10", what, "match.json")
        return float(done.output.split()[0])

    ours, cjson = bench.medians([lambda: microseconds("trailback"), lambda: microseconds("cjson")])
    work = f"Record 100 entities' {what} at 60 frames a second, processor time on the game's thread"
    return Result(work.replace("headings", "positions and headings"), ours,
                  "cJSON building and printing the samples", cjson, "µs a frame", 15)


def run(bench: Bench) -> list[Result]:
    program = bench.build / "bench/record_cost"
    minutes = bench.run(program, "trailback", "2", "positions", os.devnull)
    day = bench.run(program, "trailback", str(24 * 60), "positions", os.devnull)
    return [
        frame_cost(bench, "positions"),
        frame_cost(bench, "headings"),
        Result("Record for 24 simulated hours, after the first minute", int(day.output.split()[1]),
               "budget", 0, "allocations", 1),
        Result("The same, peak memory", day.peak_mb, "two minutes, plus a full queue",
               minutes.peak_mb + QUEUE_MB, "MB", 1),
    ]
