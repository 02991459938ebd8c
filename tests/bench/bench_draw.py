"""Whole frames beside Cairo, and beside each other."""

import json

import numpy
from PIL import Image

from tests.bench.harness import Bench, Result


def write_image_map(bench: Bench) -> str:
    blotches = numpy.random.default_rng(1).integers(0, 256, (256, 256, 3), dtype=numpy.uint8)
    Image.fromarray(blotches).resize((4096, 4096)).save(bench.folder / "art.png", compress_level=1)
    image = {"file": "art.png", "bounds": [0, -12, 60, 48]}
    path = bench.folder / "art.json"
    path.write_text(json.dumps({"format": "trailback-map", "version": 1, "image": image}))
    return str(path)


def run(bench: Bench) -> list[Result]:
    output = bench.run(bench.build / "bench" / "draw_frames", write_image_map(bench)).output
    ms = {name: float(value) for name, value in (line.split() for line in output.splitlines())}
    cairo, usual = "Cairo, trails alone", "the 100-player frame"
    rows = [
        ("A frame, 100 players", "hundred", cairo, "hundred_cairo", 5),
        ("The same on one thread", "hundred_one_thread", cairo, "hundred_cairo", None),
        ("100 players with health, icons and marks", "combat", cairo, "combat_cairo", 15),
        ("A frame, 1,000 players", "thousand", cairo, "thousand_cairo", 10),
        ("The same on one thread", "thousand_one_thread", cairo, "thousand_cairo", None),
        ("A frame at a random time", "random", "a frame in sequence", "longer", 1 / 1.2),
        ("A frame of a match ten times as long", "longer", usual, "hundred", 1 / 1.2),
        ("Whole-match trails, 10 players x 60 min", "whole", usual, "hundred", 1 / 3),
        ("Trails so far, 54 min into it", "so_far", usual, "hundred", 1 / 3),
        ("Whole-match trails while panning", "whole_panning", usual, "hundred", 1 / 3),
        ("The same while following", "whole_following", usual, "hundred", 1 / 3),
        ("The same while zooming", "whole_zooming", usual, "hundred", 1 / 3),
        ("A frame with 500 alive, of 500,000 ever spawned", "more_shots", "of 50,000", "shots", 1 / 1.2),
        ("Panning a 4096-pixel image, 100 players", "panning", usual, "hundred", 1 / 3),
    ]
    return [Result(work, ms[ours], name, ms[baseline], "ms", target)
            for work, ours, name, baseline, target in rows]
