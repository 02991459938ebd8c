"""Every fuzz target survives its seeds, which include whatever the fuzzers have ever found."""

from tests.support.program import BUILD, ROOT, ProgramTest

FUZZ = ROOT / "tests" / "fuzz"


class Seeds(ProgramTest):
    def test_every_target_survives_its_seeds(self):
        names = sorted(source.name.removesuffix("_fuzz.c") for source in FUZZ.glob("*_fuzz.c"))
        self.assertTrue(names)
        for name in names:
            with self.subTest(name):
                seeds = sorted(seed for seed in (FUZZ / "seeds" / name).rglob("*") if seed.is_file())
                self.assertTrue(seeds, f"tests/fuzz/seeds/{name}/ has no seeds")
                self.run_program(BUILD / "seeded" / name, *seeds, cwd=ROOT, errors="replace")
