"""The check on a reading and its rivals, on seeded logs; glitches; and the controls."""

import json
import random

from tests.support.logs import Imported, LogTest, advised_flags
from tests.support.playtest import sample
from tests.support.program import replay_text
from tests.support.walks import lines, squad, table, wander


class Check(LogTest):
    def follow(self, content, *given):
        """What comes of the log, after pasting the advice if it stops."""
        self.write("log.txt", content)
        done = self.trailback("convert", "log.txt", "-o", "-", *given, status=None)
        self.stopped = done.returncode != 0
        if self.stopped:
            self.assertIsNotNone(advised_flags(done.stderr), done.stderr)
            done = self.trailback("convert", "log.txt", "-o", "-", *advised_flags(done.stderr))
        return sorted([tuple(point[1:3]) for point in path] for path in Imported(done).paths.values())

    def test_a_clear_winner_is_taken_and_told(self):
        paths, rows = squad(1)
        timed = [(frame / 10, f"{team}{shirt}", x, y) for frame, team, shirt, x, y in rows]
        dice = random.Random(1)
        for name, content in {
            "a position that never moves": table("t,id,x,y,pos_x,pos_y",
                                                 [(*row[:2], 5, 5, *row[2:]) for row in timed]),
            "a position that is noise": table(
                "t,id,x,y,world_x,world_y", [(*row[:2], dice.random(), dice.random(), *row[2:])
                                             for row in timed]),
            "an id that few rows have": table("t,player_id,name,x,y",
                                              [(t, "", who, x, y) for t, who, x, y in timed]),
        }.items():
            with self.subTest(name):
                self.assertEqual((self.follow(content), self.stopped), (sorted(paths), False))
        self.assertIn("reads better as with --columns x=pos_x,y=pos_y", self.read(
            table("t,id,x,y,pos_x,pos_y", [(*row[:2], 5, 5, *row[2:]) for row in timed])).messages)

    def test_a_flaw_past_the_sample_gets_advice_too(self):
        path = wander(random.Random(2), 15000)
        content = table("t,x,y,episode",
                        [(i / 10, *at, episode) for episode in (1, 2) for i, at in enumerate(path)])
        self.assertGreater(len(content), 2 * 256 * 1024)
        self.assertEqual((self.follow(content), self.stopped), ([path], True))

    def test_with_nothing_that_passes_the_columns_are_shown_and_no_flags_offered(self):
        _, rows = squad(3)
        self.write("log.txt", table("t,x,y", [(row[0], *row[3:]) for row in rows]))
        message = self.trailback("info", "log.txt", status=1).stderr
        self.assertIn("not understood", message)
        self.assertIn("the columns are t, x, y", message)
        self.assertIsNone(advised_flags(message))

    def test_given_columns_are_obeyed_with_a_warning(self):
        _, rows = squad(4)
        content = table("t,team,shirt,x,y", rows)
        log = self.read(content, "--columns", "id=shirt", warns=True)
        self.assertEqual(len(log.paths), 3)
        self.assertEqual(advised_flags(log.messages), ["--columns", "id=team+shirt"])

    def test_a_log_that_is_only_sparse_is_read_as_it_is(self):
        dice = random.Random(5)
        rows = [(t, who, dice.randint(1, 99), dice.randint(1, 99)) for t in range(40) for who in (1, 2)]
        log = self.read(table("t,id,x,y,room", [(*row, f"r{row[2] // 10}{row[3] // 50}") for row in rows]))
        self.assertEqual(log.paths[1], [(t, x, y) for t, who, x, y in rows if who == 1])
        self.assertIn("not smooth", log.messages)

    def test_a_time_unit_is_asked_only_where_the_evidence_leaves_it_open(self):
        def clock(step, count):
            return table("t,x,y", [(round(i * step, 3), i, 0) for i in range(count)])

        for step, count, seconds in ((16.667, 61, 1), (50, 41, 2), (10, 200, 1990), (15.01, 1001, 15.01)):
            self.assertEqual(self.read(clock(step, count)).records[-1]["t"], seconds)
        for step, count, unit in ((29.97, 30, "s"), (44.5, 30, "s"), (10, 3000, "ms")):
            self.assert_refused(clock(step, count), f"give --time-unit {unit} ")

    def test_names_settle_what_no_check_can(self):
        """Each of these has another reading that is just as smooth, or too few rows to tell."""
        path = wander(random.Random(7), 3)
        for header, cells, preamble in (
            ("time,minute,second", lambda i: (1700000000, (59 + i) // 60, (59 + i) % 60), ""),
            ("time,frame", lambda i: (1700000000, i * 25), "# framerate: 25\n"),
            ("seen_time,frame", lambda i: (i * 3, i * 25), "# framerate: 25\n"),
            ("delta_time,run_time", lambda i: (0.016 + i / 1000, i), ""),
            ("t,weapon_id", lambda i: (i, i // 2), ""),
            ("t,vel_x,vel_y", lambda i: (i, i / 9, i / 7), ""),
        ):
            with self.subTest(header):
                rows = [(*cells(i), *at) for i, at in enumerate(path)]
                log = self.read(preamble + table(header + ",foot_x,foot_y", rows))
                self.assertEqual(list(log.paths.values()), [[(i, *at) for i, at in enumerate(path)]])

    def test_a_time_that_falls_is_a_countdown_by_its_name_or_else_is_pointed_out(self):
        rows = [(90 - i, i, 1) for i in range(4)]
        self.assertEqual(self.read(table("round_time,x,y", rows)).paths[1][-1], (3, 3, 1))
        newest_first = self.read(table("time,x,y", rows))
        self.assertEqual(newest_first.paths[1][-1], (3, 0, 1))
        self.assertIn("give --countdown", newest_first.messages)

    def test_a_counter_that_only_comes_round_is_no_time(self):
        path = [(x + 300 * (i > 20), y) for i, (x, y) in enumerate(wander(random.Random(8), 40))]
        log = self.read(table("pose,x,y", [(i % 8, *at) for i, at in enumerate(path)]), "--rate", 10)
        self.assertEqual([len(each) for each in log.paths.values()], [40])

    def test_a_height_that_nothing_settles_is_asked(self):
        dice = random.Random(6)
        rows = [(i, x, round(dice.uniform(0, 2), 2), z) for i, (x, z) in enumerate(wander(dice, 400))]
        self.assert_refused(table("t,x,y,z", rows), "either may be up", "give --axes xz ", "or --axes xy ")


class Layout(LogTest):
    def respell(self, value, dice):
        """JSON with blanks and line ends wherever they may be."""
        def gap():
            return dice.choice(["", " ", "\t", self.line_end + " " * dice.randint(0, 150), self.line_end * 2])

        if not isinstance(value, (list, dict)):
            return json.dumps(value)
        parts = [self.respell(item, dice) for item in value] if isinstance(value, list) else [
            json.dumps(key) + gap() + ":" + gap() + self.respell(item, dice) for key, item in value.items()]
        brackets = "[]" if isinstance(value, list) else "{}"
        return brackets[0] + ",".join(gap() + part + gap() for part in parts) + brackets[1]

    def test_no_shape_of_json_depends_on_its_layout(self):
        times, names = [0, 0.5, 1], ("Ann", "Bob")
        rows = [(t, name, [t * 2 + 1, i * 5 + 1, 3]) for t in times for i, name in enumerate(names)]

        def of(key, index):
            return [row for row in rows if row[index] == key]

        shapes = {
            "rows": [[{"t": t, "name": name, "pos": at} for t, name, at in rows]],
            "lines": [{"t": t, "name": name, "position": at, "rotation": [0, 0, 0, 1]}
                      for t, name, at in rows],
            "objects": [{"t": t, "name": name, "pos": dict(zip("xyz", at))} for t, name, at in rows],
            "frames": [{"frames": [{"t": t,
                                    "players": [{"name": name, "xyz": at} for _, name, at in of(t, 0)],
                                    "ball": [t, 9, 1]} for t in times]}],
            "frames by time": [{str(float(t)): [{"id": name, "p": at} for _, name, at in of(t, 0)]
                                for t in times}],
            "entities by key": [{"t": t, "players": {name: at for _, name, at in of(t, 0)}} for t in times],
            "paths": [{"players": [{"name": name, "path": [{"t": t, "loc": at} for t, _, at in of(name, 1)]}
                                   for name in names]}],
            "parallel arrays": [{"t": times, "x": [1, 2, 3], "y": [4, 5, 6]}],
            "columns": [{key: dict(zip("012", values))
                         for key, values in (("t", times), ("x", [1, 2, 3]), ("y", [4, 5, 6]))}],
            "arrays": [{"columns": ["t", "name", "x", "y"],
                        "data": [[t, name, *at[:2]] for t, name, at in rows]}],
            "arrays under names": [[["t", "name", "x", "y"], *([t, name, *at[:2]] for t, name, at in rows)]],
            "arrays on lines": [["t", "x", "y"], *([t, t + 1, 2] for t in times)],
        }
        for name, values in shapes.items():
            expected = self.read(lines(values))
            self.assertEqual({len(path) for path in expected.paths.values()}, {3}, name)
            spellings = [json.dumps(values[0], indent=2)] if len(values) == 1 else []
            for seed in range(12):
                dice = random.Random(seed)
                self.line_end = dice.choice(["\n", "\r\n"])
                spellings.append(self.line_end.join(self.respell(value, dice) for value in values))
            for text in spellings:
                with self.subTest(name, text=text[:200]):
                    self.assertEqual(self.read(text).records, expected.records)


class Glitches(LogTest):
    def assert_all_kept(self, header, rows):
        log = self.read(table(header, rows))
        self.assertEqual((sum(map(len, log.paths.values())), log.of_type("teleport")), (len(rows), []))

    def test_the_origin_is_a_place_for_whoever_walks_there_or_never_leaves_it(self):
        self.assert_all_kept("t,id,x,y",
                             [(t, who, t - 10 if who == 1 else 0, 0) for t in range(20) for who in (1, 2)])
        self.assert_all_kept("t,id,x,y",
                             [(t, who, 500 + t if who == 1 else 0, 0) for t in range(20) for who in (1, 2)])

    def test_the_ends_of_a_16_bit_range_are_placeholders(self):
        for value in (-32768, 32767, 65535):
            rows = [(t, value, value) if t in (5, 6) else (t, t, 1) for t in range(20)]
            log = self.read(table("t,x,y", rows), warns=True)
            self.assertEqual(log.paths[1], rows[:5] + rows[7:])

    def test_a_fast_ball_that_bounces_is_no_spike(self):
        ball = [500, 600, 700, 800, 700, 600, 500, 400]
        self.assert_all_kept("t,id,x,y", [(t, who, t + 1, who) for t in range(40) for who in range(1, 9)]
                             + [(t, 9, x, 50) for t, x in enumerate(ball)])

    def test_a_hitch_that_carries_everyone_onward_is_no_new_round(self):
        self.assert_all_kept("t,id,x,y",
                             [(t, who, 1 + t + 3 * (t > 20), who) for t in range(40) for who in (1, 2, 3)])

    def test_a_round_column_tells_of_a_reset_by_itself(self):
        rows = [(t, 1 + t % 8, 5, 1 + t // 8) for t in range(24)]
        self.assertEqual(self.read(table("t,x,y,round", rows)).times_of("teleport"), [(8, 1), (16, 1)])


class Controls(LogTest):
    def test_dates_with_the_names_of_months(self):
        for form in ("29 Feb 2024 23:59:{}", "February 29th, 2024 11:59:{} PM", "29-FEB-24 23:59:{}",
                     "2024 Feb 29 23:59:{}",
                     "Thu, 29 Feb 2024 23:59:{}", "Thu Feb 29 23:59:{} 2024",
                     "29\u00a0Feb 2024 11:59:{}\u202fPM", "29/Feb/2024:23:59:{}"):
            log = self.read(table("time,x,y", [(form.format(second), second, 1) for second in (50, 52)], ";"))
            self.assertEqual((log.header["started"], log.records[-1]["t"]), ("2024-02-29T23:59:50.000", 2),
                             form)

    def test_separator_offset_and_conditions(self):
        content = table("t,id,x,y", [(t, who, t, who) for t in (0, 1) for who in (1, 2, 3)], ":")
        log = self.read(content, "--separator", ":", "--where", "id!=2", "--where", "id != 3.0", "--scale",
                        "2,2", "--offset", "10,-1")
        self.assertEqual(log.named, {1: [(0, 10, 1), (1, 12, 1)]})
        self.assert_refused(content, "1e9", flags=["--separator", ":", "--offset", "2e9,0"])
        self.trailback("info", "log.txt", "--separator", "ab", status=2)

    def test_a_countdown_takes_its_events_along(self):
        self.write("events.txt", "t,event\n11:58,Shot\n")
        log = self.read("t,x,y\n12:00,0,1\n11:59,1,1\n11:57,3,1\n", "--countdown", "--events", "events.txt")
        self.assertEqual((log.named[1][-1], log.of_type("event")[0]["t"]), ((3, 3, 1), 2))

    def test_degrees_under_any_name_and_across_the_date_line(self):
        log = self.read("t,a,b\n0,179.9999,0.00001\n1,-179.9999,0.00001\n", "--columns", "lon=a,lat=b")
        self.assertAlmostEqual(log.paths[1][1][1] - log.paths[1][0][1], 22.24, delta=0.01)
        self.assertEqual(len(self.read(lines({"t": t, "gps": {"lat": 50 + t / 1e5, "lng": 8}}
                                             for t in range(3))).paths[1]), 3)

    def test_no_flag_is_ignored_in_silence(self):
        self.write("replay.json", replay_text([sample(0, 1, 0, 0)]))
        self.write("log.json", '{"t":"1:00","x":1,"y":2}\n')
        for name, flag in (("replay.json", ("--offset", "1,1")), ("replay.json", ("--rate", 9)),
                           ("replay.json", ("--map-bounds", "0,0,1,1")),
                           ("log.json", ("--separator", ";")), ("log.json", ("--time-unit", "ms")),
                           ("log.json", ("--rate", 9))):
            self.assertIn(flag[0], self.trailback("info", name, *flag).stderr)
