"""Drives real windows on a private Xvfb display, with real key and mouse events."""

import os
import subprocess
import time

from PIL import ImageGrab

from tests.support.program import ProgramTest

PATIENCE_S = 30


class Display:
    def __init__(self, size="1920x1200"):
        read_end, write_end = os.pipe()
        self.server = subprocess.Popen(
            ["Xvfb", "-displayfd", str(write_end), "-screen", "0", f"{size}x24", "-nolisten", "tcp",
             "-noreset", "-dpi", "96"], pass_fds=[write_end], stderr=subprocess.DEVNULL)
        os.close(write_end)
        with os.fdopen(read_end) as announcement:
            self.name = ":" + announcement.readline().strip()

    def close(self):
        self.server.terminate()
        self.server.wait()


class WindowTest(ProgramTest):
    """One display for the class. `launch` starts a program, and the other methods act on its window."""

    @classmethod
    def setUpClass(cls):
        cls.display = Display()
        cls.addClassCleanup(cls.display.close)

    def setUp(self):
        super().setUp()
        # Drawing without OpenGL starts faster, and keeps the graphics driver out of leak reports.
        self.env.update(DISPLAY=self.display.name, SDL_VIDEODRIVER="x11", SDL_FRAMEBUFFER_ACCELERATION="0",
                        SDL_RENDER_DRIVER="software", LC_ALL="C.UTF-8")
        # Xlib and D-Bus keep memory until exit, from libraries that SDL has unloaded by then.
        self.env["ASAN_OPTIONS"] += ":detect_leaks=0"

    def launch(self, *command):
        self.log = self.folder / "window.log"
        with self.log.open("w") as log:
            self.process = subprocess.Popen([str(word) for word in command], cwd=self.folder, env=self.env,
                                            stdin=subprocess.DEVNULL, stdout=log, stderr=log)
        self.addCleanup(self.stop, self.process)
        self.focus_window()

    def focus_window(self):
        search = ("xdotool", "search", "--onlyvisible", "--pid", self.process.pid)

        def find_window():
            self.assertIsNone(self.process.poll(), self.log.read_text())
            found = self.run_program(*search, status=None).stdout.split()
            # SDL may replace its first window with another, so this one must also take the focus.
            return found and not self.run_program("xdotool", "windowfocus", found[-1],
                                                  status=None).returncode and found[-1]

        self.window = self.wait_for(find_window, "a window")

    def stop(self, process):
        if process.poll() is None:
            process.terminate()
        try:
            status = process.wait(PATIENCE_S)
        except subprocess.TimeoutExpired:
            process.kill()
            raise
        self.assertIn(status, (0, -15), self.log.read_text())

    def wait_for(self, condition, what="the condition"):
        deadline = time.monotonic() + PATIENCE_S
        while not (found := condition()):
            self.assertLess(time.monotonic(), deadline, f"waited in vain for {what}")
            time.sleep(0.02)
        return found

    def xdotool(self, *words):
        return self.run_program("xdotool", *words).stdout

    def press(self, *keys):
        self.xdotool("key", *keys)

    def hold(self, key):
        self.xdotool("keydown", key)
        self.addCleanup(self.release, key)

    def release(self, key):
        self.xdotool("keyup", key)

    def type_text(self, text):
        self.xdotool("type", "--", text)

    def point_at(self, x, y):
        self.xdotool("mousemove", "--window", self.window, round(x), round(y))

    def click(self, x, y, button=1):
        """Buttons 4 and 5 are the wheel, up and down."""
        self.xdotool("mousemove", "--window", self.window, round(x), round(y), "click", "--delay", 1, button)

    def drag(self, start, end):
        self.point_at(*start)
        self.xdotool("mousedown", 1)
        self.point_at((start[0] + end[0]) / 2, (start[1] + end[1]) / 2)
        self.point_at(*end)
        self.xdotool("mouseup", 1)

    def screenshot(self):
        """The window's pixels, as a PIL image."""
        lines = self.xdotool("getwindowgeometry", "--shell", self.window).split()
        at = {key: int(value) for key, value in (line.split("=") for line in lines)}
        box = (at["X"], at["Y"], at["X"] + at["WIDTH"], at["Y"] + at["HEIGHT"])
        return ImageGrab.grab(box, xdisplay=self.display.name)
