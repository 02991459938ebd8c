/* What must hold of any bytes that are offered as a map. */
#pragma once

#include <string.h>

#include "maps/load/map_kind.h"
#include "maps/load/map_read.h"
#include "maps/sight.h"
#include "tests/fuzz/fuzz.h"
#include "viewer/scene/map_picture.h"

/* No folder can have this name, so relative paths in the input open nothing. */
#define NOWHERE "/dev/null/map"
/* Larger art is legal, and only makes each run slow. */
#define MOST_FUZZED_PIXELS 65536
#define MOST_FUZZED_CELLS 65536

static inline void check_picture(const MapArt *art, Axes axes) {
    if (!art || box_width(art->frame) * box_height(art->frame) > MOST_FUZZED_PIXELS) return;
    Problems problems = {0};
    MapPicture *picture = map_picture_open(art, &problems);
    REQUIRE(picture || problems.counts[SEVERITY_WARNING] > 0);
    uint32_t pixels[19 * 7] = {0};
    const Canvas canvas = {pixels, 19, 7, 19, {0, 0, 19, 7}};
    const Viewport viewport = viewport_fit(canvas_rect(&canvas), art->bounds, axes, 0);
    if (picture) map_picture_draw(picture, &canvas, &viewport, 1);
    map_picture_close(picture);
}

static inline void check_loaded(const Map *map) {
    Outline outline = {0};
    const Cone cone = {box_is_empty(map->bounds) ? (PlanePoint){0, 0} : box_center(map->bounds), 10, 300,
                       100};
    REQUIRE(sight_outline((Obstacles){map, 0, NULL}, cone, &outline));
    for (size_t i = 0; i < outline.count; i++) REQUIRE(plane_distance(outline.items[i], cone.apex) < 100.001);
    ARRAY_FREE(outline);
    check_picture(map->common.art, map->axes);
    for (size_t i = 0; i < map->floors.count; i++) check_picture(map->floors.items[i].layer.art, map->axes);
}

/* Whatever is of another `kind` is left to that kind's target. */
static inline void check_map_bytes(const uint8_t *data, size_t size, MapKind kind) {
    if (map_kind_of_text((const char *)data, size) != kind) return;
    MapFile file = {.name = path_from(NOWHERE), .bytes = malloc(size + 1), .size = size};
    REQUIRE(file.bytes);
    memcpy(file.bytes, data, size);
    Map map;
    Problems problems = {0};
    Loader loader = {.map = &map, .problems = &problems};
    loader.spent[BUDGET_CELLS] = LIMIT_MAP_CELLS - MOST_FUZZED_CELLS;
    loader.spent[BUDGET_PIXELS] = LIMIT_MAP_PIXELS - MOST_FUZZED_PIXELS;
    cJSON *document = NULL;
    const bool loaded = map_read_file(&loader, &file, NULL, &document);
    REQUIRE(loaded == (problems.counts[SEVERITY_ERROR] == 0));
    if (loaded) check_loaded(&map);
    cJSON_Delete(document);
    map_file_free(&file);
    map_free(&map);
}
