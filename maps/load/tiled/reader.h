/* What the parts of the Tiled reader share. A call that returns false has reported why. */
#pragma once

#include "formats/base/lookup.h"
#include "maps/load/loader.h"

typedef struct {
    Loader *loader;
    const char *file; /* the one that the values being read came from */
    MapLayer *shapes; /* NULL when only the art is wanted */
    bool failed;

    MapArt art; /* its lists are those below, until they move to the map's storage */
    ARRAY(ArtImage) images;
    ARRAY(TileRun) runs;
    ARRAY(ArtLayer) layers;
    Names image_keys;
    ARRAY(uint32_t) image_of_key; /* NO_INDEX for one that is absent */
    Lookup first_frames;          /* from an animated tile's id */
    bool lacks_tiles;             /* it has been said that some will not be drawn */

    bool leftward, upward; /* the order in which cells are drawn */
    PlaneBox painted;      /* in cells, around the blocks that hold any */
    PlaneBox offsets;      /* around zero and every layer's offset */
} TiledReader;

/* What a layer takes from the groups around it. */
typedef struct {
    PlanePoint offset;
    double opacity;
    double tint[4]; /* alpha, red, green and blue, from 0 to 1 */
    bool visible, holds_walls;
} LayerStyle;

PRINTF_LIKE(3, 4) bool tiled_fail(TiledReader *reader, const cJSON *place, const char *format, ...);
/* For a failure that another has reported. Returns false. */
bool tiled_stop(TiledReader *reader);
/* A wrong value fails the reader, and gives `fallback` so that the caller need only check at its end. */
double tiled_number(TiledReader *reader, const cJSON *object, const char *key, double fallback);
int64_t tiled_integer(TiledReader *reader, const cJSON *object, const char *key, int64_t fallback,
                      int64_t least, int64_t most);
/* A layer's or an object's own, from 0 to 1. */
double tiled_opacity(TiledReader *reader, const cJSON *object);
/* Reads `#rrggbb` or `#aarrggbb`, with or without the `#`. */
Color tiled_color(TiledReader *reader, const cJSON *object, const char *key, Color fallback);
/* The index of the object's `image`, or NO_INDEX if it has none, that is absent, or the reader has failed. */
uint32_t tiled_image(TiledReader *reader, const cJSON *object);
/* The cell as it is drawn: an animation shows its first frame, and an unknown tile becomes 0. */
uint32_t tiled_drawn_cell(TiledReader *reader, uint32_t cell, const cJSON *place);
/* Adds a layer with copies of its cells and stamps, unless it would show nothing. */
bool tiled_add_layer(TiledReader *reader, ArtLayer layer, const LayerStyle *style);

bool tiled_read_tilesets(TiledReader *reader, const cJSON *map);
bool tiled_read_tile_layer(TiledReader *reader, const cJSON *layer, const LayerStyle *style);
bool tiled_read_object_layer(TiledReader *reader, const cJSON *layer, const LayerStyle *style);
