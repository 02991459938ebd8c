"""Runs scripts beside the Godot recorder, on Debian's Godot 3 and on any that TRAILBACK_GODOT names."""

import json
import os
import shutil
import subprocess
import unittest

from tests.support.program import ROOT
from tests.support.recording import RecorderTest

# The tests' scripts are written for Godot 3. The recorder itself runs on both as it is.
IN_GODOT_4 = {
    'yield(self, "idle_frame")': "await process_frame",
    "Spatial": "Node3D",
    ".translation": ".position",
    "NavigationMeshInstance": "NavigationRegion3D",
    "NavigationPolygonInstance": "NavigationRegion2D",
    ".navmesh": ".navigation_mesh",
    ".navpoly": ".navigation_polygon",
    "PoolIntArray": "PackedInt32Array",
    "PoolVector2Array": "PackedVector2Array",
    "File.new()\n\tfile.open(": "FileAccess.open(",
    "File.READ": "FileAccess.READ",
    "parse_json": "JSON.parse_string",
}


def find_godots():
    """By major version."""
    found = {3: "godot3-server"}
    given = os.environ.get("TRAILBACK_GODOT")
    if given:
        program = os.path.abspath(shutil.which(given) or given)
        version = subprocess.run([program, "--version"], capture_output=True, text=True, timeout=60).stdout
        found[int(version.splitlines()[-1].partition(".")[0])] = program
    return found


GODOTS = find_godots()


def on_godot_4(tests):
    """Debian's releases lack it, so it is never required."""
    tests.major = 4
    return unittest.skipUnless(4 in GODOTS, "needs Godot 4, in TRAILBACK_GODOT")(tests)


class GodotTest(RecorderTest):
    major = 3

    def setUp(self):
        super().setUp()
        self.env["XDG_DATA_HOME"] = self.env["XDG_CACHE_HOME"] = str(self.folder / ".data")
        self.write("project.godot", f"config_version={self.major + 1}\n")

    def godot(self, *arguments, status=0):
        headless = "--headless" if self.major == 4 else "--no-window"
        done = self.run_program(GODOTS[self.major], headless, *arguments, status=status)
        self.assertNotIn("SCRIPT ERROR", done.stdout + done.stderr)
        return done.stdout

    def run_godot(self, script, status=0):
        shutil.copytree(ROOT / "recorder/bindings/godot", self.folder, dirs_exist_ok=True)
        text = (self.folder / script).read_text()
        for old, new in IN_GODOT_4.items() if self.major == 4 else []:
            text = text.replace(old, new)
        return self.godot("--fixed-fps", 60, "-s", self.write("game.gd", text).name, status=status)

    def run_calls(self, calls, status=0):
        self.write("calls.json", json.dumps(calls, ensure_ascii=False).replace("NaN", "null"))
        self.run_godot(ROOT / "tests/recorder/scripted_game.gd", status)
