#include "viewer/playback/blockers.h"

#include "formats/base/hash.h"
#include "maps/wall_index.h"

/* A circle is a polygon, whose corners lie as far outside it as its sides lie inside: 0.02% of the radius. */
#define CIRCLE_SIDES 120
/* As shares of a cone's range. One that lies a little beyond it can still part someone from the view. */
#define RANGE_THAT_MATTERS 1.25
#define MOVE_THAT_MATTERS 1e-4

static PlaneBox about(Cone cone) {
    return box_grow((PlaneBox){cone.apex, cone.apex}, cone.range * RANGE_THAT_MATTERS);
}

bool match_shape_is_on_floor(const Match *match, const Shape *shape, int32_t floor, Millis t) {
    for (size_t i = 0; i < shape->point_count; i++) {
        const int32_t own = match_floor(match, shape_point(shape, i, t));
        if (own == floor || own == NO_FLOOR) return true;
    }
    return false;
}

/* NULL after the last. */
static const Shape *next_about(ShapeWalk *walk, const Match *match, Cone cone, int32_t floor) {
    const Millis t = walk->until;
    for (const Shape *shape; (shape = shape_walk_next(walk));) {
        if ((shape->point_count > 1 || shape_radius(shape, t) > 0) &&
            box_overlaps(shape_bounds(shape, match->axes, t), about(cone)) &&
            match_shape_is_on_floor(match, shape, floor, t)) {
            return shape;
        }
    }
    return NULL;
}

uint64_t blockers_hash(const Match *match, Cone cone, int32_t floor, Millis t) {
    uint64_t hash = 0;
    ShapeWalk walk = shapes_standing(&match->replay.shapes, SHAPES_BLOCKING, t);
    for (const Shape *shape; (shape = next_about(&walk, match, cone, floor));)
        hash = hash_word(hash, shape_hash(shape, match->axes, t)) | 1;
    return hash;
}

static bool add_wall(Blockers *blockers, const Match *match, const Shape *shape, Millis t) {
    const ShapeForm form = shape_form(shape);
    const size_t count = form == FORM_CIRCLE ? CIRCLE_SIDES : shape->point_count;
    PlanePoint *points = arena_allocate(&blockers->storage, count * sizeof *points);
    if (!points) return false;
    const double to_corner = shape_radius(shape, t) * 2 / (1 + cos(PI / CIRCLE_SIDES));
    MapShape wall = {
        .points = points, .count = count, .closed = form != FORM_LINE, .bounds = PLANE_BOX_EMPTY};
    for (size_t i = 0; i < count; i++) {
        points[i] = match_plane(match, shape_point(shape, form == FORM_CIRCLE ? 0 : i, t));
        if (form == FORM_CIRCLE)
            points[i] = plane_step(points[i], 360.0 * (double)i / CIRCLE_SIDES, to_corner);
        wall.bounds = box_include(wall.bounds, points[i]);
    }
    return ARRAY_PUSH(blockers->layer.walls, wall);
}

bool blockers_update(Blockers *blockers, const Match *match, Cone cone, int32_t floor, Millis t) {
    const uint64_t hash = blockers_hash(match, cone, floor, t);
    if (hash == blockers->hash) return true;
    blockers_free(blockers);
    if (hash == 0) return true;
    bool added = true;
    ShapeWalk walk = shapes_standing(&match->replay.shapes, SHAPES_BLOCKING, t);
    for (const Shape *shape; added && (shape = next_about(&walk, match, cone, floor));)
        added = add_wall(blockers, match, shape, t);
    if (added) blockers->layer.wall_index = wall_index_build(&blockers->layer.walls, &blockers->storage);
    blockers->hash = hash;
    if (!blockers->layer.wall_index) blockers_free(blockers);
    return blockers->hash != 0;
}

/* No part of its edge goes farther than this in the whole of its move. */
static double farthest_move(const Shape *shape) {
    double farthest = 0;
    for (size_t i = 0; i < shape->point_count; i++) {
        const WorldPoint from = shape->origin.points[i], to = shape->goal.points[i];
        farthest = greater(farthest, fabs(to.x - from.x) + fabs(to.y - from.y) + fabs(to.z - from.z));
    }
    return farthest + fabs(shape->goal.radius - shape->origin.radius);
}

/* Not above 0 if they overlap. */
static double gap_between(PlaneBox p, PlaneBox q) {
    return greater(greater(p.min.a - q.max.a, q.min.a - p.max.a),
                   greater(p.min.b - q.max.b, q.min.b - p.max.b));
}

Millis blockers_still_until(const Match *match, Cone cone, Millis t) {
    Millis until = shape_log_next_start(&match->replay.shapes, SHAPES_BLOCKING, t);
    ShapeWalk walk = shapes_standing(&match->replay.shapes, SHAPES_BLOCKING, t);
    for (const Shape *shape; (shape = shape_walk_next(&walk));) {
        const double gap = gap_between(shape_bounds(shape, match->axes, t), about(cone));
        if (gap <= 0) until = millis_min(until, shape->end);
        const double move = t < shape->arrives ? farthest_move(shape) : 0;
        if (move == 0) continue;
        const double share = lesser(greater(gap, cone.range * MOVE_THAT_MATTERS) / move, 1);
        until = millis_min(until, t + 1 + (Millis)(share * (double)(shape->arrives - shape->start)));
    }
    return until;
}

void blockers_free(Blockers *blockers) {
    ARRAY_FREE(blockers->layer.walls);
    arena_free(&blockers->storage);
    *blockers = (Blockers){0};
}
