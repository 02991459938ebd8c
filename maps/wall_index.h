/* A layer's walls as straight pieces in a tree of boxes, so that a ray meets only the few near its way. */
#pragma once

#include "maps/map.h"

typedef struct WallIndex WallIndex;

typedef struct {
    PlanePoint from, to;
} WallPiece;

/* The points `origin` + share * `way`. */
typedef struct {
    PlanePoint origin, way;
} Ray;

typedef struct {
    const WallPiece *piece; /* NULL while nothing has been hit */
    double share;
} RayHit;

/* Lives in `arena`. NULL when memory ran out. The other calls take NULL as an index of nothing. */
WallIndex *wall_index_build(const MapShapes *walls, Arena *arena);
/* Replaces `hit` if the ray meets a piece before `hit->share`. A wall through the origin is not met. */
void wall_index_cast(const WallIndex *index, Ray ray, RayHit *hit);
/* The same for one piece. */
void wall_piece_cast(const WallPiece *piece, const Ray *ray, RayHit *hit);
/* Visits at least every piece that touches `box`. False as soon as `visit` is. */
bool wall_index_visit(const WallIndex *index, PlaneBox box,
                      bool (*visit)(void *context, const WallPiece *piece), void *context);

static inline PlanePoint plane_minus(PlanePoint p, PlanePoint q) {
    return (PlanePoint){p.a - q.a, p.b - q.b};
}

static inline double plane_cross(PlanePoint p, PlanePoint q) {
    return p.a * q.b - p.b * q.a;
}

static inline double plane_dot(PlanePoint p, PlanePoint q) {
    return p.a * q.a + p.b * q.b;
}
