/* Telling the kinds of map from each other, and from replays and tables, by what a file holds. */
#pragma once

#include "formats/json/source.h"

#define MAP_FORMAT_NAME "trailback-map"

typedef enum {
    MAP_KIND_NONE,
    MAP_KIND_OTHER_JSON, /* an object that is no map, or is broken before it says so */
    MAP_KIND_NATIVE,
    MAP_KIND_IMAGE,
    MAP_KIND_TILED_JSON,
    MAP_KIND_TILED_XML,
    MAP_KIND_OVERVIEW,
    MAP_KIND_OBJ
} MapKind;

/* Reads as little of the source as settles it. */
MapKind map_kind_of_source(Source *source);
MapKind map_kind_of_text(const char *text, size_t length);
