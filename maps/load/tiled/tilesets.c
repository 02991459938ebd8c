#include "formats/base/number.h"
#include "maps/load/tiled/reader.h"

/* Tiled's default for an orthogonal map comes first. */
static const struct {
    const char *name;
    PlanePoint anchor;
} ALIGNMENTS[] = {{"bottomleft", {0, 1}}, {"bottom", {0.5, 1}},   {"bottomright", {1, 1}},
                  {"left", {0, 0.5}},     {"center", {0.5, 0.5}}, {"right", {1, 0.5}},
                  {"topleft", {0, 0}},    {"top", {0.5, 0}},      {"topright", {1, 0}}};

static PlanePoint anchor_named(const char *name) {
    for (size_t i = 0; i < COUNT_OF(ALIGNMENTS); i++) {
        if (text_equal(name, ALIGNMENTS[i].name)) return ALIGNMENTS[i].anchor;
    }
    return ALIGNMENTS[0].anchor;
}

static int32_t pixels(TiledReader *reader, const cJSON *object, const char *key, int64_t fallback,
                      int64_t least) {
    return (int32_t)tiled_integer(reader, object, key, fallback, least, LIMIT_IMAGE_SIDE);
}

static void add_run(TiledReader *reader, TileRun run) {
    if (!reader->failed && run.count > 0 && !ARRAY_PUSH(reader->runs, run))
        tiled_fail(reader, NULL, "out of memory");
}

/* The image as it is now decides how many tiles there are, as it does in Tiled. */
static void cut_sheet(TiledReader *reader, const cJSON *tileset, TileRun run) {
    const int32_t margin = pixels(reader, tileset, "margin", 0, 0);
    run.spacing = pixels(reader, tileset, "spacing", 0, 0);
    run.first = (ArtPiece){tiled_image(reader, tileset), margin, margin, 0, 0};
    run.first.width = pixels(reader, tileset, "tilewidth", 0, 1);
    run.first.height = pixels(reader, tileset, "tileheight", 0, 1);
    reader->lacks_tiles |= run.first.image == NO_INDEX;
    if (run.first.image == NO_INDEX) return;
    const ImageHeader *image = &reader->images.items[run.first.image].header;
    const int64_t columns = (image->width - margin + run.spacing) / (run.first.width + run.spacing);
    const int64_t rows = (image->height - margin + run.spacing) / (run.first.height + run.spacing);
    if (columns <= 0 || rows <= 0) return;
    run.columns = (uint32_t)columns;
    run.count = (uint32_t)(columns * rows);
    add_run(reader, run);
}

static void add_lone_tile(TiledReader *reader, const cJSON *tile, TileRun run) {
    const uint32_t index = tiled_image(reader, tile);
    reader->lacks_tiles |= index == NO_INDEX && json_member(tile, "image");
    if (index == NO_INDEX) return;
    const ImageHeader *image = &reader->images.items[index].header;
    const int32_t left = pixels(reader, tile, "x", 0, 0), top = pixels(reader, tile, "y", 0, 0);
    const double width =
        lesser(pixels(reader, tile, "width", image->width, 0), (double)(image->width - left));
    const double height =
        lesser(pixels(reader, tile, "height", image->height, 0), (double)(image->height - top));
    run.first = (ArtPiece){index, left, top, (int32_t)width, (int32_t)height};
    run.columns = 1;
    run.count = width > 0 && height > 0;
    add_run(reader, run);
}

/* Before Tiled 1.2, `tiles` was an object with the ids as its keys. */
static uint32_t tile_number(TiledReader *reader, const cJSON *tile) {
    double key = 0;
    if (tile->string) number_parse(tile->string, &key);
    return (uint32_t)tiled_integer(reader, tile, "id", (int64_t)clamp(key, 0, CELL_ID_MASK), 0, CELL_ID_MASK);
}

static void note_animation(TiledReader *reader, const cJSON *tile, uint32_t id, uint32_t first_id) {
    const cJSON *frames = json_member_array(tile, "animation");
    if (!frames || !frames->child) return;
    const uint32_t shown =
        first_id + (uint32_t)tiled_integer(reader, frames->child, "tileid", 0, 0, CELL_ID_MASK);
    if (!lookup_set(&reader->first_frames, id, shown & CELL_ID_MASK))
        tiled_fail(reader, NULL, "out of memory");
}

static void read_tileset(TiledReader *reader, const cJSON *tileset) {
    const cJSON *offset = json_member_object(tileset, "tileoffset"), *tiles = json_member(tileset, "tiles");
    const char *sheet = json_member_text(tileset, "image");
    const bool has_sheet = sheet && *sheet;
    const TileRun run = {
        .first_id = (uint32_t)tiled_integer(reader, tileset, "firstgid", 1, 1, CELL_ID_MASK),
        .offset = {tiled_number(reader, offset, "x", 0), tiled_number(reader, offset, "y", 0)},
        .anchor = anchor_named(json_member_text(tileset, "objectalignment")),
        .fills_cell = text_equal(json_member_text(tileset, "tilerendersize"), "grid"),
        .keeps_aspect = text_equal(json_member_text(tileset, "fillmode"), "preserve-aspect-fit"),
    };
    reader->lacks_tiles |= !json_member(tileset, "tilewidth");
    if (has_sheet) cut_sheet(reader, tileset, run);
    const cJSON *tile = NULL;
    cJSON_ArrayForEach (tile, tiles) {
        TileRun lone = run;
        lone.first_id += tile_number(reader, tile);
        if (!has_sheet) add_lone_tile(reader, tile, lone);
        note_animation(reader, tile, lone.first_id, run.first_id);
    }
}

static int by_first_id(const void *p, const void *q) {
    return COMPARE(((const TileRun *)p)->first_id, ((const TileRun *)q)->first_id);
}

bool tiled_read_tilesets(TiledReader *reader, const cJSON *map) {
    const char *map_file = reader->file;
    const cJSON *tileset = NULL, *tilesets = json_member_array(map, "tilesets");
    cJSON_ArrayForEach (tileset, tilesets) {
        const char *source = json_member_text(tileset, "source");
        reader->file = source ? source : map_file;
        read_tileset(reader, tileset);
    }
    reader->file = map_file;
    ARRAY_SORT(reader->runs, by_first_id);
    reader->art.runs = reader->runs.items;
    reader->art.run_count = reader->runs.count;
    return !reader->failed;
}
