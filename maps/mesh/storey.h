/* One storey of a mesh: the floor that shows in each cell, and what is drawn from it. */
#pragma once

#include "maps/map.h"
#include "maps/mesh/body.h"

typedef struct {
    const Meshes *meshes;
    const HeightField *field;
    const Body *body;
    const float *heights; /* for each cell; NAN where it has no floor */
} Storey;

/* Both keep their points in `storage`, and are false when memory ran out. */

/* Adds a wall wherever a steep face stands at chest height above the floor beside it. */
bool storey_add_walls(const Storey *storey, MapShapes *walls, Arena *storage);
bool storey_trace_relief(const Storey *storey, Relief *relief, Arena *storage);
