#include "maps/mesh/mesh.h"

#include <assert.h>
#include <string.h>

typedef struct {
    const WorldPoint *vertices;
    uint32_t *corners;
    size_t count;
    WorldPoint normal;
} Polygon;

static WorldPoint cross_at(WorldPoint from, WorldPoint p, WorldPoint q) {
    const WorldPoint u = {p.x - from.x, p.y - from.y, p.z - from.z},
                     v = {q.x - from.x, q.y - from.y, q.z - from.z};
    return (WorldPoint){u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x};
}

static WorldPoint corner_at(const Polygon *polygon, size_t i) {
    return polygon->vertices[polygon->corners[i % polygon->count]];
}

/* Above 0 if these three go round the same way as the polygon. */
static double turn(const Polygon *polygon, WorldPoint p, WorldPoint q, WorldPoint r) {
    const WorldPoint cross = cross_at(p, q, r), normal = polygon->normal;
    return cross.x * normal.x + cross.y * normal.y + cross.z * normal.z;
}

static double turn_after(const Polygon *polygon, size_t i) {
    return turn(polygon, corner_at(polygon, i), corner_at(polygon, i + 1), corner_at(polygon, i + 2));
}

static bool is_same(WorldPoint p, WorldPoint q) {
    return p.x == q.x && p.y == q.y && p.z == q.z;
}

/* Whether the corner after `i` can be cut off, with no other corner in the triangle that goes with it. */
static bool is_ear(const Polygon *polygon, size_t i) {
    const WorldPoint p = corner_at(polygon, i), q = corner_at(polygon, i + 1), r = corner_at(polygon, i + 2);
    const double own_turn = turn(polygon, p, q, r);
    for (size_t k = 3; own_turn > 0 && k < polygon->count; k++) {
        const WorldPoint other = corner_at(polygon, i + k);
        if (is_same(other, p) || is_same(other, q) || is_same(other, r)) continue;
        if (turn(polygon, p, q, other) >= 0 && turn(polygon, q, r, other) >= 0 &&
            turn(polygon, r, p, other) >= 0)
            return false;
    }
    return own_turn >= 0;
}

static void add_triangle(Mesh *mesh, const Polygon *polygon, size_t first, size_t second) {
    mesh->indices.items[mesh->indices.count++] = polygon->corners[first];
    mesh->indices.items[mesh->indices.count++] = polygon->corners[second % polygon->count];
    mesh->indices.items[mesh->indices.count++] = polygon->corners[(second + 1) % polygon->count];
}

static bool is_concave(Polygon *polygon) {
    for (size_t i = 1; i + 1 < polygon->count; i++) {
        const WorldPoint part =
            cross_at(corner_at(polygon, 0), corner_at(polygon, i), corner_at(polygon, i + 1));
        polygon->normal =
            (WorldPoint){polygon->normal.x + part.x, polygon->normal.y + part.y, polygon->normal.z + part.z};
    }
    for (size_t i = 0; i < polygon->count; i++) {
        if (turn_after(polygon, i) < 0) return true;
    }
    return false;
}

static void cut_ears(Mesh *mesh, Polygon *polygon, uint64_t *effort) {
    /* One that crosses itself may have no ear left. */
    for (size_t i = 0, misses = 0; polygon->count > 3 && misses<polygon->count && * effort> 0;) {
        *effort -= *effort < polygon->count ? *effort : polygon->count;
        if (is_ear(polygon, i)) {
            const size_t tip = (i + 1) % polygon->count;
            add_triangle(mesh, polygon, i, tip);
            polygon->count--;
            memmove(&polygon->corners[tip], &polygon->corners[tip + 1],
                    (polygon->count - tip) * sizeof(uint32_t));
            misses = 0;
        } else {
            misses++;
        }
        i = (i + 1) % polygon->count;
    }
}

bool mesh_add_polygon(Mesh *mesh, uint32_t *corners, size_t count, uint64_t *effort) {
    assert(count >= 3);
    if (!ARRAY_RESERVE(mesh->indices, mesh->indices.count + 3 * (count - 2))) return false;
    Polygon polygon = {mesh->vertices.items, .count = count};
    polygon.corners = corners;
    if (count > 3 && is_concave(&polygon)) cut_ears(mesh, &polygon, effort);
    for (size_t i = 1; i + 1 < polygon.count; i++) add_triangle(mesh, &polygon, 0, i);
    return true;
}

void mesh_free(Mesh *mesh) {
    ARRAY_FREE(mesh->vertices);
    ARRAY_FREE(mesh->indices);
}
