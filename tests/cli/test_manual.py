"""The manual tells the truth: its ```sh blocks run, and its links lead somewhere.

A page's blocks run as one script, in a folder that holds only `match.json`, a heist, with `trailback` and
the examples on PATH and no display. Commands that cannot run that way belong in a ```console block.
"""

import os
import re
import textwrap
from urllib.parse import unquote

from tests.support.program import BUILD, HEIST, ROOT, ProgramTest, plain_build_only

PAGES = [*ROOT.glob("README.md"), *sorted(ROOT.glob("docs/*.md"))]
FENCED = re.compile(r"^( *)```(\w*).*\n((?:.*\n)*?)\1```$", re.M)
LINK = re.compile(r"""\]\(([^)\s]+)|^\[[^]]+\]: +(\S+)|\b(?:src|href)="([^"]+)""", re.M)


def script_of(text):
    """The sh blocks, each on the lines that it has in the page, so that bash names those."""
    script = ""
    for block in FENCED.finditer(text):
        if block[2] == "sh":
            script += "\n" * (text.count("\n", 0, block.start(3)) - script.count("\n"))
            script += textwrap.dedent(block[3])
    return script


def anchors_of(page):
    headings = re.findall(r"^#+ +(.*)", FENCED.sub("", page.read_text()), re.M)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def broken_links(page):
    prose = re.sub(r"`[^`\n]*`", "", FENCED.sub("", page.read_text()))
    broken = []
    for link in map("".join, LINK.findall(prose)):
        if re.match(r"\w+:", link):
            continue
        name, _, anchor = map(unquote, link.partition("#"))
        target = page.parent / name if name else page
        if not target.exists() or anchor and target.suffix == ".md" and anchor not in anchors_of(target):
            broken.append(link)
    return broken


@plain_build_only
class Manual(ProgramTest):
    def run_page(self, page, status=0):
        self.env["PATH"] = f"{BUILD}{os.pathsep}{self.env['PATH']}"
        trap = """trap 'echo "$0:$LINENO: failed: $BASH_COMMAND" >&2' ERR; """
        return self.run_program("bash", "-e", "-c", trap + script_of(page.read_text()), page.name,
                                status=status, errors="replace", input="")

    def test_a_failing_command_is_caught_and_named_by_its_line(self):
        page = self.write("page.md", "```console\nfalse\n```\n```sh\nname=x\n```\n\n"
                                     "- Then:\n  ```sh\n  trailback info $name.json\n  true\n  ```\n")
        self.assertIn("page.md:10: failed: trailback info $name.json", self.run_page(page, status=1).stderr)

    def test_broken_links_are_caught(self):
        page = self.write("page.md", "# A `b`, c\n[1](#a-b-c) [2](page.md#d) ![3](gone.png) `[4](code)`\n"
                                     '[5](https://example.org) <img src="lost.gif"> [6](page.md)\n')
        self.assertEqual(broken_links(page), ["page.md#d", "gone.png", "lost.gif"])

    def test_the_readme_quotes_the_minimal_program_as_it_is(self):
        self.assertIn((ROOT / "examples/minimal.c").read_text(), (ROOT / "README.md").read_text())

    def test_every_link_and_image_resolves(self):
        self.assertIn(ROOT / "docs/install.md", PAGES)
        self.assertEqual([f"{page.name}: {link}" for page in PAGES for link in broken_links(page)], [])


def commands_test(page):
    def test(self):
        self.run_program(HEIST, "--bots", "--seed", 41, "-o", "match.json")
        self.run_page(page)

    return test


for each in PAGES:
    if script_of(each.read_text()):
        setattr(Manual, f"test_the_commands_of_{each.stem.lower()}_run", commands_test(each))
