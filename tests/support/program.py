"""What the end-to-end tests share: where things are, a scratch folder, and running the program."""

import json
import os
import subprocess
import tempfile
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("TRAILBACK_BUILD", ROOT / "build"))
TRAILBACK = BUILD / "trailback"
HEIST = BUILD / "heist"
SKIRMISH = BUILD / "skirmish"
SANITIZED = bool(os.environ.get("TRAILBACK_SANITIZE"))
# Public data sets that the project may not redistribute.
DATA = Path(os.environ.get("TRAILBACK_DATA", ROOT.parent / "shared" / "data"))

needs_data = unittest.skipUnless(DATA.is_dir(), "set TRAILBACK_DATA to the folder of real logs and maps")


def needs(is_there, what):
    """Skips for lack of something that not every machine can have, unless told to go without nothing."""
    return unittest.skipUnless(is_there or os.environ.get("REQUIRE_ALL"), f"needs {what}")


needs_web = needs((BUILD / "web/index.html").exists(), "`make setup web`")
plain_build_only = unittest.skipIf(SANITIZED, "runs against the build without sanitizers")


def posix_only(test):
    """Keeps a test, or a class of them, from being run again on the Windows build."""
    test.is_posix_only = True
    return test


def replay_text(records, **header):
    head = json.dumps({"format": "trailback", "version": 1, **header}, ensure_ascii=False)[:-1]
    log = ",\n".join(json.dumps(record, ensure_ascii=False) for record in records)
    return head + ',"log":[\n' + log + "\n]}\n"


class ProgramTest(unittest.TestCase):
    """Each test runs in a folder of its own, `self.folder`, with no display and no saved preferences."""

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="trailback-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name)
        self.env = {key: value for key, value in os.environ.items() if not key.endswith("DISPLAY")}
        self.env["XDG_CONFIG_HOME"] = str(self.folder / ".config")
        # The sanitizers exit with 1 by default, which would pass for an ordinary refusal.
        self.env["ASAN_OPTIONS"] = self.env["UBSAN_OPTIONS"] = "exitcode=99"

    def write(self, name, content):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return path

    def run_program(self, *command, status=0, text=True, timeout=120, **options):
        """Runs a command and asserts its exit status, unless `status` is None."""
        options.setdefault("env", self.env)
        options.setdefault("cwd", self.folder)
        done = subprocess.run([str(word) for word in command], capture_output=True, text=text,
                              timeout=timeout, **options)
        if status is not None:
            self.assertEqual(done.returncode, status, done.stderr)
        return done

    def trailback(self, *arguments, **options):
        return self.run_program(TRAILBACK, *arguments, **options)

    def trailback_json(self, *arguments, **options):
        return json.loads(self.trailback(*arguments, **options).stdout)
