"""convert: repairing, trimming and exporting, with nothing lost on the way."""

import csv
import gzip
import json
import os
import resource

from PIL import Image

from tests.support.program import ProgramTest, posix_only, replay_text

RECORDS = [
    {"t": 0, "type": "camera", "id": "lobby", "pos": [4, 3], "fov": 60},
    {"t": 0, "type": "spawn", "id": 1, "name": "Ada", "team": "red", "pos": [0, 0],
     "steam": 76561198000000001},
    {"t": 1, "type": "state", "id": 1, "name": "health", "value": 80},
    {"t": 1, "type": "cut", "camera": "lobby"},
    {"t": 3, "type": "event", "name": "Shot", "subject": 1, "data": {"seed": 76561198000000001}, "mine": [1]},
    {"t": 4, "type": "weather", "rain": {"mm": 0.1}},
    {"t": 10, "type": "sample", "at": [[1, 10, 20]], "frame": 600},
    {"t": 11, "type": "sample", "at": [[1, 0.1234567890123, 10000000.001, 0, 12.3456789]]},
    {"t": 11, "type": "end", "result": "Won"},
]
MATCH = replay_text(RECORDS, id="5f0c", started="2026-03-01T23:59:59Z", studio={"a": [None]})
EMPTY_MAP = {"format": "trailback-map", "version": 1}


class ConvertTest(ProgramTest):
    def convert(self, text, *options, output="out.json"):
        self.write("in.json", text)
        self.trailback("convert", "in.json", "-o", output, *options)
        return (self.folder / output).read_bytes()

    def names(self):
        return sorted(path.name for path in self.folder.iterdir())


class Copying(ConvertTest):
    def test_unknown_keys_records_and_every_digit_are_kept(self):
        indented = json.dumps(json.loads(MATCH), indent=2, sort_keys=True)
        written = self.convert(indented)
        self.assertEqual(json.loads(written), json.loads(MATCH))
        self.assertEqual(len(written.splitlines()), len(RECORDS) + 2)
        self.assertEqual(gzip.decompress(self.convert(indented, output="out.json.gz")), written)

    def test_records_are_sorted_even_on_the_way_to_a_pipe(self):
        done = self.trailback("convert", "-", "-o", "-", input=replay_text(RECORDS[4:] * 2000 + RECORDS[:4]))
        self.assertEqual(json.loads(done.stdout)["log"],
                         sorted(RECORDS[4:] * 2000 + RECORDS[:4], key=lambda r: r["t"]))

    def test_a_damaged_file_becomes_valid_json(self):
        damaged = MATCH.replace('"health"', "\0\0").replace("Ada",
                                                            "Ad\udce9").encode(errors="surrogateescape")
        repaired = json.loads(self.convert(damaged[:-12]))["log"]
        self.assertEqual(repaired, [RECORDS[0], {**RECORDS[1], "name": "Ad\ufffd"}, *RECORDS[3:-1]])
        self.trailback("check", "out.json")

    def test_an_imported_log_keeps_its_precision_and_takes_the_options(self):
        self.write("log.csv", "time,id,x,y,z\n0,1,0.326481234,0,2\n1,1,1,0,2\n")
        replay = self.trailback_json("convert", "log.csv", "-o", "-", "--map", "football", "--axes", "unity")
        self.assertEqual((replay["map"], replay["axes"]), ("football", "xz"))
        world = self.trailback_json("query", "-", "--at", "0", input=json.dumps(replay))
        self.assertEqual(world["entities"][0]["pos"], [0.326481234, 0, 2])

    def test_wrong_usage_writes_nothing(self):
        self.write("in.json", MATCH)
        for options in [["-o", "out.png"], ["-o", "out.json", "--from=5", "--to=2"],
                        ["-o", "out.csv", "--embed-map"]]:
            self.trailback("convert", "in.json", *options, status=2)
        self.assertIn("lasts 0:11",
                      self.trailback("convert", "in.json", "-o", "o.json", "--from=12", status=1).stderr)
        self.assertEqual(self.names(), ["in.json"])


class Safety(ConvertTest):
    def test_in_place_may_drop_a_torn_last_line(self):
        for tail in ["", "\n", "\0" * 100]:
            self.assertEqual(json.loads(self.convert(MATCH[:-12] + tail, output="in.json"))["log"],
                             RECORDS[:-1])

    @posix_only
    def test_in_place_is_refused_if_more_would_be_lost(self):
        packed = bytearray(gzip.compress(MATCH.encode()))
        packed[-6] ^= 1
        os.symlink("in.json", self.folder / "link.json")
        damaged = MATCH.replace('"health"', "?")
        for content in [damaged, damaged[:damaged.index('"cut"')], MATCH + MATCH, bytes(packed),
                        '[{"t":0,"id":1,"x":1,"y":2,"ammo":3}]']:
            path = self.write("in.json", content)
            before = path.read_bytes()
            for source, output in [("in.json", "./in.json"), ("in.json", "link.json"), ("-", "in.json")]:
                with path.open("rb") as stream:
                    done = self.trailback("convert", source, "-o", output, stdin=stream, status=1)
                self.assertIn("another name", done.stderr)
            self.assertEqual((path.read_bytes(), self.names()), (before, ["in.json", "link.json"]))

    @posix_only
    def test_a_failed_write_spares_what_was_there(self):
        def small_disk():
            resource.setrlimit(resource.RLIMIT_FSIZE, (100, 100))

        for count in [1, 1000]:
            self.write("in.json", replay_text(RECORDS * count))
            for name in ["out.json", "out.json.gz", "out.csv"]:
                old = self.write(name, "old")
                done = self.trailback("convert", "in.json", "-o", name, status=1, preexec_fn=small_disk)
                self.assertIn(f"{name}: cannot write it", done.stderr)
                self.assertEqual(old.read_text(), "old")
        self.trailback("convert", "in.json", "-o", "/dev/full", status=1)
        self.trailback("convert", "in.json", "-o", "no/folder.json", status=1)
        self.assertEqual(self.names(), ["in.json", "out.csv", "out.json", "out.json.gz"])


class Trimming(ConvertTest):
    def test_a_clip_stands_on_its_own(self):
        clip = json.loads(self.convert(MATCH, "--from", "2.5", "--to", "0:05"))
        self.assertEqual(clip, {
            "format": "trailback", "version": 1, "started": "2026-03-02T00:00:01.500Z",
            "studio": {"a": [None]},
            "log": [
                {"t": 0, "type": "spawn", "id": 1, "name": "Ada", "team": "red", "kind": "player",
                 "pos": [2.5, 5]},
                {**RECORDS[2], "t": 0}, RECORDS[0], {**RECORDS[3], "t": 0},
                {**RECORDS[4], "t": 0.5, "pos": [3, 6]}, {**RECORDS[5], "t": 1.5},
                {"t": 2.5, "type": "sample", "at": [[1, 5, 10]]}]})

    def test_a_range_past_the_end_stops_there(self):
        clip = json.loads(self.convert(MATCH, "--from", "10", "--to", "99"))
        self.assertEqual(clip["log"][-3:], [{**record, "t": record["t"] - 10} for record in RECORDS[-3:]])


class Maps(ConvertTest):
    def moved(self, header_map, output, *options):
        self.write("game/logs/in.json", replay_text([], map=header_map))
        (self.folder / output).parent.mkdir(parents=True, exist_ok=True)
        self.assertEqual(self.trailback("convert", "game/logs/in.json", "-o", output, *options).stderr, "")
        self.trailback("check", output)
        return json.loads((self.folder / output).read_text())["map"]

    def setUp(self):
        super().setUp()
        self.level = self.write("game/level.json", json.dumps({**EMPTY_MAP, "image": {"file": "floor.png"}}))
        self.write("game/plain", json.dumps(EMPTY_MAP))
        Image.new("RGB", (4, 4)).save(self.folder / "game/floor.png")

    def test_a_relative_map_is_named_from_the_outputs_folder(self):
        for given, output, expected in [("../level.json", "out/a.json", "../game/level.json"),
                                        ("../level.json", "game/a.json", "level.json"),
                                        ("../level.json", "game/logs/a.json", "../level.json"),
                                        ("../plain", "game/a.json", "./plain"),
                                        ("museum", "out/a.json", "museum"),
                                        (str(self.level), "out/a.json", str(self.level))]:
            self.assertEqual(self.moved(given, output), expected)
        self.assertEqual(self.moved("museum", "out/a.json", "--map", "game/level.json"), "../game/level.json")

    def test_so_are_the_images_of_a_map_object(self):
        image = {"file": "../floor.png"}
        moved = self.moved({**EMPTY_MAP, "image": image, "floors": [{"image": image}]}, "a.json")
        self.assertEqual([moved["image"], moved["floors"][0]["image"]], [{"file": "game/floor.png"}] * 2)

    def test_a_bare_image_keeps_its_place(self):
        moved = self.moved("museum", "out/a.json", "--map", "game/floor.png", "--map-bounds", "0,0,60,36")
        self.assertEqual(moved["image"], {"file": "../game/floor.png", "bounds": [0, 0, 60, 36]})

    def test_an_embedded_map_needs_no_other_file(self):
        self.assertRegex(self.moved("../level.json", "a.json", "--embed-map")["image"]["file"],
                         "^data:image/png")
        (self.folder / "game/floor.png").unlink()
        self.trailback("check", "a.json")
        self.trailback("convert", "game/logs/in.json", "-o", "b.json", "--embed-map", status=1)


class Tables(ConvertTest):
    def test_the_table_holds_every_point(self):
        records = [{"t": 0, "type": "spawn", "id": 1, "name": 'A, "B"', "kind": "npc", "pos": [1, 2],
                    "heading": 9},
                   {"t": 0.5, "type": "sample", "at": [[1, 1.23456789, 5, 2], [2, 0, 0]]},
                   {"t": 1, "type": "teleport", "id": 1, "from": [2, 2], "pos": [8, 8]},
                   {"t": 2, "type": "despawn", "id": 1}]
        self.assertEqual(self.convert(replay_text(records, axes="xz"),
                                      output="out.csv").decode().splitlines(), [
            "t,id,name,team,kind,x,y,z,heading,point",
            '0,1,"A, ""B""",,npc,1,0,2,9,spawn',
            '0.5,1,"A, ""B""",,npc,1.23456789,5,2,9,sample',
            "0.5,2,,,player,0,0,0,,sample",
            '1,1,"A, ""B""",,npc,2,0,2,9,sample',
            '1,1,"A, ""B""",,npc,8,0,8,9,teleport',
            '2,1,"A, ""B""",,npc,8,0,8,9,despawn'])

    def test_names_stay_text_in_a_spreadsheet_and_come_back_as_they_were(self):
        names = ["=1+1", "+x", "-x", "@x", "\tx", "\rx", "'x"]
        harmless = ["a=b", " padded ", "two\nlines"]
        records = [{"t": 0, "type": "spawn", "id": id, "name": name, "team": name, "pos": [0, 0]}
                   for id, name in enumerate(names + harmless)]
        self.convert(replay_text(records), output="out.csv")
        with (self.folder / "out.csv").open(newline="") as table:
            cells = [(row["name"], row["team"]) for row in csv.DictReader(table)]
        self.assertEqual(cells, [(cell, cell) for cell in ["'" + name for name in names] + harmless])
        back = self.trailback_json("query", "out.csv", "--at", "0")["entities"]
        self.assertEqual([entity["name"] for entity in back], names + harmless)
