"""A shared page in Firefox, driven over Marionette."""

import base64
import io
import json
import shutil
import socket
import subprocess
import time

from PIL import Image

from tests.support.page import where
from tests.support.program import BUILD, ProgramTest, needs, needs_web, plain_build_only
from tests.support.sharing import ICON_COLOR, SCORE_TABLE, write_long_match, write_tiled_match

FIREFOX = shutil.which("firefox-esr")
PREFERENCES = {
    "marionette.port": 0,
    "network.dns.disabled": True,
    "network.captive-portal-service.enabled": False,
    "network.connectivity-service.enabled": False,
}
ENTER = "\ue007"


@needs_web
@needs(FIREFOX, "firefox-esr")
@plain_build_only
class Firefox(ProgramTest):
    def setUp(self):
        super().setUp()
        self.write(
            "profile/user.js",
            "".join(
                f"user_pref({json.dumps(key)}, {json.dumps(value)});\n" for key, value in PREFERENCES.items()
            ),
        )
        firefox = subprocess.Popen(
            [FIREFOX, "--headless", "--marionette", "--no-remote", "--profile", "profile"],
            cwd=self.folder,
            env={**self.env, "HOME": str(self.folder)},
            stdout=subprocess.DEVNULL,
            stderr=subprocess.DEVNULL,
        )
        self.addCleanup(firefox.wait)
        self.addCleanup(firefox.terminate)
        port = self.folder / "profile/MarionetteActivePort"
        connection = socket.create_connection(
            ("127.0.0.1", int(self.until(lambda: port.exists() and port.read_text()))), 60
        )
        self.addCleanup(connection.close)
        self.line = connection.makefile("rwb")
        self.receive()
        self.send("NewSession")

    def until(self, condition):
        deadline = time.monotonic() + 90
        while not (found := condition()):
            self.assertLess(time.monotonic(), deadline, "waited in vain")
            time.sleep(0.1)
        return found

    def receive(self):
        return json.loads(self.line.read(int(b"".join(iter(lambda: self.line.read(1), b":")))))

    def send(self, command, **parameters):
        text = json.dumps([0, 1, f"WebDriver:{command}", parameters])
        self.line.write(f"{len(text)}:{text}".encode())
        self.line.flush()
        _, _, error, result = self.receive()
        self.assertIsNone(error)
        return result

    def wait_for(self, script):
        return self.until(lambda: self.send("ExecuteScript", script=f"return {script}", args=[])["value"])

    def press(self, keys):
        steps = [{"type": kind, "value": key} for key in keys for kind in ("keyDown", "keyUp")]
        self.send("PerformActions", actions=[{"type": "key", "id": "keys", "actions": steps}])

    def picture(self):
        return Image.open(
            io.BytesIO(base64.b64decode(self.send("TakeScreenshot", full=False)["value"]))
        ).convert("RGB")

    def test_it_draws_plays_and_keeps_a_note(self):
        self.trailback("share", write_tiled_match(self.folder), "-o", "page.html")
        self.send("Navigate", url=(self.folder / "page.html").as_uri() + "#t=4")
        self.until(lambda: where(self.picture(), ICON_COLOR)[2] > 50)
        self.press("7nSeen" + ENTER)
        self.wait_for("location.hash === '#t=7'")
        self.send("Refresh")
        x, y = self.wait_for(
            "(box => box && [box.x + 9, box.y + 9].map(Math.round))"
            "(document.querySelector('[name=play]')?.getBoundingClientRect())"
        )
        self.wait_for("document.querySelector('.buttons [aria-label*=Seen]')")
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            *({"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")),
        ]
        self.send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])
        self.wait_for("location.hash === '#t=10'")

    def test_it_reads_a_long_file_whole(self):
        replay, walked = write_long_match(self.folder)
        self.send("Navigate", url=(BUILD / "web/index.html").as_uri())
        self.wait_for("!document.querySelector('#welcome').hidden")
        (field,) = self.send("FindElement", using="css selector", value="#files")["value"].values()
        self.send("ElementSendKeys", id=field, text=str(replay))
        self.assertIn(walked, self.wait_for(SCORE_TABLE))
