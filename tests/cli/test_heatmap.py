import csv
import gzip
import io
import os
import signal
import subprocess
import unittest
from collections import Counter

import numpy
from PIL import Image

from tests.support.playtest import despawn, end, event, lives_text, map_object, random_lives, sample, spawn
from tests.support.program import TRAILBACK, ProgramTest, plain_build_only, replay_text

DUEL = [
    spawn(0, 1, 0.5, 0.5, team="red"), spawn(0, 2, 5.5, 0.5, team="blue"), spawn(0, 3, 9.5, 0.5, kind="npc"),
    event(2, "Hit", subject=1, object=2), event(3, "Hit", subject=2, object=1, pos=[7.5, 7.5]),
    despawn(4, 2), spawn(6, 2, 5.5, 3.5), end(10),
]


def standing(x, seconds, **header):
    return replay_text([spawn(0, 1, x, 0.5), end(seconds)], **header)


class HeatmapTest(ProgramTest):
    def rows(self, *arguments, **options):
        text = self.trailback("heatmap", *arguments, "-o", "-", **options).stdout
        return list(csv.DictReader(io.StringIO(text)))

    def cells(self, *arguments, **options):
        rows = self.rows(*arguments, **options)
        return {(float(row["x"]), float(row["y"])): float(row["value"]) for row in rows}

    def refusal(self, *arguments, output="-"):
        return self.trailback("heatmap", *arguments, "-o", output, status=1).stderr

    def duel(self, *arguments):
        self.write("duel.json", replay_text(DUEL))
        return self.cells("duel.json", "--cell", 1, *arguments)

    def test_time_sums_to_the_time_that_players_were_present(self):
        present = 0
        for seed in range(40):
            lives = random_lives(seed)
            present += sum(points[-1][0] - points[0][0] for _, points in lives)
            self.write(f"many/{seed}.json", lives_text(lives))
        for cell in ([], ["--cell", 0.7], ["--cell", 100]):
            self.assertAlmostEqual(sum(self.cells("many", *cell).values()), present, places=6)

    def test_each_cell_agrees_with_looking_every_tenth_of_a_millisecond(self):
        lives = random_lives(1)
        self.write("a.json", lives_text(lives))
        seconds, visitors = Counter(), {}
        for entity, points in lives:
            t, x, y = numpy.array(points).T
            looks = numpy.arange(t[0] + 5e-5, t[-1], 1e-4)
            centres = [(numpy.floor(numpy.interp(looks, t, axis) / 4) * 4 + 2).tolist() for axis in (x, y)]
            for cell, count in Counter(zip(*centres)).items():
                seconds[cell] += count * 1e-4
                visitors.setdefault(cell, set()).add(entity)
        found = self.cells("a.json", "--cell", 4)
        self.assertEqual(found.keys(), seconds.keys())
        for cell, value in found.items():
            self.assertAlmostEqual(value, seconds[cell], delta=1e-3)
        self.assertEqual(self.cells("a.json", "--cell", 4, "--of", "visitors"),
                         {cell: len(who) for cell, who in visitors.items()})

    def test_the_sample_rate_makes_no_difference(self):
        self.write("slow.json", replay_text([sample(t, 1, t, t / 2) for t in (0, 8)]))
        self.write("fast.json", replay_text([sample(i / 50, 1, i / 50, i / 100) for i in range(401)]))
        self.assertEqual(self.cells("slow.json", "--cell", 1), self.cells("fast.json", "--cell", 1))

    def test_a_teleport_leaves_no_heat_on_the_way(self):
        jump = {"t": 3, "type": "teleport", "id": 1, "pos": [9.5, 0.5]}
        self.write("a.json", replay_text([spawn(0, 1, 0.5, 0.5), jump, end(4)]))
        self.assertEqual(self.cells("a.json", "--cell", 1), {(0.5, 0.5): 3, (9.5, 0.5): 1})

    def test_separate_runs_add_up(self):
        for seed in (1, 2):
            self.write(f"{seed}.json", lives_text(random_lives(seed)))
        apart = Counter(self.cells("1.json", "--cell", 0.3)) + Counter(self.cells("2.json", "--cell", 0.3))
        together = self.cells("1.json", "2.json", "--cell", 0.3)
        self.assertEqual({cell: round(value, 6) for cell, value in apart.items()}, together)

    def test_filters_by_team_kind_and_time(self):
        self.assertEqual(self.duel(), {(0.5, 0.5): 10, (5.5, 0.5): 4, (5.5, 3.5): 4})
        self.assertEqual(self.duel("--team", "red"), {(0.5, 0.5): 10})
        self.assertEqual(self.duel("--kind", "npc"), {(9.5, 0.5): 10})
        self.assertEqual(sum(self.duel("--kind", "all").values()), 28)
        self.assertEqual(self.duel("--from", 3, "--to", 5.5), {(0.5, 0.5): 2.5, (5.5, 0.5): 1})

    def test_the_range_is_on_the_aligned_clock(self):
        self.assertEqual(self.duel("--align", "life", "--to", 1),
                         {(0.5, 0.5): 1, (5.5, 0.5): 1, (5.5, 3.5): 1})
        self.assertEqual(self.duel("--align", "event:Hit", "--from", -0.5, "--to", 3),
                         {(0.5, 0.5): 3.5, (5.5, 0.5): 2.5})

    def test_an_event_counts_at_its_place_subject_or_object(self):
        hits = ("--of", "event:Hit")
        self.assertEqual(self.duel(*hits), {(5.5, 0.5): 1, (7.5, 7.5): 1})
        self.assertEqual(self.duel(*hits, "--place", "subject", "--team", "red"), {(0.5, 0.5): 1})
        self.assertEqual(self.duel(*hits, "--place", "object", "--to", 2.5), {(5.5, 0.5): 1})

    def test_a_floor_counts_only_the_time_on_it_in_the_plane_of_the_axes(self):
        floors = [{"name": "Ground", "min": 0, "max": 3}, {"name": "Roof", "min": 3, "max": 20}]
        climb = [sample(0, 1, 0.5, 0, 7.5), sample(10, 1, 0.5, 10, 7.5)]
        self.write("a.json", replay_text(climb, axes="xz", map=map_object(floors=floors)))
        self.assertEqual(self.cells("a.json", "--cell", 1, "--floor", "roof"), {(0.5, 7.5): 7})
        self.assertIn("--floor", self.trailback("heatmap", "a.json", "-o", "a.csv").stderr)
        self.assertIn("no floor Attic", self.refusal("a.json", "--floor", "Attic"))

    def write_builds(self):
        builds = (("a", 1.5, 6, "10"), ("b", 0.5, 4, "9"), ("c", 0.5, 8, "9"), ("d", 0.5, 1, "11"))
        for name, x, seconds, build in builds:
            self.write(f"builds/{name}.json", standing(x, seconds, tags={"build": build}))

    def test_a_comparison_is_per_match_and_after_minus_before(self):
        self.write_builds()
        self.assertIn("more than two values (10, 9, 11)", self.refusal("builds", "--compare", "build"))
        (self.folder / "builds/d.json").write_text(standing(0.5, 1))
        rows = self.rows("builds", "--compare", "build", "--cell", 1)
        self.assertEqual([",".join(row.values()) for row in rows], ["0.5,0.5,-6,6,0", "1.5,0.5,6,0,6"])

    def test_tags_choose_matches_and_order_a_comparison(self):
        self.write_builds()
        self.assertEqual(self.cells("builds", "--cell", 1, "--tag", "build=9"), {(0.5, 0.5): 12})
        chosen = ("--tag", "build=11", "--tag", "build=9", "--compare", "build")
        self.assertEqual(self.cells("builds", "--cell", 1, *chosen), {(0.5, 0.5): 5})
        self.trailback("heatmap", "builds", "--tag", "build=0", "-o", "-", status=1)

    def test_a_folder_yields_its_matches_once_and_nothing_else(self):
        self.write("f/a.json", standing(0.5, 1))
        self.write("f/deeper/b.JSON.gz", gzip.compress(standing(0.5, 2).encode()))
        self.write("f/log.csv", "time,x,y\n0,0.5,0.5\n1,0.5,0.5\n2,0.5,0.5\n3,0.5,0.5\n4,0.5,0.5\n")
        self.write("f/a.json.notes.json", '{"format":"trailback-notes","version":1,"notes":[]}')
        self.write("f/level.json", '{"format":"trailback-map","version":1}')
        self.write("f/README.txt", "Tuesday's playtest, build 12.\n")
        self.write("f/.hidden.json", standing(0.5, 100))
        self.write("f/shot.png", b"\x89PNG")
        os.symlink("..", self.folder / "f/deeper/loop")
        os.mkfifo(self.folder / "f/pipe.json")
        for _ in range(2):
            done = self.trailback("heatmap", "f", "f/a.json", "--cell", 1, "-o", "f/heat.csv")
            self.assertNotIn("skipped", done.stderr)
            self.assertEqual((self.folder / "f/heat.csv").read_text(), "x,y,value\n0.5,0.5,7\n")

    def test_a_bad_file_is_named_and_skipped(self):
        self.write("f/a.json", "\x01 not a replay")
        self.write("f/b.json", standing(0.5, 2))
        done = self.trailback("heatmap", "f", "--cell", 1, "-o", "-")
        self.assertEqual(done.stdout, "x,y,value\n0.5,0.5,2\n")
        self.assertIn("f/a.json", done.stderr)
        self.assertIn("skipped 1 of 2 files", done.stderr)
        self.trailback("heatmap", "f/a.json", "missing.json", "-o", "-", status=1)

    def test_different_maps_are_refused_and_the_old_output_is_spared(self):
        self.write("a.json", standing(0.5, 1, map="museum"))
        self.write("b.json", standing(0.5, 2, map="football"))
        old = self.write("out.csv", "old")
        self.assertIn("--mix-maps", self.refusal("a.json", "b.json", output="out.csv"))
        self.assertEqual(old.read_text(), "old")
        for way_out in (["--mix-maps"], ["--map", "museum"]):
            self.assertEqual(self.cells("a.json", "b.json", "--cell", 1, *way_out), {(0.5, 0.5): 3})

    def test_wrong_usage_is_refused_before_any_work(self):
        log = self.write("log.csv", "time,x,y\n0,1,1\n")
        for words in ("-o log.csv", "-o a.bmp", "-o - --from 5 --to 1", "-o - --place object"):
            self.trailback("heatmap", "log.csv", *words.split(), status=2)
        self.assertEqual(log.read_text(), "time,x,y\n0,1,1\n")

    def test_a_cell_too_small_for_the_coordinates_is_refused_by_name(self):
        self.write("a.json", standing(1e8, 1))
        self.assertIn("--cell", self.refusal("a.json", "--cell", 1e-6))

    def test_empty_heat_is_explained(self):
        self.write("a.json", standing(0.5, 1))
        done = self.trailback("heatmap", "a.json", "--of", "event:Hti", "-o", "a.png", "--size", "320x200")
        self.assertIn("no event Hti", done.stderr)

    def test_standard_input_is_a_file(self):
        self.assertEqual(self.cells("-", "--cell", 1, input=standing(0.5, 2)), {(0.5, 0.5): 2})

    def test_the_picture_is_brightest_where_the_time_was_spent(self):
        field = map_object(bounds=[0, 0, 40, 20])
        self.write("a.json", replay_text([spawn(0, 1, 30, 15), end(9)], map=field))
        self.trailback("heatmap", "a.json", "--bare", "--size", "400x200", "-o", "a.png")
        grey = numpy.array(Image.open(self.folder / "a.png").convert("L"))
        self.assertEqual(grey.shape, (200, 400))
        numpy.testing.assert_allclose(numpy.argwhere(grey > 200).mean(axis=0), (50, 300), atol=3)

    def test_a_comparison_shows_a_loss_in_blue_and_draws_at_any_size(self):
        self.write("f/a.json", standing(30, 9, map="museum", tags={"v": "before"}))
        self.write("f/b.json", replay_text([end(1)], map="museum", tags={"v": "after"}))
        for size in ("1x1", "3x500", "900x300"):
            self.trailback("heatmap", "f", "--compare", "v", "--cell", 6, "--size", size, "-o", "a.png")
        pixels = numpy.array(Image.open(self.folder / "a.png").convert("RGB")).astype(int)[:230]
        blue = pixels[..., 2] - pixels[..., 0] > 110
        self.assertEqual([bool(third.any()) for third in numpy.hsplit(blue, 3)], [False, False, True])

    def test_an_interrupt_leaves_no_file(self):
        os.mkfifo(self.folder / "pipe")
        with subprocess.Popen([TRAILBACK, "heatmap", "pipe", "-o", "a.csv"], cwd=self.folder, env=self.env,
                              stderr=subprocess.PIPE, text=True) as process:
            with open(self.folder / "pipe", "w"):
                process.send_signal(signal.SIGINT)
            self.assertIn("interrupted", process.communicate(timeout=60)[1])
        self.assertEqual(process.returncode, 1)
        self.assertEqual(os.listdir(self.folder), ["pipe"])

    @plain_build_only
    @unittest.skipUnless(os.path.exists("/usr/bin/time"), "needs time(1)")
    def test_memory_hardly_grows_with_the_number_of_matches(self):
        crowd = [sample(t, entity, 5 + entity % 50, 3 + t) for t in range(0, 30, 10) for entity in range(200)]
        text = replay_text(crowd, map="museum")
        few = 20 * os.cpu_count()
        for number in range(few + 800):
            self.write(f"{'few' if number < few else 'more'}/{number}.json", text)
        # A report lists who took each route, which here is 200 players a match.
        for command, most in ((["heatmap", "-o", "a.csv"], 2000), (["report", "--json"], 800 * 8)):
            timed = ["/usr/bin/time", "-f", "%M", TRAILBACK, *command]
            small, large = (int(self.run_program(*timed, *folders).stderr)
                            for folders in (["few"], ["few", "more"]))
            self.assertLess(large - small, most, "kilobytes")
