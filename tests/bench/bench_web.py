"""The page in Chromium, beside the same desk on one native thread."""

import statistics
import sys
import time
from pathlib import Path

from tests.bench.bench_open import SAMPLE_TIMES, wandering, write_replay
from tests.bench.harness import Bench, Result, display
from tests.support.browser import CHROMIUM, Browser, Tab

# Adds up the time in each step, and notes the sums after each frame.
STOPWATCH = """
const spent = { web_drop: 0, web_frame: 0, web_take_picture: 0, putImageData: 0, readAsArrayBuffer: 0 };
self.frames = [];
function time(owner, name) {
    const call = owner[name];
    owner[name] = function (...values) {
        const began = performance.now(), result = call.apply(this, values), now = performance.now();
        spent[name] += now - began;
        if (name === "web_drop") self.droppedAt = began;
        if (name === "web_frame" && self.droppedAt)
            frames.push({ ...spent, at: now - droppedAt, isBusy: result < 0 });
        return result;
    };
}
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...given) => {
    const exports = { ...(await instantiate(...given)).instance.exports };
    for (const name of ["web_drop", "web_frame", "web_take_picture"]) time(exports, name);
    time(OffscreenCanvasRenderingContext2D.prototype, "putImageData");
    time(FileReaderSync.prototype, "readAsArrayBuffer");
    return { instance: { exports } };
};
"""
FRAMES = 120


def in_page(bench: Bench, browser: Browser, replay: Path) -> list[float]:
    """Seconds to the first frame, and those less the reading; to draw a frame, and to draw and show it."""
    tab = Tab(browser, (1920, 1080))
    tab.worker_script = STOPWATCH
    tab.go(bench.build / "web/index.html")
    tab.wait_for("document.querySelector('#welcome')?.hidden === false")
    tab.value("location.hash = '#t=60'")
    time.sleep(1)
    tab.drop(replay)
    time.sleep(2)
    tab.control("play")
    tab.press("k")
    time.sleep(5)
    frames = browser.send("Runtime.evaluate", tab.workers[0], expression="frames", returnByValue=True)[
        "result"
    ]["value"]
    tab.close()
    first = next(frame for frame in frames if not frame["isBusy"])
    drawing, turning, putting = (
        (frames[-1][step] - frames[-1 - FRAMES][step]) / FRAMES
        for step in ("web_frame", "web_take_picture", "putImageData")
    )
    return [
        ms / 1000
        for ms in (
            first["at"],
            first["at"] - first["readAsArrayBuffer"],
            drawing,
            drawing + turning + putting,
        )
    ]


def native(bench: Bench, screen: str, replay: Path) -> list[float]:
    settings = [f"DISPLAY={screen}", f"XDG_CONFIG_HOME={bench.folder}"]
    return [
        float(word)
        for word in bench.run("env", *settings, bench.build / "bench/app_frames", replay).output.split()
    ]


def compare(bench: Bench, browser: Browser, what: str, replay: Path) -> list[Result]:
    with display() as screen:
        rounds = [
            in_page(bench, browser, replay) + native(bench, screen, replay) for _ in range(bench.rounds)
        ]
    medians: list[float] = [statistics.median(column) for column in zip(*rounds)]
    opening, unread, drawing, frame, its_opening, its_drawing, its_frame = medians
    name = "native, one thread"
    return [
        Result(
            f"In Chromium, {what} from its drop to the first frame", opening, name, its_opening, "s", 1 / 2
        ),
        Result("The same, less the browser's reading of the file", unread, name, its_opening, "s", None),
        Result("A frame of its desk, drawn and shown", frame * 1000, name, its_frame * 1000, "ms", 1 / 2),
        Result("The drawing alone", drawing * 1000, name, its_drawing * 1000, "ms", 1 / 2),
    ]


def run(bench: Bench) -> list[Result]:
    if not CHROMIUM or not (bench.build / "web/index.html").exists():
        print("Going on without the rows for a browser.", file=sys.stderr)
        return []
    bench.run(bench.build / "skirmish", "--seed", "1", "-o", "skirmish.json")
    browser = Browser()
    try:
        return [
            *compare(
                bench,
                browser,
                "100 players x 30 min",
                write_replay(bench.folder / "long.json", wandering(SAMPLE_TIMES)),
            ),
            *compare(bench, browser, "a skirmish", bench.folder / "skirmish.json"),
        ]
    finally:
        browser.close()
