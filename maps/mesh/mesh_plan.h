/* A floor plan from a mesh: its floors shaded by height, its walls, and its storeys if it has several. */
#pragma once

#include "maps/map.h"
#include "maps/mesh/body.h"

/* Adds to the map's common layer; or, if people walked on several storeys and the map has no floors of its
 * own, gives it a floor for each. Leaves the walls unindexed. `*standing_count` is how many of the footsteps
 * were on the mesh. False when memory ran out. */
bool mesh_plan_add(Map *map, const Meshes *meshes, const Footsteps *footsteps, size_t *standing_count);
