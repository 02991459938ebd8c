"""Small Tiled maps that cover every feature, their spellings, and a painter that shares nothing with ours."""

import base64
import copy
import gzip
import json
import math
import random
import struct
import subprocess
import xml.etree.ElementTree as XML
import zlib

import numpy
from PIL import Image

HORIZONTAL, VERTICAL, DIAGONAL = 1 << 31, 1 << 30, 1 << 29
ID_MASK = (1 << 28) - 1
FLAGS = ("ellipse", "capsule", "point")
COMPRESSORS = {
    "": bytes,
    "zlib": zlib.compress,
    "gzip": gzip.compress,
    "zstd": lambda data: subprocess.run(["zstd", "-qc"], input=data, capture_output=True, check=True).stdout,
}


def noise(width, height, seed, alphas=(255,)):
    generator = numpy.random.default_rng(seed)
    pixels = generator.integers(0, 256, (height, width, 4), dtype=numpy.uint8)
    pixels[..., 3] = generator.choice(alphas, (height, width))
    return Image.fromarray(pixels)


def write_images(folder):
    keyed = noise(32, 16, 5).convert("RGB")
    keyed.paste((255, 0, 255), (3, 3, 20, 12))
    images = {"plain.png": noise(32, 16, 1), "glass.png": noise(32, 16, 2, (0, 90, 200, 255, 255)),
              "spaced.png": noise(45, 26, 3), "tall.png": noise(48, 40, 4), "keyed.png": keyed,
              "rock.png": noise(5, 11, 6), "tree.png": noise(14, 9, 7, (0, 255))}
    for name, image in images.items():
        image.save(folder / name)


def sheet(image, **more):
    return {"firstgid": 1, "name": image, "image": image, "tilewidth": 8, "tileheight": 8, **more}


def collection(**more):
    return {"firstgid": 1, "name": "things", "tilewidth": 14, "tileheight": 11,
            "tiles": [{"id": 0, "image": "rock.png"}, {"id": 5, "image": "tree.png"}], **more}


def cells(seed, ids=range(9), count=30, flipped=False):
    generator = random.Random(seed)
    picks = [generator.choice(ids) for _ in range(count)]
    return [pick | generator.randrange(8) << 29 if pick and flipped else pick for pick in picks]


def layer(kind, **more):
    return {"type": kind, "name": kind, "opacity": 1, "visible": True, **more}


def tiles(data, **more):
    return layer("tilelayer", width=6, height=5, data=data, **more)


def chunks(seed, corners, **more):
    parts = [{"x": x, "y": y, "width": 4, "height": 4, "data": cells(seed + x + y, count=16)}
             for x, y in corners]
    return layer("tilelayer", width=6, height=5, chunks=parts, **more)


def tile_objects(*objects, **more):
    return layer("objectgroup", objects=[{"id": index + 1, "visible": True, "rotation": 0, **one}
                                         for index, one in enumerate(objects)], **more)


def level(layers, tilesets=None, **more):
    return {"type": "map", "orientation": "orthogonal", "width": 6, "height": 5, "infinite": False,
            "tilewidth": 8, "tileheight": 8, "tilesets": tilesets or [sheet("plain.png")],
            "layers": layers, **more}


def scenes():
    two_sheets = [sheet("plain.png"), sheet("glass.png", firstgid=9)]
    tall = [sheet("tall.png", tilewidth=12, tileheight=20)]
    ground, glass = tiles(cells(1, range(1, 9))), cells(2, [0, *range(9, 17)])
    rock, tree = {"gid": 1, "width": 5, "height": 11}, {"gid": 6, "width": 14, "height": 9}
    inner = layer("group", opacity=0.7, offsetx=9, layers=[tiles(glass, offsety=-10, tintcolor="#ffff80")])
    made = {
        "plain": level([tiles(cells(1))], backgroundcolor="#336699"),
        "flips": level([tiles(cells(3, flipped=True))]),
        "flips of tall tiles": level([tiles(cells(4, [0, 0, 0, 2, 7], flipped=True))], tall),
        "margin and spacing": level([tiles(cells(5))], [sheet("spaced.png", margin=2, spacing=3)]),
        "tile offset": level([tiles(cells(6))], [sheet("plain.png", tileoffset={"x": 3, "y": -2})]),
        "colour key": level([tiles(cells(7))], [sheet("keyed.png", transparentcolor="#ff00ff")]),
        "collection": level([tiles(cells(8, [0, 0, 1, 6], flipped=True))], [collection()]),
        "animation": level([tiles(cells(9))], [sheet("plain.png", tiles=[
            {"id": 1, "animation": [{"tileid": 6, "duration": 100}, {"tileid": 2, "duration": 100}]}])]),
        "opacity": level([ground, tiles(glass, opacity=0.4)], two_sheets),
        "tint": level([ground, tiles(glass, tintcolor="#ff8040"),
                       tiles(cells(10, [0, 9, 12]), tintcolor="#8020c0ff")], two_sheets),
        "hidden": level([ground, tiles(glass, visible=False, offsetx=5),
                         layer("group", visible=False, layers=[tiles(glass)])], two_sheets),
        "groups": level([ground, layer("group", opacity=0.8, offsetx=-3, offsety=4, tintcolor="#c0ffc0",
                                       layers=[inner])], two_sheets),
        "fractional offset": level([tiles(cells(11), offsetx=2.3, offsety=-1.7)]),
        "infinite": level([chunks(12, [(-20, -4), (0, 0), (4, 0)]), chunks(13, [(2, 17)], visible=False)],
                          infinite=True),
        "infinite and tall": level([chunks(14, [(4, 4), (0, 4), (0, 0), (4, 0)])], tall, infinite=True),
        "image layers": level([layer("imagelayer", image="tall.png", offsetx=7, offsety=-3),
                               tiles(cells(15)),
                               layer("imagelayer", image="keyed.png", transparentcolor="#ff00ff",
                                     opacity=0.6),
                               layer("imagelayer", image="")]),
        "tile objects": level([tile_objects(
            {**rock, "x": 12, "y": 24}, {**tree, "x": 5, "y": 20},
            {**rock, "x": 30, "y": 30, "visible": False},
            {**tree, "gid": 6 | HORIZONTAL, "x": 30, "y": 12},
            {**rock, "gid": 1 | VERTICAL, "x": 2, "y": 38}, offsetx=2)], [collection()]),
        "object opacity": level([tile_objects(
            {**tree, "x": 5, "y": 20}, {**rock, "x": 12, "y": 24, "opacity": 0.5},
            {**tree, "x": 30, "y": 12, "opacity": 0}, {**tree, "x": 25, "y": 35, "opacity": 0.25},
            opacity=0.8)], [collection()]),
        "objects by index": level([tile_objects({**rock, "x": 12, "y": 24}, {**tree, "x": 5, "y": 20},
                                                draworder="index")], [collection()]),
        "object alignment": level([tile_objects({**tree, "x": 25, "y": 20})],
                                  [collection(objectalignment="topright")]),
    }
    for order in ("right-down", "right-up", "left-down", "left-up"):
        made[order] = level([tiles(cells(16))], tall, renderorder=order)
    return made


def all_layers(group):
    for one in group.get("layers", []):
        yield one
        yield from all_layers(one)


def encoded(document, compression):
    document = copy.deepcopy(document)
    for one in all_layers(document):
        if one["type"] != "tilelayer":
            continue
        one.update(encoding="base64", compression=compression)
        for part in one.get("chunks", [one]):
            packed = COMPRESSORS[compression](struct.pack(f"<{len(part['data'])}I", *part["data"]))
            part["data"] = base64.b64encode(packed).decode()
    return document


def element(tag, source, parent=None):
    """The XML spelling of one part of a Tiled JSON document."""
    children = ("type", "data", "image", "transparentcolor", "encoding", "compression", *FLAGS)
    node = XML.Element(tag) if parent is None else XML.SubElement(parent, tag)
    for key, value in source.items():
        if key not in children and not isinstance(value, (list, dict)):
            node.set(key, str(int(value) if isinstance(value, bool) else value))
    if source.get("image"):
        key = {"trans": source["transparentcolor"][1:]} if "transparentcolor" in source else {}
        XML.SubElement(node, "image", source=source["image"], **key)
    if tag == "layer":
        add_cells(node, source)
    for key in ("tileset", "tileoffset", "object", "text"):
        if key in source:
            element(key, source[key], node)
    for key in FLAGS:
        if source.get(key):
            XML.SubElement(node, key)
    for key in ("polygon", "polyline"):
        if key in source:
            XML.SubElement(node, key, points=" ".join(f"{point['x']},{point['y']}" for point in source[key]))
    for key in ("tilesets", "tiles", "objects", "layers", "animation"):
        holder = XML.SubElement(node, key) if key == "animation" and key in source else node
        for item in source.get(key, []):
            name = {"layers": item.get("type"), "animation": "frame"}.get(key, key[:-1])
            element("layer" if name == "tilelayer" else name, item, holder)
    return node


def add_cells(node, source):
    encoding = source.get("encoding", "csv")
    data = XML.SubElement(node, "data", {} if encoding == "elements" else {"encoding": encoding})
    if source.get("compression"):
        data.set("compression", source["compression"])
    for part in source.get("chunks", [source]):
        holder = data if part is source else element("chunk", part, data)
        if encoding == "elements":
            for cell in part["data"]:
                XML.SubElement(holder, "tile", {"gid": str(cell)} if cell else {})
        else:
            holder.text = "\n%s\n" % (",".join(map(str, part["data"])) if encoding == "csv" else part["data"])


def as_xml(document, tag="map"):
    node = element(tag, document)
    XML.indent(node)
    return '<?xml version="1.0" encoding="UTF-8"?>\n' + XML.tostring(node, encoding="unicode")


def as_json(document):
    return json.dumps(document, indent=1, sort_keys=True)


def open_image(folder, source):
    pixels = numpy.array(Image.open(folder / source["image"]).convert("RGBA")) / 255
    if "transparentcolor" in source:
        pixels[(pixels == colour(source["transparentcolor"])).all(axis=2)] = 0
    return pixels


def colour(text):
    alpha, *channels = bytes.fromhex(text[1:].rjust(8, "f"))
    return numpy.array([*channels, alpha]) / 255


def tile_pixels(folder, document, cell):
    tileset = [one for one in document["tilesets"] if one["firstgid"] <= cell & ID_MASK][-1]
    described = {tile["id"]: tile for tile in tileset.get("tiles", [])}
    index = (cell & ID_MASK) - tileset["firstgid"]
    index = described.get(index, {}).get("animation", [{"tileid": index}])[0]["tileid"]
    pixels = open_image(folder, tileset if "image" in tileset else described[index])
    if "image" in tileset:
        width, height, gap = tileset["tilewidth"], tileset["tileheight"], tileset.get("spacing", 0)
        margin = tileset.get("margin", 0)
        x, y = [(x, y) for y in range(margin, pixels.shape[0] - height + 1, height + gap)
                for x in range(margin, pixels.shape[1] - width + 1, width + gap)][index]
        pixels = pixels[y:y + height, x:x + width]
    pixels = pixels.transpose(1, 0, 2) if cell & DIAGONAL else pixels
    return pixels[::-1 if cell & VERTICAL else 1, ::-1 if cell & HORIZONTAL else 1], tileset


def placed_cells(one):
    for part in one.get("chunks", [one] if "data" in one else []):
        for index, cell in enumerate(part["data"]):
            row, column = divmod(index, part["width"])
            if cell:
                yield part.get("x", 0) + column, part.get("y", 0) + row, cell


def sprites(folder, document, one):
    """Each piece of a layer in the order of drawing, as (left, top, pixels)."""
    if one.get("image"):
        yield 0, 0, open_image(folder, one)
    across, down = document.get("renderorder", "right-down").split("-")
    feet = [(x * 8, y * 8 + 8, cell, 1) for x, y, cell in sorted(placed_cells(one), key=lambda at: (
        at[1] if down == "down" else -at[1], at[0] if across == "right" else -at[0]))]
    objects = [thing for thing in one.get("objects", []) if thing["visible"]]
    if one.get("draworder") != "index":
        objects.sort(key=lambda thing: thing["y"])
    feet += [(thing["x"], thing["y"], thing["gid"], thing.get("opacity", 1)) for thing in objects]
    for x, y, cell, opacity in feet:
        pixels, tileset = tile_pixels(folder, document, cell)
        offset = tileset.get("tileoffset", {"x": 0, "y": 0})
        if tileset.get("objectalignment") == "topright":
            x, y = x - pixels.shape[1], y + pixels.shape[0]
        yield x + offset["x"], y + offset["y"] - pixels.shape[0], pixels * [1, 1, 1, opacity]


def leaves(group, x=0, y=0, tint=1, visible=True):
    for one in group["layers"]:
        style = (x + one.get("offsetx", 0), y + one.get("offsety", 0),
                 tint * colour(one.get("tintcolor", "#ffffff")) * [1, 1, 1, one["opacity"]],
                 visible and one["visible"])
        yield from leaves(one, *style) if one["type"] == "group" else [(one, *style)]


def paint(folder, document):
    """What Tiled would export for one of `scenes()`, on black."""
    layers = list(leaves(document))
    low, high = numpy.array([0, 0]), numpy.array([48, 40])
    if document["infinite"]:
        blocks = numpy.array([at[:2] for one, *_ in layers for at in placed_cells(one)]) // 16
        low, high = blocks.min(axis=0) * 128, (blocks.max(axis=0) + 1) * 128
    offsets = numpy.array([(0, 0)] + [(x, y) for _, x, y, *_ in layers])
    low, high = low + numpy.floor(offsets.min(axis=0)), high + numpy.ceil(offsets.max(axis=0))
    spare = 64
    picture = numpy.zeros((int(high[1] - low[1]) + 2 * spare, int(high[0] - low[0]) + 2 * spare, 3))
    for one, x, y, tint, visible in layers:
        for left, top, pixels in sprites(folder, document, one) if visible else []:
            left, top = (math.floor(value + spare + 0.5) for value in (left + x - low[0], top + y - low[1]))
            colours, alpha = pixels[..., :3], pixels[..., 3:]
            if (tint[:3] != 1).any():
                colours = (colours * alpha + 1 - alpha) * tint[:3]
            under = picture[top:top + pixels.shape[0], left:left + pixels.shape[1]]
            under += (colours - under) * alpha * tint[3]
    return numpy.rint(picture[spare:-spare, spare:-spare] * 255).astype(int)
