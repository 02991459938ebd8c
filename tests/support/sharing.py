"""Shared pages: what one holds, and a match that needs every kind of file beside it."""

import base64
import gzip
import json
import re
from pathlib import Path
from typing import Any

from PIL import Image

from tests.support import tiled_maps
from tests.support.program import replay_text

NASTY = '</script><script>document.title="owned"</script><!-- <img src=x onerror=alert(1)> & \\u003c'
ICON_COLOR = (255, 0, 200)
SCORE_TABLE = "document.querySelector('[aria-label=Result] table')?.textContent"


def unpack(page: Path) -> tuple[Any, dict[str, bytes]]:
    """Its manifest, and its files by name."""
    text = page.read_text()
    manifest = json.loads(
        re.findall(r'<script type="application/json" id="manifest">(.*?)</script>', text)[0]
    )
    bodies = re.findall(r'<script type="application/octet-stream" class="file">(.*?)</script>', text)
    return manifest, {
        file["name"]: gzip.decompress(base64.b64decode(body))
        for file, body in zip(manifest["files"], bodies, strict=True)
    }


def write_tiled_match(folder: Path, name: str = "match.json", absolute: bool = False, **header: Any) -> Path:
    """In folder/replays, with its map, tiles and icon in folder/art."""
    art = folder / "art"
    art.mkdir(parents=True, exist_ok=True)
    tiled_maps.write_images(art)
    (art / "level.tmx").write_text(
        tiled_maps.as_xml(tiled_maps.encoded(tiled_maps.scenes()["opacity"], "zstd"))
    )
    Image.new("RGB", (32, 32), ICON_COLOR).save(art / "face.png")
    way = str(art) if absolute else "../art"
    records = [
        {"t": 0, "type": "spawn", "id": 1, "name": "Walker", "icon": f"{way}/face.png", "pos": [4, 4]},
        *({"t": t, "type": "sample", "at": [[1, 4 + 3 * t, 4 + 3 * t]]} for t in range(1, 11)),
    ]
    path = folder / "replays" / name
    path.parent.mkdir(exist_ok=True)
    path.write_text(replay_text(records, map=f"{way}/level.tmx", id=name, **header))
    return path


def write_long_match(folder: Path) -> tuple[Path, str]:
    """A replay of 10 MB, and how far each player walks in it, as a scoreboard spells that."""
    samples = [
        {"t": step / 10, "type": "sample", "at": [[who, abs(step % 200 - 100) / 2, who] for who in (1, 2, 3)]}
        for step in range(120001)
    ]
    path = folder / "long.json"
    path.write_text(replay_text(samples))
    return path, "60,000"
