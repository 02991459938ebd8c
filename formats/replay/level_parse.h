/* The members of a `level` record, from parsed JSON. */
#pragma once

#include "formats/base/array.h"
#include "formats/replay/fields.h"

typedef struct {
    ARRAY(LevelPath) paths;
    ARRAY(Coordinates) points;
} PathRoom;

/* Points each path at its points, once those have stopped moving. */
LevelPaths path_room_settle(PathRoom *room);

/* The lists that a level points into, reused from one to the next. A zeroed one is empty. */
typedef struct {
    PathRoom walls, areas;
    ARRAY(WorldPoint) vertices;
    ARRAY(uint32_t) triangles;
} LevelRoom;

/* Each reads a member of `fields->object`, if it is there, and judges it. */
void level_parse_paths(Fields *fields, const char *key, size_t fewest_points, PathRoom *room,
                       LevelPaths *paths);
void level_parse_mesh(Fields *fields, LevelRoom *room, LevelMesh *mesh);
void level_room_free(LevelRoom *room);
