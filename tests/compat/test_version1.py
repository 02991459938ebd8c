"""Files of version 1 must read the same for ever. Never edit version1/: add a folder beside it."""

import hashlib
import json

from tests.support.program import ROOT, ProgramTest

FOLDER = ROOT / "tests" / "compat" / "version1"
ANSWERS = json.loads((FOLDER / "answers.json").read_text(encoding="utf-8"))


def narrowed(actual, expected):
    """`actual` without the keys that `expected` does not mention, since output may gain keys."""
    if isinstance(expected, dict) and isinstance(actual, dict):
        return {key: narrowed(value, expected[key]) for key, value in actual.items() if key in expected}
    if isinstance(expected, list) and isinstance(actual, list) and len(actual) == len(expected):
        return [narrowed(*pair) for pair in zip(actual, expected)]
    return actual


class Version1(ProgramTest):
    def test_the_files_have_not_been_edited(self):
        content = b"".join(path.read_bytes().replace(b"\r", b"") for path in sorted(FOLDER.glob("*.json")))
        self.assertEqual(hashlib.sha256(content).hexdigest()[:16], "79a21d11c7d59d6c")

    def test_they_pass_the_check(self):
        self.trailback("check", "match.json", "level.json", "match.json.notes.json", cwd=FOLDER)

    def test_the_replay_gives_the_same_answers(self):
        info = self.trailback_json("info", FOLDER / "match.json", "--json")
        self.assertEqual(narrowed(info, ANSWERS["info"]), ANSWERS["info"])
        for expected in ANSWERS["queries"]:
            world = self.trailback_json("query", FOLDER / "match.json", "--at", expected["t"])
            self.assertEqual(narrowed(world, expected), expected)
