/* Shapes in the past, which may be in mid-move. The record of one that moves holds the points that it goes
 * to, and after them as many that it started from. */
#include "recorder/past.h"

#include "formats/base/limits.h"
#include "recorder/schedule.h"

static Millis span_of(double seconds) {
    return nearest_millis(lesser(seconds, LIMIT_DURATION_MS / 1000.0) * 1000);
}

bool past_shape_stands(const Fact *fact, Millis t) {
    const ShapeRecord *shape = &fact->record.shape;
    return shape->point_count > 0 && (shape->seconds == 0 || t < fact->record.t + span_of(shape->seconds));
}

ShapeRecord past_shape_goal(const Fact *fact, Millis t) {
    ShapeRecord goal = fact->record.shape;
    const Millis age = t - fact->record.t, over = span_of(goal.over_s);
    if (fact->shape.moves) goal.point_count /= 2;
    if (goal.seconds > 0) goal.seconds = millis_to_seconds(span_of(goal.seconds) - age);
    goal.over_s = fact->shape.moves && age < over ? millis_to_seconds(over - age) : 0;
    return goal;
}

ShapeRecord past_shape_at(const Past *past, const Fact *fact, Millis t) {
    ShapeRecord shape = past_shape_goal(fact, t);
    if (shape.over_s == 0) return shape;
    const double share = (double)(t - fact->record.t) / (double)span_of(fact->record.shape.over_s);
    for (size_t i = 0; i < shape.point_count; i++) {
        Coordinates at = shape.points[i];
        for (size_t k = 0; k < COUNT_OF(at.values); k++)
            at.values[k] = lerp(shape.points[shape.point_count + i].values[k], at.values[k], share);
        past->points.items[i] = at;
    }
    shape.points = past->points.items;
    shape.radius = lerp(fact->shape.first_radius, shape.radius, share);
    shape.progress = lerp(fact->shape.first_progress, shape.progress, share);
    shape.over_s = 0;
    return shape;
}

static bool make_point_room(Past *past, size_t count) {
    while (past->points.capacity < count) {
        past->points.count = past->points.capacity;
        if (!LIST_MAKE_ROOM(past->allocator, past->points)) return false;
    }
    return true;
}

bool past_add_shape(Past *past, const Record *record) {
    Record kept = *record;
    ShapeRecord *shape = &kept.shape;
    const uint64_t key = fact_key(FACT_SHAPE, shape->id ? 0 : ++past->unnamed_shapes, shape->id);
    Fact *fact = facts_touch(&past->facts, past->allocator, FACT_SHAPE, key);
    if (!fact) return false;
    const size_t count = shape->point_count;
    const bool moves = count > 0 && span_of(shape->over_s) > 0 && past_shape_stands(fact, record->t);
    if (moves) {
        if (!make_point_room(past, 2 * count)) return false;
        const ShapeRecord before = past_shape_at(past, fact, record->t);
        const Coordinates *first = before.point_count == count ? before.points : shape->points;
        memmove(past->points.items + count, first, count * sizeof *first);
        memcpy(past->points.items, shape->points, count * sizeof *first);
        shape->points = past->points.items;
        shape->point_count = 2 * count;
        fact->shape.first_radius = before.radius;
        fact->shape.first_progress = before.has_progress ? before.progress : 0;
    }
    fact->shape.moves = moves;
    return fact_set(fact, past->allocator, kept);
}
