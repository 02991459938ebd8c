"""Runs the Windows build under Wine, in the prefix that `make windows-test` sets up."""

import importlib
import os
import shutil
import subprocess
import unittest
from pathlib import Path

from tests.support.program import BUILD, SANITIZED, ProgramTest, needs

WINDOWS = BUILD / "windows"
HELPERS = BUILD / "tests/windows"
PREFIX = Path(os.environ.get("TRAILBACK_WINE", BUILD / "ports/windows/wine"))
# Debian's `wine` script prints advice at every start; the program behind it does not.
WINE = shutil.which("/usr/lib/wine/wine64") or "wine"
SETTINGS = {"WINEPREFIX": str(PREFIX), "WINEDEBUG": "-all,err+virtual", "LC_ALL": "C.UTF-8",
            "WINEDLLOVERRIDES": "mscoree,mshtml,winemenubuilder.exe,winedbg.exe="}


def needs_wine(test_class):
    if SANITIZED:
        return unittest.skip("the Windows build has no sanitizers")(test_class)
    return needs((PREFIX / "ready").exists(), "`make setup windows-test`")(test_class)


def on_drive(path):
    """As Windows spells it."""
    return "Z:" + str(path).replace("/", "\\")


class UnderWine:
    """Goes before a ProgramTest, whose `trailback` is then trailback.exe."""

    @classmethod
    def setUpClass(cls):
        super().setUpClass()
        # Wine's services would hold on to the pipes of the first test that started them. They leave by
        # themselves, a little after the last test.
        env = {**os.environ, **SETTINGS, "DISPLAY": ""}
        for command in (["wineserver", "--persistent=20"], [WINE, "cmd", "/c", "exit"]):
            subprocess.run(command, env=env, stdin=subprocess.DEVNULL, stdout=subprocess.DEVNULL,
                           stderr=subprocess.DEVNULL)

    def setUp(self):
        super().setUp()
        self.env.update(SETTINGS)

    def wine(self, *command, **options):
        return self.run_program(WINE, *command, **options)

    def trailback(self, *arguments, **options):
        return self.wine(WINDOWS / "trailback.exe", *arguments, **options)


def suites_under_wine(loader, modules, mixin=UnderWine):
    """The tests of other modules once more, but for those that are marked `posix_only`."""
    suite = unittest.TestSuite()
    for module in map(importlib.import_module, modules):
        for original in vars(module).values():
            if not (isinstance(original, type) and issubclass(original, ProgramTest)):
                continue
            if original.__module__ != module.__name__ or hasattr(original, "is_posix_only"):
                continue
            again = needs_wine(type(original.__name__, (mixin, original), {"__module__": module.__name__}))
            suite.addTests(again(name) for name in loader.getTestCaseNames(original)
                           if not hasattr(getattr(original, name), "is_posix_only"))
    return suite
