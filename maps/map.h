/* A map in memory. A zeroed one is empty. It owns everything it points to. */
#ifndef MAPS_MAP_H
#define MAPS_MAP_H

#include "formats/base/arena.h"
#include "formats/base/array.h"
#include "formats/json/source.h"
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

/* On failure these leave the map empty and report an error. */

/* A built-in's name, or a map, Tiled, overview or image file. A path is relative to the file `named_in`, or
 * to the working folder if that is NULL. `image_bounds` places a bare image; without it a pixel is a unit. */
bool map_load(Map *map, const char *name_or_path, const char *named_in, const PlaneBox *image_bounds,
              Problems *problems);
/* A map object from the header of the replay `named_in`. */
bool map_load_text(Map *map, const char *json, const char *named_in, Problems *problems);
void map_free(Map *map);
/* Whether `path` is the file of a map or one that it names, even if the map is too broken to load. Give one
 * of `name_or_path` and `json`, as for the two above. */
bool map_uses_file(const char *name_or_path, const char *json, const char *named_in, const char *path);

/* Whether map_load would take this file, rather than the replay loader. Leaves the source at the top. */
bool map_recognize(Source *source);
/* The floor that covers `height`, or NO_FLOOR. */
int32_t map_floor_at(const Map *map, double height);
/* By name in any case, or NO_FLOOR. */
int32_t map_floor_named(const Map *map, const char *name);

#endif
