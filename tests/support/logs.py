"""Importing a log in a test, and what came of it in a form that is easy to compare."""

import json
import re
import shlex
from collections import defaultdict

from tests.support.program import ProgramTest


def advised_words(message):
    """The first flags that a message offers, as they stand in it; or None."""
    offer = re.search(r"give (--.*?)(?: \(\d+ entit| to fit it| to put it)", message)
    return offer and offer[1]


def advised_flags(message):
    """The same, as a shell would take them."""
    words = advised_words(message)
    return words and shlex.split(words)


class Imported:
    def __init__(self, done):
        self.header = json.loads(done.stdout)
        self.records = self.header.pop("log")
        self.messages = done.stderr
        self.spawns = {}
        self.paths = defaultdict(list)
        for record in self.records:
            if record["type"] == "spawn":
                self.spawns.setdefault(record["id"], record)
            for row in record.get("at", []):
                self.paths[row[0]].append((record["t"], *row[1:]))
        self.named = {self.spawns[key].get("name", key): path for key, path in self.paths.items()}

    def of_type(self, kind):
        return [record for record in self.records if record["type"] == kind]

    def times_of(self, kind):
        return [(record["t"], record["id"]) for record in self.of_type(kind)]


class LogTest(ProgramTest):
    maxDiff = None

    def read(self, content, *flags, warns=False):
        """Imports `content`, which gives one note and, unless it `warns`, nothing more."""
        self.write("log.txt", content)
        imported = Imported(self.trailback("convert", "log.txt", "-o", "-", *flags))
        self.assertEqual(len(imported.messages.splitlines()) > 1, warns, imported.messages)
        return imported

    def assert_refused(self, content, *parts, flags=()):
        self.write("log.txt", content)
        message = self.trailback("info", "log.txt", *flags, status=1).stderr
        for part in parts:
            self.assertIn(part, message)

    def assert_all_read_as(self, expected, contents):
        """`contents` has a log, or a log and its flags, by the name of its spelling."""
        for name, content in contents.items():
            with self.subTest(name):
                named = self.read(*content if isinstance(content, tuple) else [content]).named
                # Not assertEqual, which takes minutes to describe a difference between long logs.
                self.assertTrue(named == expected, f"{str(named)[:500]} is not {str(expected)[:500]}")
