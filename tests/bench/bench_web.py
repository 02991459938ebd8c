"""The page in Chromium, beside the same desk on one native thread."""

import statistics
import sys
import time
from pathlib import Path

from tests.bench.bench_open import SAMPLE_TIMES, wandering, write_replay
from tests.bench.harness import Bench, Result, display
from tests.support.browser import CHROMIUM, Browser, Tab

# Adds up the time in each step, and notes after each frame the sums, and when each step was first taken.
# A call that waits for the browser returns early, and is made again.
STOPWATCH = """
const STEPS = ["web_rehearse", "web_open", "web_drop", "web_frame", "web_take_picture"];
const clock = () => performance.timeOrigin + performance.now();
const spent = {}, first = {};
let isWaiting;
self.frames = [];
function time(owner, name) {
    const call = owner[name];
    owner[name] = function (...values) {
        const began = clock(), result = call.apply(this, values), now = clock();
        spent[name] = (spent[name] ?? 0) + now - began;
        first[`${name} at`] ??= began;
        if (name === "web_frame" && !isWaiting() && result >= 0) frames.push({ ...spent, ...first, now });
        return result;
    };
}
const instantiate = WebAssembly.instantiate;
WebAssembly.instantiate = async (...given) => {
    const exports = { ...(await instantiate(...given)).instance.exports };
    for (const name of STEPS) time(exports, name);
    time(OffscreenCanvasRenderingContext2D.prototype, "putImageData");
    isWaiting = exports.asyncify_get_state;
    return { instance: { exports } };
};
"""
FRAMES = 120
ROUNDS = 9
# A new window keeps a core busy for a while, with the browser's own interface.
NEW_WINDOW_S = 1.5


def timed_tab(browser: Browser, page: Path) -> Tab:
    tab = Tab(browser, (1920, 1080))
    tab.worker_script = STOPWATCH
    time.sleep(NEW_WINDOW_S)
    tab.go(page.as_uri() + "#t=60")
    return tab


def frames_of(tab: Tab) -> list[dict[str, float]]:
    return list(tab.worker_value("frames"))


def dropped(bench: Bench, browser: Browser, replay: Path) -> list[float]:
    """Seconds to the first frame; to draw a frame, and to draw and show it."""
    tab = timed_tab(browser, bench.build / "web/index.html")
    tab.wait_for("document.querySelector('#welcome')?.hidden === false")
    tab.drop(replay)
    time.sleep(2)
    tab.control("play")
    tab.press("k")
    time.sleep(3)
    frames = [frame for frame in frames_of(tab) if "web_drop at" in frame]
    tab.close()
    drawing, turning, putting = (
        (frames[-1][step] - frames[-1 - FRAMES][step]) / FRAMES
        for step in ("web_frame", "web_take_picture", "putImageData")
    )
    opening = frames[0]["now"] - frames[0]["web_drop at"]
    return [ms / 1000 for ms in (opening, drawing, drawing + turning + putting)]


def shared(browser: Browser, page: Path) -> list[float]:
    """Seconds to the first frame: once its files are unpacked; with the rehearsal; from its address."""
    tab = timed_tab(browser, page)
    tab.control("play")
    frame = frames_of(tab)[0]
    opening = frame["now"] - frame["web_open at"]
    whole = frame["now"] - tab.value("performance.timeOrigin")
    tab.close()
    return [ms / 1000 for ms in (opening, opening + frame["web_rehearse"], whole)]


def native(bench: Bench, screen: str, replay: Path) -> list[float]:
    settings = [f"DISPLAY={screen}", f"XDG_CONFIG_HOME={bench.folder}"]
    return [
        float(word)
        for word in bench.run("env", *settings, bench.build / "bench/app_frames", replay).output.split()
    ]


def compare(bench: Bench, browser: Browser, what: str, replay: Path) -> list[Result]:
    page = replay.with_suffix(".html")
    bench.run(bench.build / "trailback", "share", replay, "-o", page)
    with display() as screen:
        rounds = [
            [*shared(browser, page), *dropped(bench, browser, replay), *native(bench, screen, replay)]
            for _ in range(ROUNDS)
        ]
    medians: list[float] = [statistics.median(column) for column in zip(*rounds)]
    opening, rehearsed, whole, dropping, drawing, frame, its_opening, its_drawing, its_frame = medians
    name = "native, one thread"
    return [
        Result(f"In Chromium, opening {what} in a shared page", opening, name, its_opening, "s", 1 / 2),
        Result("The same with the rehearsal", rehearsed, name, its_opening, "s", None),
        Result("The same with all loading and compiling", whole, name, its_opening, "s", None),
        Result("Opening it by a drop on the empty page", dropping, name, its_opening, "s", 1 / 2),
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
