"""What the tests in a browser share. Each fails on a console error, and on an unexpected request."""

import functools
import http.server
import threading
import time

import numpy

from tests.support.browser import CHROMIUM, PATIENCE_S, Browser, Tab
from tests.support.program import ProgramTest, needs, needs_web, plain_build_only
from tests.support.viewer import duel

PHONE = {"size": (390, 844), "ratio": 2, "touch": True}
READY = "[aria-busy=false] .buttons button"
NEWS = "document.querySelector('[role=status]').textContent"
TEXT_SPY = """const texts = [], { fillText } = OffscreenCanvasRenderingContext2D.prototype;
OffscreenCanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
    texts.push(text);
    fillText.call(this, text, x, y);
};"""


def where(picture, color):
    """The middle of the pixels of that colour, and how many there are."""
    ys, xs = numpy.nonzero((numpy.abs(numpy.asarray(picture, dtype=int) - color) < 6).all(axis=2))
    return (xs.mean(), ys.mean(), len(xs)) if len(xs) else (0, 0, 0)


class QuietHandler(http.server.SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


@needs_web
@needs(CHROMIUM, "chromium")
@plain_build_only
class PageTest(ProgramTest):
    @classmethod
    def setUpClass(cls):
        cls.browser = Browser()
        cls.addClassCleanup(cls.browser.close)

    def setUp(self):
        super().setUp()
        self.write("duel.json", duel(id="first"))
        self.expected_requests = set()

    def share(self, *arguments):
        self.trailback("share", *arguments, "-o", "page.html")
        return (self.folder / "page.html").as_uri()

    def serve(self):
        """The test's folder as a static site on loopback."""
        server = http.server.ThreadingHTTPServer(
            ("127.0.0.1", 0), functools.partial(QuietHandler, directory=self.folder)
        )
        threading.Thread(target=server.serve_forever, daemon=True).start()
        self.addCleanup(server.server_close)
        self.addCleanup(server.shutdown)
        return f"http://127.0.0.1:{server.server_port}/"

    def new_tab(self, **options):
        self.tab = tab = Tab(self.browser, **options)
        self.addCleanup(self.check_and_close, tab)
        return tab

    def visit(self, address, tab=None, **options):
        tab = tab or self.new_tab(**options)
        self.expected_requests.add(address.partition("#")[0])
        tab.go(address)
        tab.wait_for("document.readyState === 'complete'")
        tab.wait_for(f"document.querySelector('{READY}, #welcome:not([hidden]), trailback-player')")
        return tab

    def check_and_close(self, tab):
        tab.value("0")
        tab.close()
        self.assertEqual(tab.errors, [])
        self.assertLessEqual(set(tab.requests), self.expected_requests)

    def expect_address(self, address):
        self.tab.wait_for(f"location.hash === {address!r}")

    def expect_news(self, part):
        return self.tab.wait_for(f"{NEWS}.includes({part!r}) && {NEWS}")

    def expect_label(self, part):
        self.tab.wait_for(f"document.querySelector(`.buttons [aria-label*={part!r}]`)")

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE_S
        while not (found := condition()):
            self.assertLess(time.monotonic(), deadline, "waited in vain")
            self.tab.value("new Promise(done => setTimeout(done, 30))")
        return found

    def spot(self, color, condition=lambda x, y, count: count > 0):
        """Where that colour is on screen, once it satisfies the condition."""
        return self.until(
            lambda: condition(*(found := where(self.tab.screenshot().crop(self.tab.crop), color))) and found
        )

    def download(self, name, start):
        folder = self.folder / "downloads"
        self.browser.send(
            "Browser.setDownloadBehavior",
            behavior="allow",
            downloadPath=str(folder),
            browserContextId=self.tab.context,
        )
        start()
        self.until(lambda: (folder / name).exists() and (folder / name).stat().st_size)
        return folder / name

    def download_from_menu(self, name):
        self.tab.click(self.tab.control("Files"))
        path = self.download(name, lambda: self.tab.click(self.tab.middle_of(f'#downloads [name="{name}"]')))
        self.tab.press("Escape")
        return path
