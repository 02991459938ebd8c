/* A map in memory. A zeroed one is empty. It owns everything it points to. */
#pragma once

#include "formats/base/arena.h"
#include "formats/base/array.h"
#include "formats/base/problems.h"
#include "formats/replay/record.h"
#include "maps/box_index.h"
#include "maps/mesh/mesh.h"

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

#define RELIEF_SHADES 12

/* A mesh's floor, as outlines of loose edges: each a start and an end. The first outline goes round all of
 * it, and each later one round what is at least a shade higher, so painted in order they leave no seams. */
typedef struct {
    const PlanePoint *ends;
    size_t firsts[RELIEF_SHADES + 1]; /* in `ends`, of each shade's; the last is their count */
} Relief;

typedef struct {
    MapArt *art; /* may be NULL */
    MapShapes areas, walls, lines;
    Relief relief;
    size_t mesh_wall_count;       /* the last this many walls were found in a mesh */
    struct WallIndex *wall_index; /* for maps/sight.h */
    BoxIndex area_index;          /* of the areas' bounds */
} MapLayer;

typedef struct {
    const char *name;
    double min_height, max_height;
    MapLayer layer;
} MapFloor;

/* A designer's own area, laid over a map. */
typedef struct {
    MapShape shape;    /* it has a name */
    const char *floor; /* the name of the floor that it is on; NULL, or one that the map lacks, for all */
} Zone;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(Zone) list;
    Arena storage;
} Zones;

/* What maps/map_level.h has laid over a map. */
typedef struct {
    bool is_laid;
    size_t own_areas, own_walls, own_floors; /* what the map had before */
    PlaneBox own_bounds;
    PlaneBox floor_bounds; /* around the floor of its meshes */
    uint64_t mesh_hash;    /* 0 if there are none */
    Arena storage;
} MapLevel;

typedef struct {
    const char *name, *unit; /* may be NULL */
    Axes axes;
    PlaneBox bounds;        /* as stated, else around all that it holds; empty if that is nothing */
    MapLayer common;        /* on every floor */
    ARRAY(MapFloor) floors; /* lowest first */
    ARRAY(CameraFields) cameras;
    Mesh mesh; /* as it was read: it becomes a plan only once a match says which way is up */
    MapLevel level;
    Zones zones; /* no part of its art, its bounds or its identity */
    Arena storage;
} Map;

void map_free(Map *map);
/* Call once its walls and areas are all there. False when memory ran out. */
bool map_layer_index(MapLayer *layer, Arena *storage);

/* The floor that covers `height`, or NO_FLOOR. */
int32_t map_floor_at(const Map *map, double height);
/* By name in any case, or NO_FLOOR. */
int32_t map_floor_named(const Map *map, const char *name);

/* Both work out its bounds and copy all that it borrows. False when memory ran out. */
bool zone_keep(Zone *zone, Arena *storage);
bool zones_add(Zones *zones, Zone zone);
void zones_free(Zones *zones);
/* NO_FLOOR if it is on all. */
int32_t zone_floor(const Zone *zone, const Map *map);
