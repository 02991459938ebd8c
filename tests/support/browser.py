"""Drives a real Chromium over its debugging pipe, with real mouse, key and touch events."""

import base64
import io
import json
import os
import select
import shutil
import subprocess
import tempfile
import time
from pathlib import Path
from typing import Any

from PIL import Image

PATIENCE_S = 60
CHROMIUM = shutil.which(os.environ.get("CHROMIUM", "chromium"))
KEY_CODES = {
    "Enter": 13,
    "Tab": 9,
    "Escape": 27,
    "Backspace": 8,
    " ": 32,
    "End": 35,
    "Home": 36,
    "ArrowLeft": 37,
    "ArrowUp": 38,
    "ArrowRight": 39,
    "ArrowDown": 40,
}
CONTROL, SHIFT = 2, 8


class Browser:
    def __init__(self) -> None:
        assert CHROMIUM
        self.profile = tempfile.TemporaryDirectory(prefix="trailback-browser-", ignore_cleanup_errors=True)
        their_input, self.commands = os.pipe()
        self.answers, their_output = os.pipe()
        flags = [
            "--headless",
            "--disable-gpu",
            "--disable-quic",
            "--no-first-run",
            "--disable-sync",
            "--disable-background-networking",
            "--disable-component-update",
            "--remote-debugging-pipe",
            f"--user-data-dir={self.profile.name}",
            *(["--no-sandbox"] if os.geteuid() == 0 else []),
        ]
        self.process = subprocess.Popen(
            ["sh", "-c", 'exec "$@" 3<&0 4>&1 </dev/null >&2', "-", CHROMIUM, *flags, "about:blank"],
            stdin=their_input,
            stdout=their_output,
            stderr=subprocess.DEVNULL,
        )
        os.close(their_input)
        os.close(their_output)
        self.unread = b""
        self.last_id = 0
        self.tabs: dict[str, "Tab"] = {}  # by their sessions, and by those of their workers

    def close(self) -> None:
        self.post("Browser.close")
        self.process.wait(PATIENCE_S)
        os.close(self.commands)
        os.close(self.answers)
        self.profile.cleanup()

    def post(self, method: str, session: str | None = None, **parameters: Any) -> int:
        self.last_id += 1
        message = {"id": self.last_id, "method": method, "params": parameters}
        os.write(
            self.commands, json.dumps(message | ({"sessionId": session} if session else {})).encode() + b"\0"
        )
        return self.last_id

    def send(self, method: str, session: str | None = None, **parameters: Any) -> Any:
        wanted = self.post(method, session, **parameters)
        while True:
            while b"\0" not in self.unread:
                ready = select.select([self.answers], [], [], PATIENCE_S)[0]
                more = os.read(self.answers, 1 << 22) if ready else b""
                assert more, f"Chromium did not answer {method}"
                self.unread += more
            text, self.unread = self.unread.split(b"\0", 1)
            message = json.loads(text)
            if message.get("id") == wanted:
                assert "error" not in message, (method, message)
                return message["result"]
            if "method" in message and message.get("sessionId") in self.tabs:
                self.tabs[message["sessionId"]].hear(message["method"], message["params"])


class Tab:
    """With storage of its own, unless it is opened `beside` another."""

    def __init__(
        self,
        browser: Browser,
        size: tuple[int, int] = (1440, 900),
        ratio: float = 1,
        touch: bool = False,
        beside: "Tab | None" = None,
    ) -> None:
        self.browser = browser
        self.errors: list[str] = []
        self.requests: list[str] = []
        self.workers: list[str] = []
        self.arrivals = 0  # at an address, with or without a new document
        self.worker_script = ""  # runs first in each
        self.crop: tuple[int, int, int, int] | None = None  # the part that a test looks at
        self.context: str = (
            beside.context if beside else browser.send("Target.createBrowserContext")["browserContextId"]
        )
        self.target = browser.send("Target.createTarget", url="about:blank", browserContextId=self.context)[
            "targetId"
        ]
        self.session: str = browser.send("Target.attachToTarget", targetId=self.target, flatten=True)[
            "sessionId"
        ]
        self.watch(self.session)
        self.send("Page.enable")
        self.send("Target.setAutoAttach", autoAttach=True, waitForDebuggerOnStart=True, flatten=True)
        self.send("Emulation.setTouchEmulationEnabled", enabled=touch)
        self.is_phone = touch
        self.resize(size, ratio)

    def close(self) -> None:
        self.browser.send("Target.closeTarget", targetId=self.target)

    def watch(self, session: str) -> None:
        self.browser.tabs[session] = self
        for method in ("Runtime.enable", "Log.enable", "Network.enable", "Runtime.runIfWaitingForDebugger"):
            self.browser.post(method, session)

    def hear(self, method: str, event: Any) -> None:
        if method == "Target.attachedToTarget":
            self.workers.append(event["sessionId"])
            self.browser.post("Runtime.evaluate", event["sessionId"], expression=self.worker_script)
            self.watch(event["sessionId"])
        elif method in ("Page.frameNavigated", "Page.navigatedWithinDocument"):
            self.arrivals += event.get("navigationType") != "historyApi"
        elif method == "Network.requestWillBeSent" and not event["request"]["url"].startswith(
            ("blob:", "data:")
        ):
            self.requests.append(event["request"]["url"])
        elif method in ("Runtime.exceptionThrown", "Runtime.consoleAPICalled") or (
            method == "Log.entryAdded" and event["entry"]["level"] in ("error", "warning")
        ):
            self.errors.append(json.dumps(event)[:1000])

    def send(self, method: str, **parameters: Any) -> Any:
        return self.browser.send(method, self.session, **parameters)

    def resize(self, size: tuple[int, int], ratio: float = 1) -> None:
        self.send(
            "Emulation.setDeviceMetricsOverride",
            width=size[0],
            height=size[1],
            deviceScaleFactor=ratio,
            mobile=self.is_phone,
        )

    def travel(self, method: str, **parameters: Any) -> None:
        """Waits without asking the page, since one that is being replaced answers with an error."""
        before, deadline = self.arrivals, time.monotonic() + PATIENCE_S
        self.send(method, **parameters)
        while self.arrivals == before:
            assert time.monotonic() < deadline, f"{method} led nowhere"
            time.sleep(0.02)
            self.browser.send("Browser.getVersion")

    def go(self, address: str | Path) -> None:
        self.travel("Page.navigate", url=address.as_uri() if isinstance(address, Path) else address)

    def reload(self) -> None:
        self.travel("Page.reload")

    def value(self, script: str) -> Any:
        answer = self.send("Runtime.evaluate", expression=script, returnByValue=True, awaitPromise=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def worker_value(self, script: str) -> Any:
        answer = self.browser.send("Runtime.evaluate", self.workers[0], expression=script, returnByValue=True)
        return answer["result"]["value"]

    def wait_for(self, script: str) -> Any:
        deadline = time.monotonic() + PATIENCE_S
        while (found := self.value(script)) in (None, False, ""):
            assert time.monotonic() < deadline, (
                f"waited in vain for {script}",
                self.errors,
                self.value("location.hash + document.body.innerText"),
            )
            time.sleep(0.02)
        return found

    def screenshot(self) -> Image.Image:
        return Image.open(io.BytesIO(base64.b64decode(self.send("Page.captureScreenshot")["data"]))).convert(
            "RGB"
        )

    def middle_of(self, selector: str) -> tuple[float, float]:
        box = self.wait_for(
            f"(box => box?.width && box.toJSON())"
            f"(document.querySelector({json.dumps(selector)})?.getBoundingClientRect())"
        )
        return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2

    def control(self, name: str) -> tuple[float, float]:
        return self.middle_of(f".buttons [name={json.dumps(name)}]")

    def mouse(self, kind: str, at: tuple[float, float], **more: Any) -> None:
        self.send("Input.dispatchMouseEvent", type=kind, x=at[0], y=at[1], **more)

    def drag(self, *way: tuple[float, float]) -> None:
        self.mouse("mouseMoved", way[0])
        self.mouse("mousePressed", way[0], button="left", clickCount=1)
        for at in way[1:]:
            self.mouse("mouseMoved", at, button="left", buttons=1)
        self.mouse("mouseReleased", way[-1], button="left", clickCount=1)

    def click(self, at: tuple[float, float]) -> None:
        self.drag(at)

    def touch(self, *steps: list[tuple[float, float]]) -> None:
        """Each step says where all the fingers are."""
        for number, fingers in enumerate(steps):
            self.send(
                "Input.dispatchTouchEvent",
                type="touchMove" if number else "touchStart",
                touchPoints=[{"x": x, "y": y, "id": finger} for finger, (x, y) in enumerate(fingers)],
            )
        self.send("Input.dispatchTouchEvent", type="touchEnd", touchPoints=[])

    def tap(self, at: tuple[float, float]) -> None:
        self.touch([at])

    def press(self, *keys: str, modifiers: int = 0, code: str = "") -> None:
        for key in keys:
            text = "\r" if key == "Enter" else key if len(key) == 1 and not modifiers & CONTROL else ""
            place = code or (f"Key{key.upper()}" if len(key) == 1 and key.isalpha() else key)
            for kind in ("keyDown", "keyUp"):
                self.send(
                    "Input.dispatchKeyEvent",
                    type=kind,
                    key=key,
                    code=place,
                    modifiers=modifiers,
                    text=text if kind == "keyDown" else "",
                    windowsVirtualKeyCode=KEY_CODES.get(key, 0),
                )

    def drop(self, *paths: Path) -> None:
        data = {"items": [], "files": [str(path) for path in paths], "dragOperationsMask": 1}
        for kind in ("dragEnter", "dragOver", "drop"):
            self.send("Input.dispatchDragEvent", type=kind, x=200, y=200, data=data)

    def pick(self, selector: str, *paths: Path) -> None:
        element = self.send("Runtime.evaluate", expression=f"document.querySelector({json.dumps(selector)})")
        self.send(
            "DOM.setFileInputFiles",
            files=[str(path) for path in paths],
            objectId=element["result"]["objectId"],
        )
