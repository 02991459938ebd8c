/* The building: the same walls, rooms and cameras as Trailback's built-in map `museum`. */
#ifndef HEIST_MUSEUM_H
#define HEIST_MUSEUM_H

#include <stdbool.h>

#include "../common/vec.h"

enum { MUSEUM_WIDTH = 60, MUSEUM_DEPTH = 36, WALL_COUNT = 46, ROOM_COUNT = 7, CAMERA_COUNT = 5 };
#define MUSEUM_EXIT ((Vec){10, 1})

typedef struct {
    Vec from, to;
} Wall;

typedef struct {
    const char *name;
    Vec low, high;
} Room;

typedef struct {
    Vec place;
    double heading_deg, fov_deg, range;
} Cone;

typedef struct {
    const char *id, *name;
    Cone cone;
} Camera;

extern const Wall WALLS[WALL_COUNT];
extern const Room ROOMS[ROOM_COUNT];
extern const Camera CAMERAS[CAMERA_COUNT];

/* Whether no wall stands between the points. */
bool museum_is_clear(Vec from, Vec to);
bool museum_in_view(const Cone *cone, Vec point);
/* `point`, moved to be indoors and at least `radius` from every wall. */
Vec museum_keep_off_walls(Vec point, double radius);

#endif
