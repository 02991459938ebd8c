#include "formats/replay/shape_log.h"

#include <assert.h>

#include "formats/base/hash.h"

static void set_end(ShapeLog *log, size_t index, Millis end) {
    Shape *shape = &log->list.items[index];
    shape->end = end;
    span_index_set_end(&log->ends[SHAPES_ALL], index, end);
    if (shape->blocks_sight) span_index_set_end(&log->ends[SHAPES_BLOCKING], index, end);
}

static bool make_room(ShapeLog *log, bool blocks_sight) {
    const size_t count = log->list.count + 1;
    return count < NO_INDEX && ARRAY_RESERVE(log->list, count) &&
           span_index_reserve(&log->ends[SHAPES_ALL], count) &&
           (!blocks_sight || span_index_reserve(&log->ends[SHAPES_BLOCKING], count));
}

static bool place(ShapeLog *log, Shape *shape, const ShapeRecord *record, Axes flat_axes) {
    WorldPoint *points = arena_allocate(&log->storage, record->point_count * sizeof *points);
    if (!points) return false;
    for (size_t i = 0; i < record->point_count; i++)
        points[i] = coordinates_to_world(record->points[i], flat_axes);
    shape->origin = shape->goal =
        (ShapeExtent){points, record->radius, record->has_progress ? record->progress : 0};
    return true;
}

/* Starts `shape` from where `last` stands. */
static bool set_moving(ShapeLog *log, Shape *shape, const Shape *last, Millis over) {
    shape->arrives = shape->start + over;
    shape->origin.radius = shape_radius(last, shape->start);
    if (shape->has_progress) shape->origin.progress = shape_progress(last, shape->start);
    if (last->point_count != shape->point_count) return true;
    WorldPoint *points = arena_allocate(&log->storage, shape->point_count * sizeof *points);
    if (!points) return false;
    for (size_t i = 0; i < shape->point_count; i++) points[i] = shape_point(last, i, shape->start);
    shape->origin.points = points;
    return true;
}

/* `last` is the index of the one that it replaces, or NO_INDEX. */
static bool append(ShapeLog *log, Millis t, const ShapeRecord *record, Axes flat_axes, uint32_t last) {
    const Millis life = millis_max(millis_from_seconds(record->seconds), 1);
    const Millis over = millis_from_seconds(record->over_s);
    Shape shape = {.start = t,
                   .expires = record->seconds > 0 ? t + life : MILLIS_FOREVER,
                   .arrives = t,
                   .point_count = (uint32_t)record->point_count,
                   .first = last == NO_INDEX ? (uint32_t)log->list.count : log->list.items[last].first,
                   .id = record->id,
                   .name = record->name,
                   .team = record->team,
                   .icon = record->icon,
                   .color = record->color,
                   .has_progress = record->has_progress,
                   .closed = record->closed,
                   .blocks_sight = record->blocks_sight};
    if (!names_keep(&log->texts, &shape.id) || !names_keep(&log->texts, &shape.name) ||
        !names_keep(&log->texts, &shape.team) || !names_keep(&log->icons, &shape.icon) ||
        !make_room(log, shape.blocks_sight) || !place(log, &shape, record, flat_axes)) {
        return false;
    }
    if (last != NO_INDEX && over > 0 && !set_moving(log, &shape, &log->list.items[last], over)) return false;
    log->list.items[log->list.count++] = shape;
    set_end(log, log->list.count - 1, shape.expires);
    return true;
}

bool shape_log_add(ShapeLog *log, Millis t, const ShapeRecord *record, Axes flat_axes) {
    assert(log->list.count == 0 || t >= ARRAY_LAST(log->list).start);
    const uint32_t id = record->id ? names_add(&log->texts, record->id) : NO_INDEX;
    if (record->id && id == NO_INDEX) return false;
    uint32_t last = record->id ? lookup_get(&log->latest_by_id, id) : NO_INDEX;
    if (last != NO_INDEX && log->list.items[last].end <= t) last = NO_INDEX;
    if (record->point_count > 0 && !append(log, t, record, flat_axes, last)) return false;
    if (last != NO_INDEX) {
        set_end(log, last, t);
        log->list.items[last].goes_on = record->point_count > 0;
    }
    return !record->id || record->point_count == 0 ||
           lookup_set(&log->latest_by_id, id, (uint32_t)log->list.count - 1);
}

void shape_log_free(ShapeLog *log) {
    ARRAY_FREE(log->list);
    for (size_t set = 0; set < SHAPE_SETS; set++) span_index_free(&log->ends[set]);
    names_free(&log->texts);
    names_free(&log->icons);
    lookup_free(&log->latest_by_id);
    arena_free(&log->storage);
}

const Shape *shape_walk_next(ShapeWalk *walk) {
    const ShapeLog *log = walk->log;
    const size_t index = span_index_next(&log->ends[walk->set], walk->next, walk->since);
    if (index >= log->list.count || log->list.items[index].start > walk->until) return NULL;
    walk->next = index + 1;
    return &log->list.items[index];
}

Millis shape_log_next_start(const ShapeLog *log, ShapeSet set, Millis t) {
    ShapeWalk later = {log, set, t, MILLIS_FOREVER, COUNT_UNTIL(log->list, t)};
    const Shape *shape = shape_walk_next(&later);
    return shape ? shape->start : MILLIS_FOREVER;
}

ShapeForm shape_form(const Shape *shape) {
    if (shape->point_count > 1) return shape->closed && shape->point_count > 2 ? FORM_POLYGON : FORM_LINE;
    return shape->origin.radius > 0 || shape->goal.radius > 0 ? FORM_CIRCLE : FORM_MARKER;
}

/* Exact at both ends. */
static double on_the_way(const Shape *shape, double origin, double goal, Millis t) {
    if (t >= shape->arrives) return goal;
    return lerp(origin, goal,
                (double)millis_max(t - shape->start, 0) / (double)(shape->arrives - shape->start));
}

WorldPoint shape_point(const Shape *shape, size_t index, Millis t) {
    assert(index < shape->point_count);
    const WorldPoint from = shape->origin.points[index], to = shape->goal.points[index];
    if (t >= shape->arrives) return to;
    return (WorldPoint){on_the_way(shape, from.x, to.x, t), on_the_way(shape, from.y, to.y, t),
                        on_the_way(shape, from.z, to.z, t)};
}

double shape_radius(const Shape *shape, Millis t) {
    return on_the_way(shape, shape->origin.radius, shape->goal.radius, t);
}

double shape_progress(const Shape *shape, Millis t) {
    return on_the_way(shape, shape->origin.progress, shape->goal.progress, t);
}

PlaneBox shape_bounds(const Shape *shape, Axes axes, Millis t) {
    PlaneBox box = PLANE_BOX_EMPTY;
    for (size_t i = 0; i < shape->point_count; i++)
        box = box_include(box, axes_to_plane(axes, shape_point(shape, i, t)));
    return shape->point_count == 1 ? box_grow(box, shape_radius(shape, t)) : box;
}

uint64_t shape_hash(const Shape *shape, Axes axes, Millis t) {
    uint64_t hash = hash_number(hash_word(HASH_START, shape_form(shape)), shape_radius(shape, t));
    for (size_t i = 0; i < shape->point_count; i++) {
        const PlanePoint point = axes_to_plane(axes, shape_point(shape, i, t));
        hash = hash_number(hash_number(hash, point.a), point.b);
    }
    return hash;
}

ShapeRecord shape_restate(const Shape *shape, Millis t) {
    assert(t >= shape->start && t < shape->expires);
    return (ShapeRecord){.id = shape->id,
                         .name = shape->name,
                         .team = shape->team,
                         .icon = shape->icon,
                         .point_count = shape->point_count,
                         .seconds =
                             shape->expires == MILLIS_FOREVER ? 0 : millis_to_seconds(shape->expires - t),
                         .over_s = millis_to_seconds(millis_max(shape->arrives - t, 0)),
                         .radius = shape->goal.radius,
                         .progress = shape->goal.progress,
                         .color = shape->color,
                         .has_progress = shape->has_progress,
                         .closed = shape->closed,
                         .blocks_sight = shape->blocks_sight};
}
