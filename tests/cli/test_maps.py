"""Maps of every kind, through the program: their pixels, their embedding and their limits."""

import base64
import gzip
import hashlib
import io
import json
import os
import re
import shutil
import struct
import unittest
import zlib

import numpy
from PIL import Image, ImageOps

from tests.support import tiled_maps as tiled
from tests.support.program import (DATA, ROOT, TRAILBACK, ProgramTest, needs_data, plain_build_only,
                                   replay_text)

needs_tiled = unittest.skipUnless(shutil.which("tmxrasterizer"), "install Tiled to compare with it")
ONE_SAMPLE = [{"t": 0, "type": "sample", "at": [[1, 5, 5]]}]


def on_black(image):
    black = Image.new("RGBA", image.size, "black")
    return numpy.array(Image.alpha_composite(black, image.convert("RGBA")))[..., :3]


def map_text(**members):
    return json.dumps({"format": "trailback-map", "version": 1, **members})


def png_claiming(width, height):
    header = b"IHDR" + struct.pack(">IIBBBBB", width, height, 8, 2, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + struct.pack(">I", 13) + header + struct.pack(">I", zlib.crc32(header))


class MapTest(ProgramTest):
    def setUp(self):
        super().setUp()
        tiled.write_images(self.folder)

    def art(self, path, *options):
        done = self.trailback("render", path, "--bare", "-o", "-", "--at", "0", *options, text=False)
        self.said = done.stderr.decode()
        return numpy.array(Image.open(io.BytesIO(done.stdout)))

    def assert_art(self, path, expected, levels=0):
        actual = self.art(path)
        self.assertEqual(self.said, "")
        self.assertEqual(actual.shape, expected.shape)
        self.assertLessEqual(numpy.abs(actual.astype(int) - expected).max(), levels)


class BuiltIns(unittest.TestCase):
    def test_their_geometry_never_changes(self):
        """Replays name these maps, so a moved wall or camera would change what past matches mean."""
        released = {"museum": "bd20b02a7be3fd89", "football": "4364875dcee498a8"}
        for name, digest in released.items():
            document = json.loads((ROOT / "maps" / "builtin" / f"{name}.json").read_text())
            for shape in document["areas"] + document.get("lines", []):
                shape.pop("color", None)
            spelled = json.dumps(document, sort_keys=True).encode()
            self.assertEqual(hashlib.sha256(spelled).hexdigest()[:16], digest)


class Images(MapTest):
    def test_every_kind_of_image_is_drawn_as_it_is(self):
        glass = Image.open(self.folder / "glass.png")
        solid = glass.convert("RGB")
        kinds = {"alpha.png": (glass, {}), "grey-alpha.png": (glass.convert("LA"), {}),
                 "grey.png": (solid.convert("L"), {}), "bits.png": (solid.convert("1"), {}),
                 "palette.png": (glass.quantize(40), {}),
                 "four-bits.png": (solid.quantize(9), {"transparency": 2}),
                 "keyed-rgb.png": (solid, {"transparency": solid.getpixel((1, 1))}),
                 "profile.png": (solid, {"icc_profile": b"not a profile"}),
                 "photo.JPG": (solid, {"subsampling": 0}),
                 "progressive.jpeg": (solid.convert("L"), {"progressive": True}), "old.bmp": (solid, {}),
                 "old.gif": (solid.quantize(30), {"transparency": 1}),
                 "new.webp": (glass, {"lossless": True})}
        for name, (image, options) in kinds.items():
            with self.subTest(name):
                image.save(self.folder / name, **options)
                self.assert_art(name, on_black(Image.open(self.folder / name)), 2)

    def test_deep_and_print_colours_are_converted(self):
        Image.fromarray(numpy.full((4, 4), 0x8080, numpy.uint16)).save(self.folder / "deep.png")
        self.assert_art("deep.png", numpy.full((4, 4, 3), 128))
        Image.new("CMYK", (8, 8), (255, 0, 0, 55)).save(self.folder / "print.jpg", quality=100)
        self.assert_art("print.jpg", numpy.full((8, 8, 3), (0, 200, 200)), 2)

    def test_a_photo_is_turned_upright(self):
        for orientation in range(1, 9):
            with self.subTest(orientation):
                exif = Image.Exif()
                exif[0x112] = orientation
                tiled.noise(9, 5, 1).convert("L").save(self.folder / "photo.jpg", exif=exif)
                upright = ImageOps.exif_transpose(Image.open(self.folder / "photo.jpg"))
                self.assert_art("photo.jpg", on_black(upright), 2)

    def test_a_damaged_image_is_a_warning_and_the_replay_plays(self):
        self.write("cut.png", (self.folder / "plain.png").read_bytes()[:100])
        for name in ("cut.png", "gone.png"):
            self.write("match.json", replay_text(ONE_SAMPLE, map=name))
            done = self.trailback("render", "match.json", "-o", "out.png", "--size", "64x64")
            self.assertIn(name, done.stderr)

    def test_an_overview_shows_the_floor_asked_for(self):
        self.write("depot.txt", '"depot" { "pos_x" "0" "pos_y" "0" "scale" "1" "verticalsections" { '
                   '"default" { "AltitudeMin" "0" } "lower" { "AltitudeMax" "0" } } }')
        colours = {"default": (200, 10, 10), "lower": (10, 10, 200)}
        Image.new("RGB", (16, 16), colours["default"]).save(self.folder / "depot_radar.png")
        Image.new("RGB", (16, 16), colours["lower"]).save(self.folder / "depot_lower_radar.png")
        for floor, colour in colours.items():
            self.assertTrue((self.art("depot.txt", "--floor", floor) == colour).all())
        self.assertTrue((self.art("depot.txt") == colours["default"]).all())


class Tiled(MapTest):
    def test_every_feature_is_drawn_in_both_spellings(self):
        for name, document in tiled.scenes().items():
            expected = tiled.paint(self.folder, document)
            for file, text in (("map.tmx", tiled.as_xml(document)), ("map.tmj", tiled.as_json(document))):
                with self.subTest(name, file=file):
                    self.assert_art(self.write(file, text), expected, 3 if name in ("tint", "groups") else 1)

    def test_every_encoding_of_cells_reads_the_same(self):
        for name in ("flips", "infinite"):
            document = tiled.scenes()[name]
            expected = tiled.paint(self.folder, document)
            spellings = [spell(tiled.encoded(document, compression)) for compression in tiled.COMPRESSORS
                         for spell in (tiled.as_xml, tiled.as_json)]
            for layer in document["layers"]:
                layer["encoding"] = "elements"
            for index, text in enumerate(spellings + [tiled.as_xml(document)]):
                with self.subTest(name, spelling=index):
                    self.assert_art(self.write("map.json", text), expected)

    def test_a_map_reads_the_same_however_it_was_saved(self):
        document = tiled.scenes()["plain"]
        document["layers"][0]["name"] = "Café"
        xml = tiled.as_xml(document)
        ways = (xml.encode("utf-16"), xml.encode("cp1252"), gzip.compress(xml.encode()),
                ("\n" + xml).replace("\n", "\r\n").encode("utf-8-sig"),
                json.dumps(document).replace('"data"', '"d\\u0061ta"'))
        for index, saved in enumerate(ways):
            with self.subTest(index):
                self.assert_art(self.write("map", saved), tiled.paint(self.folder, document))

    def write_map_in_parts(self):
        """Returns its path and what it looks like. The template numbers its tile differently from the map."""
        tree = {"gid": 14 | tiled.HORIZONTAL, "width": 14, "height": 9}
        sets = [tiled.sheet("plain.png"), tiled.collection(firstgid=9)]
        objects = tiled.tile_objects({**tree, "x": 9, "y": 20})
        whole = tiled.level([tiled.tiles(tiled.cells(1)), objects], sets)
        expected = tiled.paint(self.folder, whole)
        (self.folder / "parts").mkdir()
        for image in ("plain.png", "rock.png", "tree.png"):
            (self.folder / image).rename(self.folder / "parts" / image)
        self.write("parts/ground.tsj", tiled.as_json({**sets[0], "type": "tileset"}))
        self.write("parts/things.tsx", tiled.as_xml(sets[1], "tileset"))
        template = {"tileset": {"firstgid": 1, "source": "../things.tsx"},
                    "object": {**tree, "gid": 6 | tiled.HORIZONTAL}}
        self.write("parts/more/tree.tx", tiled.as_xml(template, "template"))
        whole["tilesets"] = [{"firstgid": 1, "source": "../parts/ground.tsj"},
                             {"firstgid": 9, "source": "../parts/things.tsx"}]
        whole["layers"][1]["objects"] = [{"template": "../parts/more/tree.tx", "x": 9, "y": 20}]
        whole["layers"].append(tiled.layer("imagelayer", image="gone.png", visible=False))
        return self.write("levels/one.tmx", tiled.as_xml(whole)), expected

    def test_tilesets_and_templates_are_found_beside_the_file_that_names_them(self):
        self.assert_art(*self.write_map_in_parts())

    def test_an_object_has_its_templates_opacity_unless_it_has_its_own(self):
        tree = {"gid": 6, "width": 14, "height": 9, "opacity": 0.3}
        places = [{"x": 2, "y": 20}, {"x": 20, "y": 20, "opacity": 1}, {"x": 9, "y": 35, "opacity": 0.6}]
        whole = tiled.level([tiled.tile_objects(*({**tree, **own} for own in places))], [tiled.collection()])
        expected = tiled.paint(self.folder, whole)
        self.write("things.tsx", tiled.as_xml(whole["tilesets"][0], "tileset"))
        whole["tilesets"] = [{"firstgid": 1, "source": "things.tsx"}]
        template = {"tileset": whole["tilesets"][0], "object": tree}
        self.write("tree.tx", tiled.as_xml(template, "template"))
        self.write("tree.tj", tiled.as_json(template))
        for name, spell in [("tree.tx", tiled.as_xml), ("tree.tj", tiled.as_json)]:
            whole["layers"][0]["objects"] = [{"template": name, **own} for own in places]
            self.assert_art(self.write("map.json", spell(whole)), expected, 1)

    def test_an_embedded_map_needs_none_of_its_files(self):
        path, expected = self.write_map_in_parts()
        self.write("match.json", replay_text(ONE_SAMPLE))
        self.trailback("convert", "match.json", "--map", path, "--embed-map", "-o", "sent.json")
        shutil.rmtree(self.folder / "parts")
        shutil.rmtree(self.folder / "levels")
        self.trailback("convert", "sent.json", "--embed-map", "-o", "sent.json")
        embedded = json.loads((self.folder / "sent.json").read_text())["map"]
        packed = base64.b64decode(embedded["image"]["file"].split(",")[1])
        self.assertNotIn(b"parts/", gzip.decompress(packed))
        self.assert_art(self.write("alone.json", json.dumps(embedded)), expected)

    def test_a_map_file_can_lay_tiled_art_over_other_bounds(self):
        document = tiled.scenes()["flips"]
        self.write("level.tmx", tiled.as_xml(document))
        self.write("metres.json", map_text(axes="xz", image={"file": "level.tmx", "bounds": [-3, 0, 3, 5]}))
        self.assert_art("metres.json", tiled.paint(self.folder, document))

    def test_a_tile_object_is_scaled_and_turned_about_its_foot(self):
        Image.new("RGB", (5, 11), "white").save(self.folder / "rock.png")
        thing = {"gid": 1, "x": 10, "y": 5, "width": 20, "height": 30, "rotation": 90}
        expected = numpy.zeros((40, 48, 3))
        expected[5:25, 10:40] = 255
        document = tiled.level([tiled.tile_objects(thing)], [tiled.collection()])
        self.assert_art(self.write("map.tmj", tiled.as_json(document)), expected)

    def test_a_missing_tileset_or_tile_is_one_warning(self):
        for tileset, cause in (({"firstgid": 1, "source": "gone.tsx"}, "gone.tsx"),
                               (tiled.sheet("gone.png"), "gone.png"), (tiled.sheet("plain.png"), "tile 99")):
            self.art(self.write("map.tmx", tiled.as_xml(tiled.level([tiled.tiles([99] * 30)], [tileset]))))
            self.assertEqual(len(self.said.splitlines()), 1, self.said)
            self.assertIn(cause, self.said)

    def test_art_past_the_largest_image_is_drawn_smaller(self):
        Image.new("RGB", (8, 8), (9, 99, 199)).save(self.folder / "plain.png")
        row = tiled.layer("tilelayer", width=5000, height=1, data=[1] * 5000)
        art = self.art(self.write("long.tmj", tiled.as_json(tiled.level([row], width=5000, height=1))))
        self.assertEqual(art.shape, (2, 10000, 3))
        self.assertTrue((art == (9, 99, 199)).all())
        self.assertIn("1/4", self.said)


@needs_tiled
class AgainstTiled(MapTest):
    def setUp(self):
        super().setUp()
        self.env.update(QT_QPA_PLATFORM="offscreen", XDG_RUNTIME_DIR=str(self.folder))

    def assert_like_tiled(self, path, *options):
        self.run_program("tmxrasterizer", *options, path, "theirs.png")
        self.assert_art(path, on_black(Image.open(self.folder / "theirs.png")), 3)

    def test_made_maps_look_as_tiled_draws_them(self):
        turned = tiled.tile_objects({"gid": 1, "x": 20, "y": 30, "width": 15, "height": 22, "rotation": 30})
        between = tiled.tiles(tiled.cells(1, flipped=True), offsetx=2.3, offsety=-1.7)
        more = {"turned": tiled.level([turned], [tiled.collection()]), "between": tiled.level([between])}
        scenes = {**tiled.scenes(), **more}
        said = self.run_program("tiled", "--version")
        version = re.search(r"Tiled (\d+)\.(\d+)", said.stdout + said.stderr)
        if (int(version[1]), int(version[2])) < (1, 12):
            del scenes["object opacity"]
        else:
            # An object layer's offset no longer widens Tiled's picture.
            del scenes["tile objects"]["layers"][0]["offsetx"]
        for name, document in scenes.items():
            with self.subTest(name):
                self.assert_like_tiled(self.write("map.tmx", tiled.as_xml(document)))

    @needs_data
    def test_real_maps_look_as_tiled_draws_them(self):
        """Shapes, text and the repeats of an image are no part of the art, so those are taken out."""
        shutil.copytree(DATA / "tiled", self.folder / "real", copy_function=shutil.copyfile)
        paths = [*self.folder.glob("real/*/*.tmx"), *self.folder.glob("real/*/test-maps/*.*j*")]
        paths = [path for path in paths if "tileset" not in path.name]
        self.assertEqual(len(paths), 10)
        for path in paths:
            if path.suffix != ".tmx":
                document = json.loads(path.read_text())
                for layer in tiled.all_layers(document):
                    layer["objects"] = [thing for thing in layer.get("objects", []) if "gid" in thing]
                    layer.update(repeatx=False, repeaty=False)
                path.write_text(json.dumps(document))
            with self.subTest(path.name):
                self.assert_like_tiled(path, "--hide-layer", "Object group")


class Limits(MapTest):
    def refusal(self, name, content, status=1):
        """What the program says of a file, with under a gigabyte of address space and ten seconds of work."""
        self.write(name, content)
        return self.run_program("sh", "-c", 'ulimit -v 900000 && ulimit -t 10 && exec "$@"', "sh", TRAILBACK,
                                "render", name, "--size", "32x32", "-o", "out.png", status=status).stderr

    @plain_build_only
    def test_an_image_is_refused_by_its_header(self):
        huge = png_claiming(16385, 16000)
        uri = "data:image/png;base64," + base64.b64encode(huge).decode()
        jpeg = b"\xff\xd8\xff\xe0\0\2\xff\xff\xc2\0\x11\x08\xea\x60\xea\x60"
        gif = b"GIF89a\1\0\1\0\0\0\0,\0\0\0\0\xff\xff\xff\xff\0"
        for name, content in (("huge.png", huge), ("huge.jpg", jpeg), ("huge.gif", gif),
                              ("a.json", map_text(image={"file": uri})),
                              ("a.tmx", tiled.as_xml(tiled.level([], [tiled.sheet("huge.png")])))):
            self.assertIn("limit of 16384", self.refusal(name, content))
        self.write("largest.png", png_claiming(16384, 16384))
        floors = [{"image": {"file": "largest.png"}}] * 3
        self.assertIn("pixels in all its images", self.refusal("a.json", map_text(floors=floors)))

    @plain_build_only
    def test_a_layer_is_never_inflated_past_its_size(self):
        zstd_blocks = b"\x28\xb5\x2f\xfd\x00\x58" + b"\x02\x00\x10\x00" * 20000 + b"\x03\x00\x10\x00"
        squeezer = zlib.compressobj()
        first, later = (squeezer.compress(bytes(1 << 20)) + squeezer.flush(zlib.Z_FULL_FLUSH)
                        for _ in range(2))
        for compression, bomb in (("zstd", zstd_blocks), ("zlib", first + later * 2000)):
            layer = tiled.tiles(base64.b64encode(bomb).decode(), encoding="base64", compression=compression)
            self.assertIn("holds more cells", self.refusal("a.tmx", tiled.as_xml(tiled.level([layer]))))
        layer.update(width=100000, height=100000)
        self.assertIn("limit of 33554432 cells", self.refusal("a.tmj", tiled.as_json(tiled.level([layer]))))

    @plain_build_only
    def test_excess_hidden_in_gzip_is_refused(self):
        def packed(start, repeated, megabytes):
            return gzip.compress(start) + gzip.compress(repeated * ((1 << 20) // len(repeated))) * megabytes
        start = map_text()[:-1].encode()
        self.assertIn("limit of 256 MiB", self.refusal("a.json.gz", packed(start, b" ", 2000)))
        self.assertIn("limit of 4000000 values",
                      self.refusal("a.json.gz", packed(start + b',"a":[', b"0,", 30)))
        self.assertIn("limit of 4000000 values",
                      self.refusal("a.tmx.gz", packed(b"<map><objectgroup>", b"<object/>", 60)))

    @plain_build_only
    def test_nesting_members_and_floors_are_limited(self):
        self.assertIn("64 levels", self.refusal("a.tmx", "<map>" + "<group>" * 100000))
        self.assertIn("64 levels", self.refusal("a.txt", '"a" { "pos_x" "1" ' + '"b" {' * 100000))
        self.assertIn("64", self.refusal("a.json", map_text()[:-1] + ',"a":' + "[" * 100000))
        self.assertIn("256 members", self.refusal("a.tmx", "<map><layer>" + '<data encoding="csv"/>' * 999))
        wordy = tiled.layer("tilelayer", **{str(key): 0 for key in range(999)})
        self.assertIn("256 members", self.refusal("a.tmj", tiled.as_json(tiled.level([wordy]))))
        self.assertIn("256 floors", self.refusal("a.json", map_text(floors=[{}] * 257)))

    @plain_build_only
    def test_files_that_name_each_other_neither_loop_nor_multiply(self):
        def using(*sources):
            return tiled.as_xml(tiled.level([], [{"firstgid": 1, "source": source} for source in sources]))
        self.write("a.tsx", '<tileset source="b.tsx"/>')
        self.write("b.tsx", '<tileset source="a.tsx"/>')
        self.assertIn("should be a Tiled tileset", self.refusal("a.tmx", using("a.tsx")))
        self.assertIn("should be a Tiled tileset", self.refusal("a.tmx", using("a.tmx")))
        self.assertIn("not a PNG", self.refusal("a.json", map_text(image={"file": "a.json"}), status=0))
        self.write("self.tx", '<template><object template="self.tx"/></template>')
        users = tiled.as_xml(tiled.level([tiled.tile_objects(*[{"template": "self.tx"}] * 1000)]))
        self.assertEqual(self.refusal("a.tmx", users, status=0), "")
        points = "1,2 " * 100000
        self.write("self.tx", f'<template><object><polygon points="{points}"/></object></template>')
        self.assertIn("limit of 4000000 values", self.refusal("a.tmx", users))
        self.write("wordy.tsx", '<tileset tilewidth="8"/>' + " " * (1 << 22))
        self.assertIn("bytes in all its files", self.refusal("a.tmx", using(*["wordy.tsx"] * 1000)))

    def test_a_path_in_a_file_opens_only_a_regular_file(self):
        os.mkfifo(self.folder / "pipe.png")
        for path in ("pipe.png", "/dev/zero", "."):
            parts = [tiled.layer("imagelayer", image=path), tiled.tile_objects({"template": path})]
            self.write("a.json", map_text(image={"file": path}))
            self.write("a.tmx", tiled.as_xml(tiled.level(parts, [{"firstgid": 1, "source": path}])))
            for named, count in ((path, 1), ("a.json", 1), ("a.tmx", 3)):
                self.write("match.json", replay_text(ONE_SAMPLE, map=named))
                said = self.trailback("info", "match.json", timeout=30).stderr
                self.assertEqual(said.count("folder" if path == "." else "regular file"), count, said)
