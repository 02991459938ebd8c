"""What a log's rows mean: time, lives, teleports, axes, headings, states, events and the tidy table."""

import math
import random

from tests.support.logs import LogTest
from tests.support.program import replay_text


def table(header, rows):
    return header + "\n" + "".join(",".join(map(str, row)) + "\n" for row in rows)


def timed(name, *times):
    return table(name + ",x,y", [(t, i, 0) for i, t in enumerate(times)])


def walk(steps, start=0):
    """Rows at 10 Hz that move a unit each."""
    return [(i / 10, i, 0) for i in range(start, start + steps)]


class Time(LogTest):
    def test_every_clock_starts_at_zero(self):
        self.assert_all_read_as(
            {1: [(0, 0, 0), (1.5, 1, 0)]},
            {
                "seconds": timed("t", 322.25, 323.75),
                "negative": timed("t", -1, 0.5),
                "ms by name": timed("time_ms", 100, 1600),
                "ms run together": timed("TIMEMS", 100, 1600),
                "ms in a units row": "time,x,y\nms,m,m\n100,0,0\n1600,1,0\n",
                "ms by flag": (timed("t", 100, 1600), "--time-unit", "ms"),
                "ticks in ms": timed("ticks_msec", 100, 1600),
                "minutes": timed("time (min)", 1, 1.025),
                "epoch s": timed("timestamp", 1700000000.25, 1700000001.75),
                "epoch ms": timed("timestamp", 1700000000250, 1700000001750),
                "epoch ns": timed("timestamp", 1700000000250000000, 1700000001750000000),
                ".NET ticks": timed("timestamp", 638400000000000000, 638400000015000000),
                "ISO over a leap day": timed("time", "2024-02-29T23:59:59.5Z", "2024-03-01T00:00:01Z"),
                "ISO in two zones": timed(
                    "time", "2024-03-01T12:00:00+02:00", "2024-03-01 05:00:01.500-0500"
                ),
                "American": timed("time", "3/1/2024 11:59:59 AM", "3/1/2024 12:00:00.5 PM"),
                "German": timed("time", "31.12.2023 23:59:59", "01.01.2024 00:00:00.5"),
                "Unreal": timed("time", "2024.03.01-12.00.00:000", "2024.03.01-12.00.01:500"),
                "dates among spaces": "time x y\n2024-03-01 12:00:00 0 0\n2024-03-01 12:00:01.5 1 0\n",
                "m:ss": timed("time", "0:59.5", "1:01"),
                "past midnight": timed("time", "23:59:59", "00:00:00.500"),
                "past the hour, as a spreadsheet saves it": timed("time", "59:59.5", "00:01.0"),
                "British past midnight": timed("time", "01/03/2024 23:59:59", "02/03/2024 00:00:00.5"),
                "British into the 13th": timed("time", "12/03/2024 23:59:59", "13/03/2024 00:00:00.5"),
                "American past midnight": timed("time", "03/01/2024 23:59:59", "03/02/2024 00:00:00.5"),
                "pandas spans": timed("time", "0 days 23:59:59", "1 days 00:00:00.500000"),
                "dates under any name": timed("created_at", "2024-03-01 12:00:00", "2024-03-01 12:00:01.5"),
                "a clock before keys": "[12:00:00] x=0 y=0\n[12:00:01.5] x=1 y=0\n",
                "seconds and nanoseconds": timed("sec,nanosec", "10,750000000", "12,250000000"),
                "ROS stamps": '{"header":{"stamp":{"nanosec":750000000,"sec":10}},"x":0,"y":0}\n'
                '{"header":{"stamp":{"nanosec":250000000,"sec":12}},"x":1,"y":0}\n',
                "hour, minute and second": timed("hour,minute,second", "1,59,59", "2,0,0.5"),
                "the whole time in two units": timed("time_s,time_ms", "1,1000", "2.5,2500"),
                "a countdown beside a time": timed("t,timestamp", "90,7", "88.5,8.5"),
                "a countdown beside ticks": "# tickrate: 20\n" + timed("clock,tick", "1:55,0", "1:54,30"),
                "newest first beside a countdown": "t,game_clock,x,y\n1.5,718.5,1,0\n0,720,0,0\n",
                "frames": (timed("frame", 10, 40), "--rate", "20"),
                "whole times with a rate": (timed("t", 10, 40), "--rate", "20"),
                "rate in a comment": "# framerate: 20.00\n" + timed("frame", 10, 40),
                "rate in a column": "tick,tickrate,x,y\n0,64,0,0\n96,64,1,0\n",
                "rows counted": ("x,y\n0,0\n1,0\n", "--rate", "0.6666667"),
            },
        )

    def test_the_header_says_when_how_often_and_in_what_unit(self):
        header = self.read(
            "time,x [cm],y [cm]\n2024-03-01T12:00:00+02:00,0,0\n2024-03-01T10:00:00.25Z,1,0\n"
        ).header
        self.assertEqual(
            (header["started"], header["interval"], header["unit"]), ("2024-03-01T10:00:00.000Z", 0.25, "cm")
        )
        self.assertEqual(
            self.read(timed("time", 1700000000250)).header["started"], "2023-11-14T22:13:20.250Z"
        )

    def test_milliseconds_without_a_name_are_guessed_aloud(self):
        log = self.read(timed("time", *range(0, 3000, 50)))
        self.assertEqual(log.records[-1]["t"], 2.95)
        self.assertIn("ms, guessed", log.messages)
        log = self.read(timed("time", *range(0, 3000, 50)), "--no-infer")
        self.assertEqual(log.records[-1]["t"], 2950)
        self.assertIn("--time-unit ms", log.messages)

    def test_an_unknown_clock_stops(self):
        self.assert_refused(timed("frame", 1, 2), "log.txt:1:", "--rate")
        self.assert_refused("frame,fps,x,y\n1,59.5,0,0\n2,60.5,0,0\n", "--rate")
        self.assert_refused("id,x,y\n1,1,1\n", "log.txt:1:", "--columns time=", "--rate")

    def test_under_a_coarse_clock_the_last_row_wins(self):
        log = self.read(timed("t", 0, 0, 0, 1, 1, 1, 2, 2, 2))
        self.assertEqual(log.named, {1: [(0, 2, 0), (1, 5, 0), (2, 8, 0)]})
        self.assertIn("6 rows replaced", log.messages)

    def test_a_coarse_stamp_gives_way_to_a_finer_clock(self):
        log = self.read(
            table("timestamp,x,y,session_time", [(1700000000 + i // 4, i, 0, i / 4) for i in range(8)])
        )
        self.assertEqual(log.named[1], [(i / 4, i, 0) for i in range(8)])

    def test_any_order_of_rows_gives_the_same_replay(self):
        rows = [(t, key, x + key * 100, y) for t, x, y in walk(40) for key in (1, 2, 3)]
        expected = self.read(table("t,id,x,y", rows)).paths
        for seed in range(3):
            random.Random(seed).shuffle(rows)
            self.assertEqual(self.read(table("t,id,x,y", rows)).paths, expected)


class Mixtures(LogTest):
    def test_several_plays_stop_until_one_is_picked(self):
        for name in ("play", "drill"):
            plays = table(
                name + ",t,id,x,y", [(p, t, 1, x, y + len(p)) for p in ("a", "bb") for t, x, y in walk(3)]
            )
            self.assert_refused(plays, "log.txt:5:", "several plays", f"--where {name}=a")
            self.assertEqual(
                self.read(plays, "--where", name + "=BB").named[1], [(0, 0, 2), (0.1, 1, 2), (0.2, 2, 2)]
            )
        self.assert_refused(plays, "no row passes --where drill=c", flags=["--where", "drill=c"])
        self.assert_refused(plays, '"round"', flags=["--where", "round=1"])

    def test_plays_that_follow_one_another_are_one_match(self):
        self.assertEqual(len(self.read("period,t,x,y\n1,0,0,0\n1,1,1,0\n2,2,2,0\n2,3,3,0\n").named[1]), 4)

    def test_a_clock_that_restarts_stops_even_if_no_time_repeats(self):
        runs = [(t + run * 0.03, x, run * 50) for run in (0, 1) for t, x, _ in walk(20)]
        self.assert_refused(table("t,x,y", runs), "several plays")

    def test_entities_under_one_id_stop_until_told_apart(self):
        both = table(
            "t,team,id,x,y", [(t, team, 7, x, y) for t, x, _ in walk(3) for team, y in (("a", 0), ("b", 30))]
        )
        self.assert_refused(both, "log.txt:3:", "under one id", "--columns id=team+id")
        self.assert_refused(
            table("t,x,y", [(t, x, y) for t, x, _ in walk(3) for y in (0, 30)]), "--columns id="
        )


class Lives(LogTest):
    def test_a_missing_coordinate_is_a_gap_and_a_missing_height_is_zero(self):
        log = self.read("t,x,y,z\n0,0,0,\n1,,5,1\n2,NaN,NaN,NaN\n3,3,3,1\n")
        self.assertEqual((log.named, log.times_of("despawn")), ({1: [(0, 0, 0, 0), (3, 3, 3, 1)]}, []))

    def test_a_life_ends_at_the_first_dead_row(self):
        for name, alive, dead in [("health", 5, -2), ("alive", "true", "False"), ("is_dead", 0, 1)]:
            rows = [(*row, dead if 2 <= i < 4 else alive) for i, row in enumerate(walk(6))]
            log = self.read(table("t,x,y," + name, rows))
            self.assertEqual(
                log.of_type("despawn"), [{"t": 0.2, "type": "despawn", "id": 1, "pos": [2, 0], "died": True}]
            )
            self.assertEqual(log.times_of("spawn"), [(0, 1), (0.4, 1)])
        self.assert_refused("t,x,y,hp\n0,1,1,0\n", "dead", "health=none")
        self.assertEqual(self.read("t,x,y,hp\n0,1,1,0\n", "--columns", "health=none").named, {1: [(0, 1, 1)]})

    def test_the_dead_do_not_slide_to_the_origin(self):
        log = self.read(table("t,x,y,hp", [(t, x + 500, y, 1) for t, x, y in walk(20)] + [(2, 0, 0, 0)]))
        self.assertEqual(log.of_type("despawn"), [{"t": 2, "type": "despawn", "id": 1, "died": True}])

    def test_a_life_ends_an_interval_after_a_long_gap_or_an_early_end(self):
        rows = [(t, 1, x, y) for t, x, y in walk(5) + walk(5, 24) + walk(5, 49)] + [
            (t, 2, x, y) for t, x, y in walk(3)
        ]
        log = self.read(table("t,id,x,y", rows))
        self.assertEqual(log.times_of("despawn"), [(0.3, 2), (2.9, 1)])
        self.assertEqual((log.times_of("spawn"), log.times_of("teleport")), ([(0, 1), (0, 2), (4.9, 1)], []))

    def test_an_entity_logged_seldom_does_not_flicker(self):
        rows = [(t, 1, x, y) for t, x, y in walk(201)] + [(t, 2, 0, 0) for t in range(0, 21, 5)]
        self.assertEqual(self.read(table("t,id,x,y", rows)).times_of("despawn"), [])

    def test_a_change_of_team_starts_a_life(self):
        log = self.read("t,team,x,y\n0,T,0,0\n1,T,1,0\n2,CT,2,0\n")
        self.assertEqual(
            [(spawn["t"], spawn["team"]) for spawn in log.of_type("spawn")], [(0, "T"), (2, "CT")]
        )

    def test_states_are_kept_when_asked_for_and_only_as_they_change(self):
        content = "t,x,y,hp,weapon,crouched\n0,0,0,9,axe,false\n1,1,0,9,bow,false\n2,2,0,4,bow,true\n"

        def states(*flags):
            kept = self.read(content, *flags).of_type("state")
            return [(r["t"], r["name"], r["value"]) for r in kept if r["name"] != "health"]

        self.assertEqual(states(), [])
        self.assertEqual(
            states("--states", "hp,weapon"),
            [(0, "hp", 9), (0, "weapon", "axe"), (1, "weapon", "bow"), (2, "hp", 4)],
        )
        self.assertEqual(states("--states", "all")[-1], (2, "crouched", True))


class Inferences(LogTest):
    def test_a_lone_long_step_is_a_teleport_and_a_sprint_is_not(self):
        jump = table("t,x,y", [(t, x + (50 if x >= 15 else 0), y) for t, x, y in walk(30)])
        self.assertEqual(
            self.read(jump).of_type("teleport"), [{"t": 1.5, "type": "teleport", "id": 1, "pos": [65, 0]}]
        )
        self.assertEqual(self.read(jump, "--no-infer").of_type("teleport"), [])
        sprint = table("t,x,y", [(t, x + 50 * min(max(x - 14, 0), 2), y) for t, x, y in walk(40)])
        stop_and_go = table("t,x,y", [(t, x // 3, y) for t, x, y in walk(40)])
        self.assertEqual(
            self.read(sprint).of_type("teleport") + self.read(stop_and_go).of_type("teleport"), []
        )

    def test_height_is_the_axis_that_moves_under_half_as_much(self):
        def axes(y, z, *flags):
            return self.read(f"t,x,y,z\n0,0,0,0\n1,1,{y},{z}\n", *flags).header.get("axes")

        self.assertEqual(
            [axes(1, 3), axes(1, 2), axes(3, 1), axes(1, 3, "--no-infer"), axes(1, 3, "--axes", "godot")],
            ["xz", None, None, None, "x-z"],
        )
        self.assertEqual(self.read("t,x,z\n0,1,2\n").header["axes"], "xz")
        self.assertEqual(self.read("t,pos\n0,X=1 Y=2 Z=3\n").header["axes"], "x-y")

    def test_scale_stretches_the_plane_and_not_the_height(self):
        content = "t,x,y,z\n0,1,1,1\n"
        self.assertEqual(self.read(content, "--scale", "2,3").named[1], [(0, 2, 3, 1)])
        self.assertEqual(self.read(content, "--scale", "2,3", "--axes", "xz").named[1], [(0, 2, 1, 3)])

    def test_headings_follow_the_format_for_each_engine(self):
        half = math.radians(15)
        for columns, cells, axes, heading in [
            ("heading", "30", "xz", 30),
            ("yaw", "30", "xy", 30),
            ("yaw", "30", "unity", 60),
            ("yaw", "30", "godot", 240),
            ("yaw [rad]", math.pi / 6, "xy", 30),
            ("RotX,RotY,RotZ", "5,30,10", "unity", 60),
            ("RotX,RotY,RotZ", "5,30,10", "xy", 10),
            ("rotation", '"(5, 30, 10)"', "unity", 60),
            ("Rotation", "P=5 Y=30 R=10", "unreal", 30),
            ("qx,qy,qz,qw", f"0,{math.sin(half)},0,{math.cos(half)}", "unity", 60),
        ]:
            with self.subTest(columns, axes=axes):
                point = self.read(f"t,x,y,z,{columns}\n0,0,0,0,{cells}\n", "--axes", axes).named[1][0]
                self.assertAlmostEqual(point[4] % 360, heading)

    def test_radians_are_noticed(self):
        log = self.read(table("t,x,y,rotation", [(*row, i / 20 + 0.01) for i, row in enumerate(walk(60))]))
        self.assertAlmostEqual(log.named[1][20][4], math.degrees(1.01))
        self.assertIn("radians", log.messages)


class Events(LogTest):
    LOG = "time_ms,id,name,x,y\n1000,4,Ann,0,0\n1000,5,Bob,1,1\n3000,4,Ann,2,0\n3000,5,Bob,3,1\n"

    def events(self, content, *flags, log=LOG, **options):
        self.write("events.txt", content)
        return self.read(log, "--events", "events.txt", *flags, **options).of_type("event")

    def test_events_share_the_clock_and_find_entities_by_id_or_name(self):
        expected = [
            {"t": 0.5, "type": "event", "name": "Kill", "subject": 4, "object": 5, "data": {"weapon": "axe"}}
        ]
        for content in [
            "t,event,subject,object,weapon\n1500,Kill,4,5,axe\n",
            "Time [s];Type;Attacker;Victim;weapon\n1,5;Kill;ann;Bob;axe\n",
            '{"time_ms":1500,"event":"Kill","killer":4.0,"victim":"Bob","weapon":"axe"}\n',
        ]:
            self.assertEqual(self.events(content), expected)
        self.assertEqual(
            self.events(
                "a,b,c,d,weapon\n1500,Kill,4,5,axe\n", "--columns", "event_time=a,event=b,subject=c,object=d"
            ),
            expected,
        )

    def test_events_may_have_a_place_a_key_mark_and_any_order(self):
        events = self.events("t,event,x,y,key\n2000,B,,,\n1000,A,7,8,true\n")
        self.assertEqual(
            events,
            [
                {"t": 0, "type": "event", "name": "A", "pos": [7, 8], "key": True},
                {"t": 1, "type": "event", "name": "B"},
            ],
        )

    def test_ticks_take_the_rate_of_the_log(self):
        self.assertEqual(
            self.events("tick,event\n96,Go\n", "--rate", "64", log=timed("tick", 64, 128))[0]["t"], 0.5
        )

    def test_a_stranger_is_kept_as_data_with_a_warning(self):
        self.assertEqual(
            self.events("t,event,subject\n1000,Fall,world\n", warns=True)[0]["data"], {"subject": "world"}
        )

    def test_a_table_without_rows_adds_nothing(self):
        self.assertEqual(self.events("t,event,subject,object\n"), [])

    def test_faults_name_the_table_of_events(self):
        for content, part in [
            ("t,event\n1700000000,Go\n", "same clock"),
            ("event,damage\nGo,1\n", "event_time"),
        ]:
            self.write("events.txt", content)
            self.assert_refused(self.LOG, "events.txt:", part, flags=["--events", "events.txt"])
        self.assert_refused(self.LOG, "absent.csv", flags=["--events", "absent.csv"])


class Tidy(LogTest):
    NAMES = ["=SUM(A1)", "'quoted", " padded ", 'a,"b"\nc', "-1", "NaN", "Zoe\u0308", "\tx", "ball", "@home"]

    def random_replay(self, chance):
        records, t = [], 2.5
        for _ in range(120):
            t = round(t + chance.choice([0, 0.001, 0.1, 0.1, 30]), 3)
            key, pos = chance.randrange(4), [chance.uniform(-1e4, 1e4) for _ in range(3)]
            records.append(
                {
                    "t": t,
                    **chance.choice(
                        [
                            {"type": "sample", "at": [[key, *pos]]},
                            {"type": "sample", "at": [[key, *pos, chance.randrange(360)]]},
                            {
                                "type": "spawn",
                                "id": key,
                                "pos": pos,
                                "name": chance.choice(self.NAMES),
                                "team": chance.choice(self.NAMES),
                                "kind": chance.choice(["player", "npc"]),
                            },
                            {"type": "teleport", "id": key, "pos": pos, "from": [1, 2, 3]},
                            {"type": "despawn", "id": key},
                        ]
                    ),
                }
            )
        return records + [{"t": t + 1, "type": "sample", "at": [[0, 0, 0, 0]]}]

    def test_the_table_that_convert_writes_reads_back_as_it_is(self):
        for seed in range(4):
            chance = random.Random(seed)
            records = self.random_replay(chance)
            self.write("a.json", replay_text(records))
            self.trailback("convert", "a.json", "-o", "a.csv")
            self.trailback("convert", "a.csv", "-o", "b.csv")
            self.assertEqual((self.folder / "a.csv").read_bytes(), (self.folder / "b.csv").read_bytes())
            for record in chance.sample(records, 4):
                at = record["t"] + chance.choice([0, 0.05])
                self.assertEqual(
                    *[self.trailback_json("query", name, "--at", at) for name in ("a.json", "a.csv")]
                )
