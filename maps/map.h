/* A map in memory. A zeroed one is empty. It owns everything it points to. */
#pragma once

#include "formats/base/arena.h"
#include "formats/base/array.h"
#include "formats/base/problems.h"
#include "formats/replay/record.h"

/* No floor in particular: only what the map has on every floor. */
#define NO_FLOOR (-1)

typedef struct {
    const char *name; /* may be NULL */
    const PlanePoint *points;
    size_t count;
    bool closed;
    Color color;
    PlaneBox bounds;
} MapShape;

typedef ARRAY(MapShape) MapShapes;

/* An image or tile layers, still encoded. viewer/scene/map_picture.h turns it into pixels. */
typedef struct MapArt MapArt;

typedef struct {
    MapArt *art; /* may be NULL */
    MapShapes areas, walls, lines;
    struct WallIndex *wall_index; /* for maps/sight.h */
} MapLayer;

typedef struct {
    const char *name;
    double min_height, max_height;
    MapLayer layer;
} MapFloor;

typedef struct {
    const char *name, *unit; /* may be NULL */
    Axes axes;
    PlaneBox bounds;        /* as stated, else around all that it holds; empty if that is nothing */
    MapLayer common;        /* on every floor */
    ARRAY(MapFloor) floors; /* lowest first */
    ARRAY(CameraFields) cameras;
    Arena storage;
} Map;

void map_free(Map *map);

/* The floor that covers `height`, or NO_FLOOR. */
int32_t map_floor_at(const Map *map, double height);
/* By name in any case, or NO_FLOOR. */
int32_t map_floor_named(const Map *map, const char *name);
