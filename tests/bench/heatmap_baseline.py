"""The heatmap that a designer would script, with json and numpy.histogram2d. Prints its total seconds."""

import json
import sys
from pathlib import Path

import numpy


def main() -> None:
    heat = numpy.zeros((120, 72))
    for path in sorted(Path(sys.argv[1]).glob("*.json")):
        replay = json.loads(path.read_bytes())
        rows = [row for record in replay["log"] if record["type"] == "sample" for row in record["at"]]
        x, y = [row[1] for row in rows], [row[2] for row in rows]
        heat += numpy.histogram2d(x, y, bins=heat.shape, range=((0, 60), (0, 36)))[0] * replay["interval"]
    print(heat.sum())


if __name__ == "__main__":
    main()
