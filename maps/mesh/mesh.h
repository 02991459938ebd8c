/* A triangle mesh that grows. A zeroed one is empty. */
#pragma once

#include "formats/base/array.h"
#include "formats/replay/record.h"

typedef struct {
    ARRAY(WorldPoint) vertices;
    ARRAY(uint32_t) indices; /* three for each triangle */
} Mesh;

/* Adds a flat polygon, convex or not, as `count` - 2 triangles. Leaves `corners` in disorder. Searching a
 * concave one uses up `*effort`; at 0, what is left of it is taken to be convex. False when memory ran out.
 */
bool mesh_add_polygon(Mesh *mesh, uint32_t *corners, size_t count, uint64_t *effort);
void mesh_free(Mesh *mesh);

static inline LevelMesh mesh_borrow(const Mesh *mesh) {
    return (LevelMesh){mesh->vertices.items, mesh->vertices.count, mesh->indices.items,
                       mesh->indices.count / 3};
}
