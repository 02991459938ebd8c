#include "maps/load/tiled/reader.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

bool tiled_fail(TiledReader *reader, const cJSON *place, const char *format, ...) {
    if (reader->failed) return false;
    char cause[PROBLEM_BYTES];
    va_list values;
    va_start(values, format);
    vsnprintf(cause, sizeof cause, format, values);
    va_end(values);
    problems_fail(reader->loader->problems, reader->file, json_line(place), "%s", cause);
    return tiled_stop(reader);
}

bool tiled_stop(TiledReader *reader) {
    reader->failed = true;
    return false;
}

double tiled_number(TiledReader *reader, const cJSON *object, const char *key, double fallback) {
    const cJSON *member = json_member(object, key);
    double number = 0;
    if (!json_is_given(member)) return fallback;
    if (json_to_number(member, &number) && fabs(number) <= LIMIT_COORDINATE) return number;
    tiled_fail(reader, member, "`%s` must be a number within the limit of 1e9 either side of 0", key);
    return fallback;
}

int64_t tiled_integer(TiledReader *reader, const cJSON *object, const char *key, int64_t fallback,
                      int64_t least, int64_t most) {
    const cJSON *member = json_member(object, key);
    int64_t integer = fallback;
    if (json_is_given(member) ? json_to_integer(member, least, most, &integer) : fallback >= least)
        return integer;
    tiled_fail(reader, member ? member : object, "`%s` must be a whole number from %lld to the limit of %lld",
               key, (long long)least, (long long)most);
    return least;
}

double tiled_opacity(TiledReader *reader, const cJSON *object) {
    return clamp(tiled_number(reader, object, "opacity", 1), 0, 1);
}

Color tiled_color(TiledReader *reader, const cJSON *object, const char *key, Color fallback) {
    const char *text = json_member_text(object, key);
    if (!text || !*text) return fallback;
    text += *text == '#';
    const size_t length = strspn(text, "0123456789abcdefABCDEF");
    if (text[length] || (length != 6 && length != 8)) {
        tiled_fail(reader, json_member(object, key), "`%s` must be #rrggbb or #aarrggbb", key);
        return fallback;
    }
    const uint32_t value = (uint32_t)strtoul(text, NULL, 16);
    return length == 6 ? COLOR_OPAQUE(value) : value;
}

static uint32_t read_image(TiledReader *reader, const cJSON *object, Color transparent) {
    ArtImage image;
    const Place place = {reader->file, json_line(object)};
    const PartOutcome outcome =
        loader_read_image(reader->loader, json_member_text(object, "image"), place, &image);
    if (outcome == PART_FAILED) tiled_stop(reader);
    if (outcome != PART_READ) return NO_INDEX;
    image.transparent = transparent;
    if (ARRAY_PUSH(reader->images, image)) return (uint32_t)reader->images.count - 1;
    tiled_fail(reader, NULL, "out of memory");
    return NO_INDEX;
}

uint32_t tiled_image(TiledReader *reader, const cJSON *object) {
    const char *reference = json_member_text(object, "image");
    const Color transparent = tiled_color(reader, object, "transparentcolor", COLOR_NONE);
    if (reader->failed || !reference || !*reference) return NO_INDEX;
    if (reference_is_inline(reference)) return read_image(reader, object, transparent);
    char key[LIMIT_PATH_BYTES + 8];
    text_format(key, sizeof key, "%08x%s", (unsigned)transparent, reference);
    const uint32_t index = names_add(&reader->image_keys, key);
    if (index < reader->image_of_key.count) return reader->image_of_key.items[index];
    if (index != NO_INDEX && ARRAY_PUSH(reader->image_of_key, read_image(reader, object, transparent))) {
        return ARRAY_LAST(reader->image_of_key);
    }
    tiled_fail(reader, NULL, "out of memory");
    return NO_INDEX;
}

uint32_t tiled_drawn_cell(TiledReader *reader, uint32_t cell, const cJSON *place) {
    const uint32_t id = cell & CELL_ID_MASK, frame = lookup_get(&reader->first_frames, id);
    if (frame != NO_INDEX) cell = (cell & ~CELL_ID_MASK) | frame;
    if (map_art_run(&reader->art, cell)) return cell;
    if (id != 0 && !reader->lacks_tiles) {
        problems_warn(reader->loader->problems, reader->file, json_line(place),
                      "tile %u is in none of the map's tilesets; such tiles are not drawn", (unsigned)id);
        reader->lacks_tiles = true;
    }
    return 0;
}

bool tiled_add_layer(TiledReader *reader, ArtLayer layer, const LayerStyle *style) {
    Arena *storage = &reader->loader->map->storage;
    if (reader->failed) return false;
    if (layer.cell_count + layer.stamp_count == 0) return true;
    layer.cells = arena_copy(storage, layer.cells, layer.cell_count * sizeof *layer.cells);
    layer.stamps = arena_copy(storage, layer.stamps, layer.stamp_count * sizeof *layer.stamps);
    layer.offset = style->offset;
    layer.opacity = style->opacity;
    for (size_t i = 0; i < COUNT_OF(style->tint); i++)
        layer.tint = layer.tint << 8 | (uint32_t)(style->tint[i] * 255 + 0.5);
    return (layer.cells && layer.stamps && ARRAY_PUSH(reader->layers, layer)) ||
           tiled_fail(reader, NULL, "out of memory");
}
