"""Delimited text reads the same however it was saved or its columns were named."""

import gzip
import random

from tests.support.logs import LogTest

PLAIN = "t,id,x,y\n0,1,1.5,2\n0,2,1200.5,-4\n0.5,1,2.5,3\n0.5,2,1201.5,-5.25\n"
ROWS = PLAIN.split("\n", 1)[1]
TWO = {1: [(0, 1.5, 2), (0.5, 2.5, 3)], 2: [(0, 1200.5, -4), (0.5, 1201.5, -5.25)]}
NAMED = {"Ann": TWO[1], "Bob": TWO[2]}
ONE = {1: [(0, 1.5, 0, -2.25), (0.5, 2.5, 1, -2.25)]}
GERMAN = PLAIN.replace(",", ";").replace(".", ",")


def with_columns(header, before="", after="", rows=ROWS):
    return header + "\n" + "".join(before + row + after + "\n" for row in rows.splitlines())


class Spellings(LogTest):
    def test_separators_encodings_and_line_ends(self):
        self.assert_all_read_as(
            TWO,
            {
                "plain": PLAIN,
                "semicolons": PLAIN.replace(",", ";"),
                "tabs": PLAIN.replace(",", "\t"),
                "bars": PLAIN.replace(",", "|"),
                "runs of spaces": "  " + PLAIN.replace(",", "   ").replace("\n", " \n  "),
                "spaces after commas": PLAIN.replace(",", ", "),
                "quoted": '"' + PLAIN.replace(",", '","').replace("\n", '"\n"')[:-1],
                "trailing separator": PLAIN.replace("\n", ",\n"),
                "trailing separator in the rows": with_columns("t,id,x,y", after=","),
                "trailing separator in the header": with_columns("t,id,x,y,"),
                "CRLF": PLAIN.replace("\n", "\r\n"),
                "CR": PLAIN.replace("\n", "\r"),
                "CRCRLF": PLAIN.replace("\n", "\r\r\n"),
                "no last line end": PLAIN[:-1],
                "byte-order mark": PLAIN.encode("utf-8-sig"),
                "UTF-16": PLAIN.encode("utf-16"),
                "gzip": gzip.compress(PLAIN.encode()),
                "tail of NULs": PLAIN + "\0" * 5000,
                "rows backward": "t,id,x,y\n" + "\n".join(reversed(ROWS.splitlines())),
                "row numbers of pandas": ",t,id,x,y\n"
                + "".join(f"{i},{r}\n" for i, r in enumerate(ROWS.splitlines())),
                "row names of R": '"t" "id" "x" "y"\n'
                + "".join(f'"{i + 1}" {row.replace(",", " ")}\n' for i, row in enumerate(ROWS.splitlines())),
                "Markdown": "| t | id | x | y |\n|---|---|---|---|\n"
                + "".join("| " + row.replace(",", " | ") + " |\n" for row in ROWS.splitlines()),
                "key=value": "".join(
                    "t={} id={} x={} y={}\n".format(*row.split(",")) for row in ROWS.splitlines()
                ),
            },
        )

    def test_numbers(self):
        self.assert_all_read_as(
            TWO,
            {
                "decimal commas": GERMAN,
                "decimal commas and tabs": GERMAN.replace(";", "\t"),
                "decimal commas and spaces": GERMAN.replace(";", " "),
                "decimal commas, quoted": '"' + GERMAN.replace(";", '","').replace("\n", '"\n"')[:-1],
                "decimal commas beside a comma and a space": GERMAN.replace(";", ", "),
                "thousands commas": PLAIN.replace("1200.5", '"1,200.5"'),
                "thousands points": GERMAN.replace("120", "1.20"),
                "thousands spaces": GERMAN.replace("120", "1\u00a020"),
                "exponents": PLAIN.replace("1200.5", "1.2005E+03"),
                "typographic minus": PLAIN.replace("-", "\u2212"),
                "ids with a point": PLAIN.replace(",1,", ",1.0,", 1),
            },
        )

    def test_what_surrounds_the_rows(self):
        self.assert_all_read_as(
            TWO,
            {
                "title": "Match report,,,\n,,,\n" + PLAIN,
                "details": "Exported,2024-03-01\nDate,Time\nRows,4\nStart position,1.5,2\n\n" + PLAIN,
                "sep line": "sep=;\n" + PLAIN.replace(",", ";"),
                "JSON preamble": '{\n "map": "dust",\n "x": 1, "y": 2\n}\n' + PLAIN,
                "comments and blank rows": "# a log\n"
                + PLAIN.replace("\n0.5,1", "\n\n# 9,9,9,9\n,,,\n  \n0.5,1"),
                "header in a comment": "# ID: the agent\n# X,Y: where it is\n#t id x y\n"
                + ROWS.replace(",", "\t"),
                "header in a comment with commas": "// t, id, x, y\n" + ROWS,
                "comment mark in a column": "#\tt\tid\tx\ty\n" + ROWS.replace(",", "\t"),
                "labelled header": "# columns: t id x y\n" + ROWS.replace(",", " "),
                "units row": "t,id,x,y\ns,,m,m\n" + ROWS,
                "units among spaces": "time [s] id x [m] y [m]\n" + ROWS.replace(",", " "),
                "group row": "Clock,,Position,\nt,id,x,y\n" + ROWS,
                "header again": PLAIN.replace("\n0.5,1", "\nt,id,x,y\n0.5,1"),
                "code fence": "```csv\n" + PLAIN + "```\n",
            },
        )

    def test_column_names(self):
        headers = [
            "Time [s],Player ID,PosX,PosY",
            "TIME,PLAYERID,POSX,POSY",
            "time_s,entity_id,player_x,player_y",
            "t/s,id,x/m,y/m",
            "Timestamp,agent,Position.X,Position.Y",
            "elapsed,track_id,xpos,ypos",
            "Game Time (s),Player,X Coordinate,Y Coordinate",
            "t,id,pos[0],pos[1]",
            "t,id,px,py",
            "seconds,drone_id,x_m,y_m",
            "t,id,Location (X),Location (Y)",
            "t,id,playerposx,playerposy",
            "sim_time,actor,world_x,world_y",
            "t,id,head_x,head_y",
        ]
        self.assert_all_read_as(TWO, {header: with_columns(header) for header in headers})

    def test_look_alikes_are_passed_over(self):
        self.assert_all_read_as(
            TWO,
            {
                header: with_columns(header, before)
                for header, before in [
                    ("velocity_x,velocity_y,t,id,pos_x,pos_y", "7,7,"),
                    ("vx,vy,t,id,px,py", "7,7,"),
                    ("ball_x,ball_y,t,id,player_x,player_y", "7,7,"),
                    ("pos_x,pos_y,t,id,x,y", "7,7,"),
                    ("x,y,t,id,pos_x,pos_y", ",,"),
                    ("position,t,id,x,y", '"(7, 7)",'),
                    ("position,t,id,x,y", "QB,"),
                    ("delta_time,match_id,game_time,player_id,x,y", "7,7,"),
                    ("time,timestamp,id,x,y", ","),
                    ("frame,t,id,x,y", "7,"),
                    ("date,t,id,x,y", "2024-03-01,"),
                ]
            },
        )
        self.assert_refused(with_columns("t,id,velocity_x,velocity_y"), "log.txt:1:", "--columns x=NAME")
        self.assert_refused(with_columns("t,id,cat_x,cat_y,dog_x,dog_y", after=",1,1"), "cat_x and dog_x")
        self.assert_refused(with_columns("t,id,x,y,x,y", after=",1,1"), "two columns are both")

    def test_a_player_beside_a_ball_is_the_one_entity(self):
        self.assertEqual(self.read("t,ball_x,ball_y,player_x,player_y\n0,7,7,1,2\n").named, {1: [(0, 1, 2)]})

    def test_an_id_that_numbers_the_rows_gives_way(self):
        rows = "".join(f"{i},{row}\n" for i, row in enumerate(ROWS.splitlines()))
        self.assertEqual(self.read("id,t,player_id,x,y\n" + rows).named, TWO)

    def test_columns_flag(self):
        self.assert_all_read_as(
            TWO,
            {
                "names": (with_columns("Wann,Wer,Ost,Nord"), "--columns", "time=wann,id=Wer,x=Ost,y=Nord"),
                "numbers": (with_columns("a,b,c,d"), "--columns", "time=1,id=2,x=3,y=4"),
                "no header": (ROWS, "--columns", "time=1,id=2,x=3,y=4"),
                "no header, spaces": (ROWS.replace(",", " "), "--columns", "time=1,id=2,x=3,y=4"),
                "no header, German": (GERMAN.split("\n", 1)[1], "--columns", "time=1,id=2,x=3,y=4"),
                "only some": (with_columns("x,y,t,id,ball_x,ball_y", "7,7,"), "--columns", "x=ball_x"),
                "swapped": (with_columns("t,id,y,x"), "--columns", "x=y,y=x"),
            },
        )
        self.assert_refused(ROWS, "no header", "time=1,id=2")
        self.assert_refused(PLAIN, '"east"', "t, id, x, y", flags=["--columns", "x=east"])
        self.assert_refused(PLAIN, "where=x", "ROLE", flags=["--columns", "where=x"])

    def test_vector_cells(self):
        spellings = [
            '"({}, {}, {})"',
            "({}, {}, {})",
            "({},{},{})",
            "X={} Y={} Z={}",
            '"(X={},Y={},Z={})"',
            '"[{}, {}, {}]"',
            "{} {} {}",
            "<{}, {}, {}>",
            "Vector3({}, {}, {})",
            "{{X:{} Y:{} Z:{}}}",
            '"{{""x"": {}, ""y"": {}, ""z"": {}}}"',
            "{};{};{}",
            '"{},{},{}"',
        ]
        logs = {
            s: f"t,pos\n0,{s.format('1.50', '0.00', '-2.25')}\n0.5,{s.format(2.5, 1, -2.25)}\n"
            for s in spellings
        }
        logs["German"] = "t;Position\n0;(1,50, 0,00, -2,25)\n0,5;(2,50, 1,00, -2,25)\n"
        logs["German, unspaced"] = ("t;pos\n0;1,5,0,0,-2,25\n0,5;2,5,1,0,-2,25\n", "--decimal", "comma")
        logs["labelled"] = "Time: 0, Position: (1.5, 0, -2.25)\nTime: 0.5, Position: (2.5, 1, -2.25)\n"
        logs["labelled, with spaces"] = logs["labelled"].replace(", P", " P")
        logs["over three columns"] = "t,x,y,z\n0,(1.5, 0.0, -2.25)\n0.5,(2.5, 1.0, -2.25)\n"
        logs["Unreal among spaces"] = "t location\n0 X=1.5 Y=0 Z=-2.25\n0.5 X=2.5 Y=1 Z=-2.25\n"
        self.assert_all_read_as(ONE, logs)
        self.assertEqual(self.read('t,pos\n0,"3,5"\n').named, {1: [(0, 3, 5)]})

    def test_wide_tables(self):
        rows = "0,1.5,2,1200.5,-4\n0.5,2.5,3,1201.5,-5.25\n"
        self.assert_all_read_as(
            NAMED,
            {
                "suffixes": "t,Ann_x,Ann_y,Bob_x,Bob_y\n" + rows,
                "prefixes": "t,x_Ann,y_Ann,x_Bob,y_Bob\n" + rows,
                "words between": "t,Ann Pos X [m],Ann Pos Y [m],Bob Pos X [m],Bob Pos Y [m]\n" + rows,
                "with velocities": with_columns(
                    "t,Ann_x,Ann_y,Bob_x,Bob_y,Bob_vx,Bob_vy", after=",7,7", rows=rows
                ),
                "unnamed y": "t,Ann,,Bob,\n" + rows,
                "merged cells": "t,Ann,,Bob,\n,x,y,x,y\n" + rows,
                "repeated labels": ",Ann,Ann,Bob,Bob\nt,x,y,x,y\n" + rows,
                "vectors": 't,Ann,Bob\n0,"(1.5, 2)","(1200.5, -4)"\n0.5,"(2.5, 3)","(1201.5, -5.25)"\n',
            },
        )
        self.assertEqual(self.read("t,x1,y1,x7,y7\n" + rows).named, {"1": TWO[1], "7": TWO[2]})
        self.assertEqual(self.read("t,a_x,a_y,b_x,b_y\n" + rows).named, {"a": TWO[1], "b": TWO[2]})
        spawns = self.read("t,home_1_x,home_1_y,ball_x,ball_y\n" + rows).spawns
        self.assertEqual((spawns[1]["team"], spawns[2]["kind"]), ("home", "object"))

    def test_text_ids_become_names_numbered_as_they_appear(self):
        log = self.read(
            "t,player,x,y\n0,Zoë,1,1\n0,76561198000000001,2,2\n0,76561198000000002,3,3\n1,Zoe\u0308,1,2\n"
        )
        self.assertEqual(
            {key: spawn["name"] for key, spawn in log.spawns.items()},
            {1: "Zoë", 2: "76561198000000001", 3: "76561198000000002"},
        )

    def test_names_keep_their_text(self):
        self.assertEqual(list(self.read("t,name,x,y\n0,Zoë €,1,1\n".encode("cp1252")).named), ["Zoë €"])
        self.assertEqual(
            list(self.read('t,name,x,y\n0,"A, ""B""\nC",1,1\n0,"D,1,1\n').named), ['A, "B"\nC', '"D']
        )
        self.assertEqual(list(self.read("name,t,x,y\n#7,0,1,1\n").named), ["#7"])

    def test_the_note_mentions_windows_1252_only_when_it_was_used(self):
        text = "t,name,x,y\n0,Zoë,1,1\n"
        self.assertIn("Windows-1252", self.read(text.encode("cp1252")).messages)
        self.assertNotIn("Windows-1252", self.read(text).messages)

    def test_a_named_encoding_reads_a_long_log_and_its_events(self):
        names = {"shift_jis": "ソ表", "windows-1251": "Юля", "utf-32": "😀", "utf-16": "😀"}
        for encoding, name in names.items():
            with self.subTest(encoding):
                text = "t,name,x,y\n" + "".join(f"{t},{name},1,1\n" for t in range(20000))
                self.write("events.csv", f"t,event\n1,{name}\n".encode(encoding))
                log = self.read(text.encode(encoding), "--encoding", encoding, "--events", "events.csv")
                self.assertEqual({key: len(path) for key, path in log.named.items()}, {name: 20000})
                self.assertEqual([event["name"] for event in log.of_type("event")], [name])

    def test_an_unknown_encoding_is_refused(self):
        self.write("log.txt", PLAIN)
        done = self.trailback("info", "log.txt", "--encoding", "klingon", status=2)
        self.assertIn("klingon", done.stderr)

    def test_ill_formed_and_cut_off_utf16_keeps_its_rows(self):
        saved = "t,name,x,y\n0,A\ud800B\udc00,1,1\n".encode("utf-16", "surrogatepass") + b"1"
        self.assertEqual(self.read(saved).named, {"A\ufffdB\ufffd": [(0, 1, 1)]})

    def test_an_id_may_span_columns(self):
        expected = {"home 7": [(0, 1, 1)], "away 7": [(0, 5, 5)]}
        self.assertEqual(
            self.read("t,team,id,x,y\n0,home,7,1,1\n0,away,7,5,5\n", "--columns", "id=team+id").named,
            expected,
        )
        self.assertEqual(self.read("t,team,jersey,x,y\n0,home,7,1,1\n0,away,7,5,5\n").named, expected)

    def test_a_ball_without_an_id_is_an_object_on_no_team(self):
        log = self.read("time,x,y,nflId,displayName,club\n0,1,1,1,Ann,KC\n0,2,2,NA,football,football\n")
        self.assertEqual(
            log.spawns[2], {"t": 0, "type": "spawn", "id": 2, "name": "football", "kind": "object"}
        )

    def test_precision_is_kept(self):
        self.assertEqual(
            self.read("t,x,y\n0,42.9861923950178,10000000.001\n").named,
            {1: [(0, 42.9861923950178, 10000000.001)]},
        )

    def test_columns_that_start_empty_are_still_found(self):
        rows = "".join(f"{i},{i if i > 1500 else ''},{1 if i > 1500 else ''}\n" for i in range(1503))
        self.assertEqual(self.read("t,x,y\n" + rows).named, {1: [(1501, 1501, 1), (1502, 1502, 1)]})


class Faults(LogTest):
    def test_skipped_rows_are_counted_with_the_first_line_and_cause(self):
        log = self.read(PLAIN + "1,1,oops,2\nsoon,1,1,2\n1,2,1,2,3\n1,1\n1,,3,3\n#DIV/0!,1,1,1\n", warns=True)
        self.assertEqual(log.named, TWO)
        self.assertRegex(log.messages, r'log.txt:6: skipped 6 rows.*x is "oops"')

    def test_lines_are_counted_through_quoted_line_ends(self):
        self.assertIn(
            "log.txt:4:", self.read('t,name,x,y\r\n0,"A\r\nB",1,1\r\n1,A,?!,1\r\n', warns=True).messages
        )

    def test_a_cut_file_keeps_its_whole_rows(self):
        rows = "".join(f"{i},1,{i * 7919 % 1000}.125,5.125\n" for i in range(3000))
        packed = gzip.compress(("t,id,x,y\n" + rows).encode())
        log = self.read(packed[: len(packed) // 2], warns=True)
        self.assertIn("cut off", log.messages)
        self.assertGreater(len(log.named[1]), 1000)
        self.assertEqual({point[2] for point in log.named[1]}, {5.125})
        self.assertEqual(self.read(PLAIN + "1,1,3", warns=True).named, TWO)

    def test_undecidable_commas_stop_with_their_line(self):
        self.assert_refused("t,x,y,z\n0,1,5,0,-2,25\n0,5,2,0,-2,25\n", "log.txt:2:", "decimal",
                            "not understood")
        self.assert_refused("t;pos\n0;1,5,0,-2,25\n", "log.txt:2:", "1,5,0,-2,25", "--decimal")
        self.assert_refused("t;x;y\n0,5;1.234;2\n", "log.txt:2:", "1.234", "--decimal")
        thousands = "t;x;y\n0;1,234;2\n"
        self.assert_refused(thousands, "log.txt:2:", "1,234", "--decimal comma")
        self.assertEqual(self.read(thousands, "--decimal", "comma").named, {1: [(0, 1.234, 2)]})
        self.assertEqual(self.read(thousands, "--decimal", "point").named, {1: [(0, 1234, 2)]})

    def test_what_is_no_log_says_what_it_is(self):
        for content, part in [
            (" \n\n", "empty"),
            (bytes(range(256)) * 4, "binary"),
            (b"PK\3\4sheet", "spreadsheet"),
            ("Dear all,\nthe match is at noon, on pitch two.\n", "no rows of numbers"),
            ("t,id,x,y\n", "no rows"),
            ("price,count\n1,2\n", "price, count"),
            ("t,x,y\n0,a,b\n", 'log.txt:2: no row can be used: x is "a"'),
        ]:
            with self.subTest(part):
                self.assert_refused(content, "log.txt", part)

    def test_limits_are_named(self):
        self.assert_refused("t,x,y\n0,1,1\n1,2e9,1\n", "log.txt:3:", "1e9")
        self.assert_refused("t,x,y\n0,1,1\n1,1e999,1\n", "log.txt:3:", "1e9")
        self.assert_refused("time_s,x,y\n0,1,1\n1728001,2,1\n", "log.txt:3:", "20 days")
        self.assert_refused("t,name,x,y\n0," + "n" * 1025 + ",1,1\n", "log.txt:2:", "1024 bytes")
        self.assert_refused(PLAIN, "3 samples", "--max-samples", flags=["--max-samples", "3"])
        self.assert_refused(PLAIN, "1e9", flags=["--scale", "1e8,1"])
        self.assert_refused(gzip.compress(PLAIN.encode() + b"9" * (17 << 20), 1), "log.txt:6:", "16 MiB")


class LongTables(LogTest):
    """Past its first rows a table is read by threads, which leave unusual lines to the general reader."""

    ODD_ROWS = [
        "",
        "# 1,2,3",
        "{t},{id},red,NaN,NaN,,0,9,",
        "{t},{id},red,oops,1,,0,9,",
        "{t},{id},red,1,1,1,0,9,a,b",
        '{t},{id},red,1,2,3,0,9,"two\nlines"',
        "{t},{id},red, 1.5 ,+2,.5,0,9,(1, 2)",
        "{t},{id},red,1,2",
        "{t},{id},red,1,2,3,0,9,\r{t},77,red,1,2,3,0,9,",
        "{t},,red,1,2,3,0,9,",
        "{t},{id},red,1,2,3,0,0,,\r",
        '{t},"{id}","blue",1e2,0.12345678901234567890,-0,,9,"a ""b"""',
        "{t},{id},red,1,,,0,9,#",
    ]

    def test_threads_read_what_the_general_reader_does(self):
        chance = random.Random(5)
        rows = ["t,id,team,x,y,z,yaw,hp,remark,unused"]
        for i in range(24000):
            plain = "{t},{id},red,%.3f,%.2f,%d,%.1f,%d,fine," % (
                *(chance.uniform(-99, 99) for _ in range(4)), chance.choice([9, 9, 9, 7])
            )
            row = chance.choice(self.ODD_ROWS) if i > 100 and chance.random() < 0.01 else plain
            rows.append(row.format(t=i // 10 / 10, id=i % 10 + i // 9000))
        content = "\n".join(rows)
        for flags in ([], ["--where", "team=red"]):
            # Keeping a state, even an empty one, takes every row the general way.
            general = self.read(content, "--states", "unused", *flags, warns=True)
            threaded = self.read(content, *flags, warns=True)
            self.assertGreater(sum(map(len, general.paths.values())), 23000)
            self.assertEqual(threaded.messages, general.messages)
            records = [record for record in general.records if record.get("name") != "unused"]
            self.assertTrue(threaded.records == records)
