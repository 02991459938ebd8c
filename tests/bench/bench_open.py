"""Opening a long replay: time beside simdjson and cJSON, memory, and how both grow with awkward files."""

import json
from collections.abc import Callable
from pathlib import Path

import numpy

from tests.bench.harness import Bench, Result

PLAYERS = 100
SAMPLE_TIMES = 30 * 60 * 10
SAMPLES = PLAYERS * SAMPLE_TIMES
HEADER = '{"format":"trailback","version":1,"interval":0.1,"log":['
SIMDJSON = "simdjson's load and DOM parse"
# Ten times the file may cost this much more than ten times the time: caches miss, and sorting is n log n.
GROWTH_ALLOWED = 1.5


def write_replay(path: Path, records: list[str], line_end: str = "\n") -> Path:
    path.write_text(HEADER + line_end + ("," + line_end).join(records) + line_end + "]}\n")
    return path


def wandering(times: int, with_headings: bool = False) -> list[str]:
    """Players who walk about a 500 m square, written to three decimals as the recorder does."""
    random = numpy.random.default_rng(1)
    headings = random.normal(0, 0.2, (times, PLAYERS)).cumsum(axis=0)
    steps = 0.5 * numpy.stack([numpy.cos(headings), numpy.sin(headings)])
    x, y = numpy.abs((random.uniform(0, 1000, (2, 1, PLAYERS)) + steps.cumsum(axis=1)) % 1000 - 500)
    columns = [numpy.broadcast_to(numpy.arange(PLAYERS), x.shape), x, y]
    if with_headings:
        columns += [x / 100, numpy.degrees(headings) % 360]
    rows = ",".join(["[%d" + ",%g" * (len(columns) - 1) + "]"] * PLAYERS)
    numbers = numpy.stack(columns, axis=2).round(3).reshape(times, -1)
    return [f'{{"t":{i / 10:g},"type":"sample","at":[{rows % tuple(numbers[i].tolist())}]}}'
            for i in range(times)]


def events(count: int) -> list[str]:
    return [f'{{"t":{i / 100},"type":"event","name":"kind {i % 300}","subject":{i % 100},"data":{{"n":{i}}}}}'
            for i in range(count)]


def short_lives(count: int) -> list[str]:
    return [f'{{"t":{(i + late) / 100},"type":"{kind}","id":{i},"pos":[{late},1]}}'
            for i in range(count) for late, kind in enumerate(["spawn", "despawn"])]


def baseline(bench: Bench, name: str, replay: Path) -> Callable[[], float]:
    return lambda: float(bench.run(bench.build / "bench" / name, replay).output)


def opening(bench: Bench, replay: Path) -> Callable[[], float]:
    return lambda: bench.run(bench.build / "trailback", "info", replay, "--json").seconds


def long_match(bench: Bench, work: str, with_headings: bool) -> list[Result]:
    replay = write_replay(bench.folder / "long.json", wandering(SAMPLE_TIMES, with_headings))
    first = bench.run(bench.build / "trailback", "info", replay, "--json")
    if json.loads(first.output)["samples"] != SAMPLES:
        raise RuntimeError(f"not every sample was read: {first.output}")
    ours, simdjson, cjson = bench.medians(
        [opening(bench, replay), baseline(bench, "open_simdjson", replay),
         baseline(bench, "open_cjson", replay)])
    work += f" ({replay.stat().st_size / 1e6:.0f} MB), whole process"
    return [Result(work, ours, SIMDJSON, simdjson, "s", 3),
            Result("The same", ours, "cJSON's whole tree", cjson, "s", 8),
            Result("Memory for it", first.peak_mb, "24 bytes a sample plus 30 MB", SAMPLES * 24e-6 + 30, "MB",
                   1)]


def growth(bench: Bench, work: str, records: list[str], line_end: str = "\n") -> list[Result]:
    small = write_replay(bench.folder / "small.json", records[:len(records) // 10], line_end)
    large = write_replay(bench.folder / "large.json", records, line_end)
    small_s, large_s = bench.medians([opening(bench, small), opening(bench, large)])
    small_mb, large_mb = (bench.run(bench.build / "trailback", "info", path).peak_mb for path in (small,
                                                                                                  large))
    tenth = "ten times a tenth of it"
    return [Result(f"Open {work}", large_s, tenth, 10 * small_s, "s", 1 / GROWTH_ALLOWED),
            Result("Memory for it", large_mb, tenth, 10 * small_mb, "MB", 1 / GROWTH_ALLOWED)]


def mesh(bench: Bench) -> list[Result]:
    """Rolling ground with a cliff, spelled with texture and normal indices as exporters do."""
    side = 709
    x, y = (grid.ravel() / 2 for grid in numpy.meshgrid(numpy.arange(side), numpy.arange(side)))
    z = 12 * numpy.sin(x / 31) * numpy.cos(y / 43) + 9 * (numpy.hypot(x - 200, y - 150) < 40)
    first = numpy.arange(1, side * side + 1).reshape(side, side)[:-1, :-1].ravel()
    faces = numpy.stack([first, first + 1, first + side + 1, first, first + side + 1, first + side], axis=1)
    obj = bench.folder / "ground.obj"
    with obj.open("w") as out:
        numpy.savetxt(out, numpy.stack([x, y, z], axis=1), "v %f %f %f\nvt 0.5 0.5\nvn 0 0 1")
        numpy.savetxt(out, faces.reshape(-1, 3).repeat(3, axis=1), "f" + " %d/%d/%d" * 3)
    replay = write_replay(bench.folder / "short.json", ['{"t":0,"type":"sample","at":[[1,0.1,0.1,0]]}'])
    command = (bench.build / "trailback", "info", replay, "--map", obj)
    [seconds] = bench.medians([lambda: bench.run(*command).seconds])
    return [Result("Open an OBJ of a million triangles", seconds, "the budget", 2, "s", 1),
            Result("Memory for it", bench.run(*command).peak_mb, "the budget", 300, "MB", 1)]


def run(bench: Bench) -> list[Result]:
    samples = wandering(SAMPLE_TIMES)
    return [*long_match(bench, "Open 100 players x 30 min", with_headings=False),
            *long_match(bench, "Open it with heights and headings", with_headings=True),
            *mesh(bench),
            *growth(bench, "a million events", events(1_000_000)),
            *growth(bench, "500,000 short-lived entities", short_lives(500_000)),
            *growth(bench, "1.8 million samples in reverse order", samples[::-1]),
            *growth(bench, "1.8 million samples on one line", samples, line_end="")]
