"""Logs as databases, spreadsheets and Python leave them."""

import gzip
from datetime import datetime, timedelta

from tests.support.logs import LogTest

ANN_AND_BOB = {"Ann": [(0, 1, 2), (1, 3, 4)], "Bob": [(0, 10, 20), (1, 30, 40)]}


class Habits(LogTest):
    def test_the_id_of_a_row_is_not_that_of_an_entity(self):
        expected = {name: [(t, t, y) for t in range(12)] for y, name in enumerate(["Ann", "Bob"])}
        rows = [f"{t},{name},{t},{y}\n" for t in range(12) for y, name in enumerate(expected)]

        def log(column, key):
            return f"id,time,{column},x,y\n" + "".join(f"{key(i)},{row}" for i, row in enumerate(rows))

        self.assert_all_read_as(
            expected,
            {
                "serial with gaps": log("player_id", lambda i: 100 + 3 * i),
                "falling": log("player_id", lambda i: 100 - i),
                "random": log("player_id", lambda i: f"k{i * 7919 % 101:x}"),
                "beside a name": log("player_name", lambda i: f"k{i * 7919 % 101:x}"),
            },
        )

    def test_compact_and_spreadsheet_dates_keep_their_pace(self):
        def log(stamp, seconds):
            return "time,name,x,y\n" + "".join(f"{stamp(s)},Ann,{s},0\n" for s in range(seconds))

        def compact(second):
            return (datetime(2024, 2, 29, 23, 59, 59) + timedelta(seconds=second)).strftime("%Y%m%d%H%M%S")

        # The long one is enough to be read on several threads.
        for seconds in (3, 60000):
            expected = {"Ann": [(s, s, 0) for s in range(seconds)]}
            self.assert_all_read_as(expected, {
                "compact": log(compact, seconds),
                "with milliseconds": log(lambda s: compact(s) + "250", seconds),
                "serial": log(lambda s: repr(45352.5 + s / 86400), seconds),
            })

    def test_health_with_a_unit_or_a_maximum_still_ends_a_life(self):
        for spelling in ("%d%%", "%d/100", "%d hp"):
            rows = "".join(f"{t},1,{t},0,{spelling % health}\n" for t, health in enumerate([100, 50, 0, 0]))
            self.assertEqual(self.read("t,id,x,y,health\n" + rows).times_of("despawn"), [(2, 1)], spelling)

    def test_placeholder_positions_are_pointed_out(self):
        imported = self.read("t,id,x,y\n0,1,1,1\n1,1,-9999,-9999\n2,1,999,2\n", warns=True)
        self.assertIn("1 row has both coordinates at -9999", imported.messages)

    def test_a_row_of_totals_does_not_hide_serial_keys(self):
        log = "id,t,player,x,y\n1,0,Ann,1,2\n2,0,Bob,10,20\n3,1,Ann,3,4\n4,1,Bob,30,40\nTotal,,,44,66\n"
        self.assertEqual(self.read(log, warns=True).named, ANN_AND_BOB)

    def test_an_id_that_recurs_stays_the_id(self):
        rows = "".join(f"{i},{t},7,{t},{i}\n" for t in range(3) for i in range(30))
        self.assertEqual(sorted(self.read("id,time,player_id,x,y\n" + rows).paths), list(range(30)))

    def test_what_python_prints_is_read(self):
        def log(vector):
            rows = [(name, *point) for name, path in ANN_AND_BOB.items() for point in path]
            return "t,name,pos\n" + "".join(f'{t},{name},"{vector % (x, y)}"\n' for name, t, x, y in rows)

        self.assert_all_read_as(
            ANN_AND_BOB,
            {
                "pygame": log("<Vector2(%d, %d)>"),
                "NumPy": log("(np.float64(%d.0), np.float64(%d.0))"),
                "a dict": log("{'x': %d, 'y': %d}"),
                "to_json of pandas": '{"t":{"0":0,"1":0,"2":1,"5":1},'
                '"name":{"0":"Ann","1":"Bob","2":"Ann","5":"Bob"},'
                '"x":{"0":1,"1":10,"2":3,"5":30},"y":{"0":2,"1":20,"2":4,"5":40}}',
            },
        )

    def test_each_entity_passes_the_hour_in_turn(self):
        log = "time,name,x,y\n59:59.5,Ann,1,2\n00:00.5,Ann,3,4\n59:59.5,Bob,10,20\n00:00.5,Bob,30,40\n"
        self.assertEqual(self.read(log).named, ANN_AND_BOB)

    def test_a_log_of_a_whole_hour_does_not_pass_it(self):
        log = "time,name,x,y\n00:00,Ann,1,2\n59:59,Ann,3,4\n00:00,Bob,10,20\n59:59,Bob,30,40\n"
        self.assertEqual(self.read(log).named["Bob"], [(0, 10, 20), (3599, 30, 40)])

    def test_events_are_timed_as_the_log_is(self):
        for columns, start, event, end in [
            ("minute,second", "0,59", "1,0", "1,1"),
            ("date,time", "2024-03-01,23:59:59", "2024-03-02,00:00:00", "2024-03-02,00:00:01"),
            ("time", "01/03/2024 23:59:59", "02/03/2024 00:00:00", "02/03/2024 00:00:01"),
        ]:
            self.write("events.csv", f"{columns},event\n{event},Goal\n")
            imported = self.read(f"{columns},x,y\n{start},0,0\n{end},1,0\n", "--events", "events.csv")
            self.assertEqual([event["t"] for event in imported.of_type("event")], [1])

    def test_a_date_in_its_own_column_counts(self):
        for rows, seconds in [
            ("2024-03-01,10:00:00,0,0\n2024-03-02,09:30:00,1,0\n", 84600),
            ("01/03/2024,23:59:59,0,0\n02/03/2024,00:00:01,1,0\n", 2),
            ("2024-03-01,23:59:58,0,0\n2024-03-01,23:59:59,1,0\n", 1),
            ("2024-03-01,23:59:59,0,0\n2024-03-01,00:00:01,1,0\n", 2),
        ]:
            self.assertEqual(self.read("Date,Time,x,y\n" + rows).named, {1: [(0, 0, 0), (seconds, 1, 0)]})

    def test_json_may_be_keyed_by_time_frame_or_entity(self):
        first = '[{"name":"Ann","x":1,"y":2},{"name":"Bob","x":10,"y":20}]'
        second = '[{"name":"Ann","x":3,"y":4},{"name":"Bob","x":30,"y":40}]'
        self.assert_all_read_as(
            ANN_AND_BOB,
            {
                "time": '{"0.5":%s,"1.5":%s}' % (first, second),
                "time under a name": '{"frames":{"0.0":%s,"1.0":%s}}' % (first, second),
                "date": '{"2024-03-01T12:00:00Z":%s,"2024-03-01T12:00:01Z":%s}' % (first, second),
                "frame": ('{"0":%s,"10":%s}' % (first, second), "--rate", "10"),
            },
        )
        paths = self.read('{"7":[{"t":0,"x":1,"y":2},{"t":1,"x":3,"y":4}],"9":[{"t":0,"x":5,"y":6}]}').paths
        self.assertEqual(paths, {7: [(0, 1, 2), (1, 3, 4)], 9: [(0, 5, 6)]})

    def test_a_countdown_never_plays_backward_in_silence(self):
        self.assert_refused("tick,clock,x,y\n0,1:55,0,0\n64,1:54,1,0\n", "--rate")
        alone = "game_clock,x,y\n720,0,0\n719,1,0\n"
        self.assertEqual(self.read(alone).named, {1: [(0, 0, 0), (1, 1, 0)]})
        advised = self.read(alone, "--columns", "time=none", "--rate", "1")
        self.assertEqual(advised.named, {1: [(0, 0, 0), (1, 1, 0)]})

    def test_a_second_header_in_another_order_stops_the_import(self):
        for header in ["t,id,y,x", "id,t,x,y", "t,id,hp,x,y"]:
            self.assert_refused(f"t,id,x,y\n0,1,1.5,2\n{header}\n1,1,4,3\n", "log.txt:3:", "another order")

    def test_a_flood_of_empty_records_is_refused_by_its_limit(self):
        for start, record in [(b"", b"{}\n"), (b"[", b"{},"), (b'{"frames":[', b"{},"), (b'{"a":[', b"[],")]:
            flood = gzip.compress(start + record) + gzip.compress(record * 1_000_000) * 100
            self.assert_refused(flood, "empty records", "limit of 1,000,000")
