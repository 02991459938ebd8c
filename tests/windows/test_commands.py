"""The commands' own tests, on trailback.exe."""

from tests.support.wine import suites_under_wine

# Every command, and every kind of file that is read or written. The other suites repeat sums that no system
# has a part in, or set limits that Wine cannot start under.
SUITES = ["find", "heatmap", "import_misread", "import_text", "maps", "mends", "no_file_is_lost", "render",
          "replay_commands", "replay_convert", "report", "share", "story"]
COMPATIBLE = ["tests.compat.test_version1", "tests.compat.test_version1_1"]
# Each start takes Wine a tenth of a second.
TOO_MANY_STARTS = ["brute_force", "AgainstTiled", "memory_hardly_grows"]


def load_tests(loader, tests, pattern):
    modules = [f"tests.cli.test_{name}" for name in SUITES]
    suite = suites_under_wine(loader, modules + COMPATIBLE)
    return loader.suiteClass(test for test in suite if not any(name in test.id() for name in TOO_MANY_STARTS))
