"""The page in Chromium, beside the same desk on one native thread."""

import statistics
import sys
import time
from pathlib import Path

from tests.bench.bench_open import SAMPLE_TIMES, wandering, write_replay
from tests.bench.harness import Bench, Result
from tests.support.browser import CHROMIUM, Browser, Tab

# Notes when each call into the viewer begins and ends.
STOPWATCH = """
self.calls = [];
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...given) => {
    const exports = { ...(await instantiate(...given)).instance.exports };
    for (const name of ["web_drop", "web_frame"]) {
        const call = exports[name];
        exports[name] = (...values) => {
            const began = performance.now(), result = call(...values);
            calls.push({ name, began, ended: performance.now(), isBusy: result < 0 });
            return result;
        };
    }
    return { instance: { exports } };
};
"""
FRAMES = 120


def in_page(bench: Bench, browser: Browser, replay: Path) -> tuple[float, float]:
    tab = Tab(browser, (1920, 1080))
    tab.worker_script = STOPWATCH
    tab.go(bench.build / "web/index.html")
    tab.wait_for("document.querySelector('#welcome')?.hidden === false")
    tab.drop(replay)
    tab.control("play")
    tab.value("location.hash = '#t=60'")
    time.sleep(0.6)
    tab.press("k")
    time.sleep(5)
    calls = browser.send("Runtime.evaluate", tab.workers[0], expression="calls", returnByValue=True)["result"]["value"]
    tab.close()
    dropped = next(index for index, call in enumerate(calls) if call["name"] == "web_drop")
    # The frame in which the job ends is counted whole, though it also draws the match.
    busy = [call for call in calls[dropped:] if call["isBusy"]]
    opened = calls[calls.index(busy[-1]) + 1] if busy else calls[dropped]
    frames = [call["ended"] - call["began"] for call in calls[-FRAMES:]]
    return (opened["ended"] - calls[dropped]["began"]) / 1000, statistics.mean(frames) / 1000


def compare(bench: Bench, browser: Browser, what: str, replay: Path) -> list[Result]:
    rounds = [(*in_page(bench, browser, replay),
               *map(float, bench.run("env", f"XDG_CONFIG_HOME={bench.folder}", bench.build / "bench/app_frames",
                                     replay).output.split())) for _ in range(3)]
    opening, frame, native_opening, native_frame = map(statistics.median, zip(*rounds))
    native = "native, one thread"
    return [Result(f"In Chromium, open {what}", opening, native, native_opening, "s", 1 / 2),
            Result("In Chromium, a frame of its desk", frame * 1000, native, native_frame * 1000, "ms", 1 / 2)]


def run(bench: Bench) -> list[Result]:
    if not CHROMIUM or not (bench.build / "web/index.html").exists():
        print("Going on without the rows for a browser.", file=sys.stderr)
        return []
    bench.run(bench.build / "skirmish", "--seed", "1", "-o", "skirmish.json")
    browser = Browser()
    try:
        return [*compare(bench, browser, "100 players x 30 min", write_replay(bench.folder / "long.json", wandering(SAMPLE_TIMES))),
                *compare(bench, browser, "a skirmish", bench.folder / "skirmish.json")]
    finally:
        browser.close()
