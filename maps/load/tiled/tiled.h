/* Orthogonal maps from the Tiled editor, in its JSON or XML spelling. */
#pragma once

#include "maps/load/loader.h"

/* In all of these `file` is text, and may be changed. */

bool tiled_recognize(const MapFile *file);
/* Sets `art`, and adds the areas, walls and lines to `shapes` unless that is NULL. */
bool tiled_read(Loader *loader, MapFile *file, MapLayer *shapes, MapArt **art);

/* The map in Tiled's JSON spelling, with its tilesets and templates written in, and every `image` a path that
 * opens from the working folder or a `data:` URI. A tileset from another file keeps that as its `source`.
 * A layer's `data` may be its cells as comma-separated text. NULL on failure. */
cJSON *tiled_document_read(Loader *loader, MapFile *file);
