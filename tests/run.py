"""Runs the cmocka programs and the Python test modules side by side, and adds up their results."""

import argparse
import os
import re
import subprocess
import sys
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
BUILD = Path(os.environ.get("TRAILBACK_BUILD", ROOT / "build"))
SECONDS_BEFORE_GIVING_UP = 600


@dataclass
class Tally:
    passed: int = 0
    failed: int = 0
    skipped: int = 0


def count_cmocka(output: str) -> Tally:
    def count(word: str) -> int:
        return len(set(re.findall(rf"^\[ +{word} +\] (\w+)$", output, re.MULTILINE)))

    # cmocka exits with 0 when only a group's set-up or teardown fails.
    return Tally(count("OK"), count("FAILED") + output.count("] GROUP "), count("SKIPPED"))


def count_unittest(output: str) -> Tally:
    def count(pattern: str) -> int:
        return sum(int(number) for number in re.findall(pattern, output, re.MULTILINE))

    failed = count(r"^FAILED .*?failures=(\d+)") + count(r"^FAILED .*?errors=(\d+)")
    skipped = count(r"^(?:OK|FAILED) .*?skipped=(\d+)")
    return Tally(max(0, count(r"^Ran (\d+) test") - failed - skipped), failed, skipped)


def run_suite(source: Path) -> Tally:
    name = source.relative_to(ROOT)
    is_c = source.suffix == ".c"
    command = [str(BUILD / "tests" / source.stem)] if is_c else [sys.executable, "-m", "unittest", str(name)]
    started = time.monotonic()
    try:
        done = subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=subprocess.PIPE,
                              stderr=subprocess.STDOUT, timeout=SECONDS_BEFORE_GIVING_UP)
        output, status = done.stdout.decode(errors="replace"), done.returncode
    except (subprocess.TimeoutExpired, OSError) as error:
        output, status = f"{error}\n", 1
    tally = count_cmocka(output) if is_c else count_unittest(output)
    # A crash, a leak report or a suite that ran nothing is a failure even though no test owned up to it.
    if tally.failed == 0 and (status != 0 or tally.passed + tally.skipped == 0):
        tally.failed = 1
    verdict = "FAIL" if tally.failed else "ok  "
    skipped = f", skipped {tally.skipped}" if tally.skipped else ""
    summary = f"{verdict} {name} ({tally.passed}{skipped}) {time.monotonic() - started:.1f} s"
    print((output if tally.failed else "") + summary, flush=True)
    return tally


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--jobs", type=int, default=2)
    parser.add_argument("--only", default="", help="run the suites whose path holds this text")
    arguments = parser.parse_args()
    sources = sorted(ROOT.glob("tests/*/test_*.py"), reverse=True) + sorted(ROOT.glob("tests/unit/*_test.c"))
    chosen = [source for source in sources if arguments.only in str(source.relative_to(ROOT))]
    with ThreadPoolExecutor(arguments.jobs) as pool:
        tallies = list(pool.map(run_suite, chosen))
    passed = sum(tally.passed for tally in tallies)
    failed = sum(tally.failed for tally in tallies)
    skipped = sum(tally.skipped for tally in tallies)
    print(f"{passed} passed, {failed} failed" + (f", {skipped} skipped" if skipped else ""))
    return 1 if failed or not passed else 0


if __name__ == "__main__":
    sys.exit(main())
