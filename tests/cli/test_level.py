"""A level from `level` records or an OBJ file, through every command."""

import gzip
import json

from tests.support.program import ProgramTest, replay_text

# An L-shaped floor as one concave face, and a wall across its foot at x = 10.
CORNERS = [(20, 6, 0), (6, 6, 0), (6, 20, 0), (0, 20, 0), (0, 0, 0), (20, 0, 0),
           (10, 0, 0), (10, 6, 0), (10, 6, 3), (10, 0, 3)]
VERTICES = "".join("v %s %s %s\n" % corner for corner in CORNERS)
OBJ = VERTICES + "f 1 2 3 4 5 6\nf 7 8 9 10\n"
MESH = {"vertices": [number for corner in CORNERS for number in corner],
        "triangles": [1, 2, 3, 1, 3, 4, 1, 4, 5, 1, 5, 0, 6, 7, 8, 6, 8, 9]}
WALL = {"points": [[10, 0], [10, 6]]}
VOID = bytes.fromhex("0e1116")


def match(*more, **header):
    """Someone stands in a camera's cone for ten seconds, unless a wall at x = 10 hides them."""
    records = [{"t": 0, "type": "camera", "id": "c", "pos": [2, 3], "heading": 0, "fov": 40, "range": 17},
               *({"t": t, "type": "sample", "at": [[1, 14 + t / 10, 3, 0]]} for t in range(11)), *more]
    return replay_text(sorted(records, key=lambda record: record["t"]), **header)


class Level(ProgramTest):
    def picture(self, *arguments):
        """The 24 m square around the level, at ten pixels a metre."""
        done = self.trailback("render", *arguments, "--bare", "--look-at", "10,10,24", "--size", "240x240",
                              "--from", "0", "--to", "0.01", "--trail", "0", "-o", "-", text=False)
        self.assertNotIn(b"warning", done.stderr)
        return done.stdout[-240 * 240 * 3:]

    def pixel(self, picture, x, y):
        start = 3 * (240 * round((22 - y) * 10) + round((x + 2) * 10))
        return picture[start:start + 3]

    def is_hidden(self, *arguments):
        picture = self.picture(*arguments)
        return self.pixel(picture, 11.5, 3) == self.pixel(picture, 3, 15)

    def test_an_obj_and_a_mesh_record_give_the_same_floor_and_wall(self):
        self.write("level.obj", OBJ)
        self.write("plain.json", match())
        self.write("own.json", match({"t": 7, "type": "level", "mesh": MESH}))
        picture = self.picture("plain.json", "--map", "level.obj")
        self.assertEqual(picture, self.picture("own.json"))
        self.assertEqual(self.pixel(picture, 9, 9), VOID)
        self.assertNotEqual(self.pixel(picture, 3, 15), VOID)
        self.assertTrue(self.is_hidden("own.json"))

    def test_walls_add_to_any_map_and_last_through_trims_and_ghosts(self):
        self.write("yard.json", '{"format":"trailback-map","version":1,"bounds":[0,0,20,20]}')
        self.write("open.json", match(map="yard.json"))
        self.assertFalse(self.is_hidden("open.json"))
        for t in (0, 5, 10):
            with self.subTest(t):
                self.write("a.json", match({"t": t, "type": "level", "walls": [WALL]}, map="yard.json"))
                self.trailback("convert", "a.json", "--from", "3", "--to", "7", "-o", "clip.json")
                self.assertEqual((self.folder / "clip.json").read_text().count('"level"'), 1)
                self.assertTrue(self.is_hidden("a.json"))
                self.assertTrue(self.is_hidden("a.json", "--map", "yard.json"))
                self.assertTrue(self.is_hidden("clip.json"))
                self.assertNotEqual(self.pixel(self.picture("a.json", "clip.json"), 10, 1),
                                    self.pixel(self.picture("open.json", "open.json"), 10, 1))

    def test_an_area_without_a_colour_is_outlined(self):
        areas = [{"points": [[0, 0], [20, 0], [20, 20], [0, 20]]}, {"points": [[5, 12], [15, 12], [15, 18]]}]
        picture = self.picture(self.write("a.json", match({"t": 0, "type": "level", "areas": areas})))
        self.assertNotEqual(self.pixel(picture, 10, 12), self.pixel(picture, 10, 11))
        self.assertEqual(self.pixel(picture, 14, 14), self.pixel(picture, 10, 11))

    def test_a_games_own_level_record_is_passed_over(self):
        for members in ({"number": 3}, {"walls": 4}, {"areas": [WALL]},
                        {"mesh": {"vertices": [0, 0, 0], "triangles": [0, 0, 1]}}):
            with self.subTest(members):
                self.write("a.json", match({"t": 1, "type": "level", **members}))
                self.assertEqual(self.trailback("info", "a.json").stderr, "")
                checked = self.trailback("check", "a.json", status=1)
                self.assertIn("a.json:5: ", checked.stdout + checked.stderr)

    def test_exporters_spellings_read_alike(self):
        self.write("a.json", match())
        self.write("level.obj", OBJ)
        expected = self.picture("a.json", "--map", "level.obj")
        spellings = {
            "blender": "# Blender\nmtllib gone.mtl\no Room\n" + VERTICES + "vt 0 0\nvn 0 0 1\ns 0\nusemtl A\n"
                       "f 1/1/1 2/1/1 3/1/1 4/1/1 5/1/1 6/1/1\ng wall\nf 7//1 8//1 9//1 10//1\nl 1 2",
            "windows": "\ufeff# From C:\\Game\\\r\n" + OBJ.replace("\n", "\r\n"),
            "relative": VERTICES + "f -10 -9 -8 \\\n -7 -6 -5 # floor\n\tf\t-4 -3 -2 -1\n",
            "commas and colours": OBJ.replace(" 0\n", " 0,00 1 0,5 1\n"),
            "gzip": gzip.compress(OBJ.encode())}
        for name, text in spellings.items():
            with self.subTest(name):
                self.assertEqual(self.picture("a.json", "--map", self.write("mesh.dat", text)), expected)

    def test_a_bad_obj_names_the_line(self):
        for line, cause in [("v 1 2", "three numbers"), ("v 1 x 2", "`x` is not a number"),
                            ("v 1 nan 2", "not a number"), ("v 1 2 1e10", "limit of 1e9"),
                            ("f 1 2", "three corners"), ("f 1 2 11", "`11` names no vertex"),
                            ("f 0 1 2", "`0` names no"), ("f 1 2 -11", "`-11` names no"),
                            ("f 1 2 3.5", "not a corner"), ("1 2 3", "does not begin any line"),
                            ("f " + "1 " * 600_000, "limit of 1 MiB")]:
            with self.subTest(line[:20]):
                self.write("bad.obj", (OBJ + line + "\n").replace("\n", "\r\n"))
                done = self.trailback("render", "bad.obj", "-o", "plan.png", status=1)
                self.assertRegex(done.stderr, "bad.obj:13: .*" + cause)

    def test_too_many_triangles_are_refused(self):
        self.write("huge.obj", VERTICES + ("f" + " 1" * 100_002 + "\n") * 21)
        done = self.trailback("render", "huge.obj", "-o", "plan.png", status=1)
        self.assertRegex(done.stderr, "huge.obj:31: .*limit of 2000000 triangles")

    def test_an_embedded_mesh_needs_no_file(self):
        self.write("a.json", match())
        self.write("own.json", match({"t": 7, "type": "level", "mesh": MESH}))
        obj = self.write("maps/level.obj", OBJ)
        self.write("maps/map.json", json.dumps({"format": "trailback-map", "version": 1,
                                                "mesh": {"file": "level.obj"}}))
        self.trailback("convert", "a.json", "--map", "maps/level.obj", "--embed-map", "-o", "1.json")
        self.trailback("convert", "a.json", "--map", "maps/map.json", "--embed-map", "-o", "2.json")
        self.trailback("convert", "own.json", "--embed-map", "-o", "3.json")
        obj.unlink()
        for name in ("1.json", "2.json", "3.json"):
            self.assertEqual(self.picture(name), self.picture("own.json"), name)

    def test_no_output_replaces_the_obj(self):
        obj = self.write("level.obj", OBJ)
        self.write("a.json", match(map="level.obj"))
        for command, name in (("convert", "out.json"), ("render", "out.png"), ("heatmap", "heat.png")):
            (self.folder / name).symlink_to(obj)
            self.assertIn("part of the map", self.trailback(command, "a.json", "-o", name, status=1).stderr)
        self.assertEqual(obj.read_text(), OBJ)
