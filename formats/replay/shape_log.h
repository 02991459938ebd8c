/* A replay's shapes in memory: which stand at a time, and where. record.h says what their records mean. */
#pragma once

#include "formats/base/lookup.h"
#include "formats/base/span_index.h"
#include "formats/replay/record.h"

/* What `over` moves. */
typedef struct {
    const WorldPoint *points;
    double radius, progress;
} ShapeExtent;

/* One record's worth of a shape. */
typedef struct {
    Millis start, end; /* it stands from `start` up to `end`, which may be MILLIS_FOREVER */
    Millis expires;    /* when its `seconds` run out, if its id is not given first; or MILLIS_FOREVER */
    Millis arrives;    /* at `goal`; `start` if it does not move */
    ShapeExtent origin, goal;
    uint32_t point_count;
    uint32_t first; /* index of the record since which its id has stood without a break */
    const char *id, *name, *team, *icon; /* may be NULL */
    Color color;
    bool has_progress, closed, blocks_sight;
    bool goes_on; /* as the next with its id */
} Shape;

typedef enum { FORM_MARKER, FORM_CIRCLE, FORM_LINE, FORM_POLYGON } ShapeForm;
typedef enum { SHAPES_ALL, SHAPES_BLOCKING, SHAPE_SETS } ShapeSet;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(Shape) list; /* in order of start */
    SpanIndex ends[SHAPE_SETS];
    Names texts;
    Lookup latest_by_id; /* from an index in `texts` to one in `list` */
    Names icons;
    Arena storage;
} ShapeLog;

/* `t` is no earlier than the last. Two-number points lie in `flat_axes`. False when memory ran out. */
bool shape_log_add(ShapeLog *log, Millis t, const ShapeRecord *record, Axes flat_axes);
void shape_log_free(ShapeLog *log);

/* Walks, in order of start, the shapes that began by `until` and end after `since`. With both the same, those
 * are the ones that stand at that time. */
typedef struct {
    const ShapeLog *log;
    ShapeSet set;
    Millis since, until;
    size_t next; /* start from 0 */
} ShapeWalk;

static inline ShapeWalk shapes_standing(const ShapeLog *log, ShapeSet set, Millis t) {
    return (ShapeWalk){log, set, t, t, 0};
}

/* NULL after the last. */
const Shape *shape_walk_next(ShapeWalk *walk);
/* When the first of the set begins after `t`, or MILLIS_FOREVER. */
Millis shape_log_next_start(const ShapeLog *log, ShapeSet set, Millis t);

/* A lone point is a circle if it has a radius, or is moving from one. */
ShapeForm shape_form(const Shape *shape);
WorldPoint shape_point(const Shape *shape, size_t index, Millis t);
double shape_radius(const Shape *shape, Millis t);
double shape_progress(const Shape *shape, Millis t);
PlaneBox shape_bounds(const Shape *shape, Axes axes, Millis t);
/* Differs whenever its form or its place in the plane does. */
uint64_t shape_hash(const Shape *shape, Axes axes, Millis t);
/* The record that, given at `t`, heads for the same goal and ends at the same time. Its points are left to
 * the caller. */
ShapeRecord shape_restate(const Shape *shape, Millis t);
