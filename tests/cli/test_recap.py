"""The plan that `report --recap` prints, and the recap's frames."""
from tests.support.program import DATA, HEIST, SKIRMISH, ProgramTest, needs_data, replay_text
from tests.support.playtest import end, event, spawn


def overlap(stretch, start, stop):
    shared = min(stretch["to"], stop) - max(stretch["from"], start)
    return stretch["seconds"] * max(shared, 0) / (stretch["to"] - stretch["from"])


class RecapTest(ProgramTest):
    def plan(self, *arguments):
        return self.trailback_json("report", *arguments, "--recap", 30, "--json")

    def test_the_stretches_cover_the_match_in_order_and_leave_the_card_its_time(self):
        self.run_program(SKIRMISH, "--seed", 5, "-o", "match.json")
        report = self.plan("match.json")
        plan = report["recap"]
        self.assertEqual([stretch["from"] for stretch in plan], [0] + [each["to"] for each in plan[:-1]])
        self.assertEqual(plan[-1]["to"], report["seconds"])
        self.assertAlmostEqual(sum(stretch["seconds"] for stretch in plan), 27.5)
        captures = [stretch for stretch in plan if (stretch["caption"] or "").startswith("Capture")]
        self.assertEqual(len(captures), 5)
        self.assertNotIn("recap", self.trailback_json("report", "match.json", "--json"))
        part = self.plan("match.json", "--from", 60, "--to", 120)["recap"]
        self.assertEqual((part[0]["from"], part[-1]["to"]), (60, 120))

    def test_the_heist_shows_every_theft_and_no_chatter(self):
        self.run_program(HEIST, "--bots", "--seed", 7, "-o", "match.json")
        captions = [stretch["caption"] for stretch in self.plan("match.json")["recap"]]
        self.assertEqual(captions.count("Steal"), 3)
        self.assertEqual([text for text in captions if text and text.startswith(("Target", "Seen 0.1"))], [])

    @needs_data
    def test_most_of_the_shooters_recap_is_spent_on_its_deaths(self):
        report = self.plan(DATA / "shooter" / "round.json", "--rate", 64)
        windows = []
        for death in report["deaths"]:
            start = max(death["t"] - 4, windows[-1][1] if windows else 0)
            windows.append((start, death["t"] + 2))
        near = sum(overlap(stretch, *window) for stretch in report["recap"] for window in windows)
        self.assertGreater(near, 15)

    @needs_data
    def test_a_camera_that_follows_both_teams_takes_no_time_from_the_captures(self):
        captions = [stretch["caption"] or "" for stretch in self.plan(DATA / "ctf" / "ctf.json")["recap"]]
        self.assertEqual(captions.count("Capture"), 6)
        self.assertEqual([text for text in captions if text.startswith(("Seen", "Near miss"))], [])

    def frame(self, *flags):
        self.trailback("render", "match.json", "--recap", 30, "--at", 100, "--size", "640x360", *flags,
                       "-o", "frame.png")
        return (self.folder / "frame.png").read_bytes()

    def test_calm_keeps_the_whole_map(self):
        self.write("match.json", replay_text([spawn(0, 1, 0, 0), spawn(0, 2, 90, 50),
                                              event(100, "Steal", subject=1, key=True), end(200)]))
        self.assertEqual(self.frame("--calm"), self.frame("--camera", "overview"))
        self.assertNotEqual(self.frame("--calm"), self.frame())

    def test_crowds_and_many_teams_draw_at_any_size(self):
        records = [spawn(0, n, n % 20, n // 20, team=f"team {n % 11}") for n in range(300)]
        records += [event(n + 1, "Kill", subject=n, object=n + 100) for n in range(150)]
        records += [{"t": 160, "type": "score", "team": f"team {n}", "value": n * 1000} for n in range(11)]
        self.write("match.json", replay_text(records + [end(200)]))
        for size in ["1440x810", "390x844", "64x64", "2000x100"]:
            for at in [150, 200]:
                self.trailback("render", "match.json", "--recap", 30, "--at", at, "--size", size,
                               "-o", "frame.png")
                self.assertGreater((self.folder / "frame.png").stat().st_size, 200)
