/* Shapes in time: zones, blasts, beams and doors. */
#include <float.h>

#include "formats/base/hash.h"
#include "recorder/points.h"

_Static_assert(LIMIT_SHAPE_POINTS * sizeof(Coordinates) <= SCRATCH_MOST_BYTES,
               "a shape's points are one piece");

static void report_shape(trailback_recorder *rec, const char *id, const char *fault) {
    recorder_report(rec, TRAILBACK_ERROR_VALUE, "trailback_shape: \"%.100s\": %s", id ? id : "", fault);
}

static bool is_shape_size(double size) {
    return is_within(size, LIMIT_COORDINATE) && size >= 0;
}

/* Without what is invalid. Its texts are still the game's. */
static ShapeRecord checked_shape(trailback_recorder *rec, const char *id, const trailback_shape_info *info) {
    ShapeRecord shape = {.id = id, .name = info->name, .team = info->team, .icon = info->icon};
    shape.closed = info->closed != 0;
    shape.blocks_sight = info->blocks_sight != 0;
    shape.radius = info->radius;
    shape.seconds = info->seconds;
    if (is_shape_size(info->over)) {
        shape.over_s = info->over;
    } else {
        report_shape(rec, id, "`over` is not a number from 0 to 1e9");
    }
    if (info->color && *info->color && !color_parse(info->color, &shape.color))
        report_shape(rec, id, "the color is not of the form #rrggbb");
    shape.has_progress = info->progress && is_within(*info->progress, DBL_MAX);
    if (shape.has_progress) shape.progress = clamp(*info->progress, 0, 1);
    if (info->progress && !shape.has_progress) report_shape(rec, id, "the progress is not a finite number");
    return shape;
}

static uint64_t hash_shape(const ShapeRecord *shape, const trailback_point *points) {
    const double numbers[] = {shape->radius, shape->seconds,      shape->over_s, shape->progress,
                              shape->color,  shape->has_progress, shape->closed, shape->blocks_sight};
    uint64_t hash = hash_text(hash_text(hash_text(HASH_START, shape->name), shape->team), shape->icon);
    for (size_t i = 0; i < COUNT_OF(numbers); i++) hash = hash_number(hash, numbers[i]);
    for (size_t i = 0; i < shape->point_count; i++)
        hash = hash_number(hash_number(hash_number(hash, points[i].x), points[i].y), points[i].z);
    return hash_word(hash, shape->point_count);
}

static void keep_shape(trailback_recorder *rec, ShapeRecord shape, const trailback_point *points) {
    Coordinates *kept = recorder_keep_bytes(rec, shape.point_count * sizeof *kept);
    Record *record = kept ? recorder_add_call(rec, RECORD_SHAPE, NULL) : NULL;
    if (!record) return;
    for (size_t i = 0; i < shape.point_count; i++)
        kept[i] = (Coordinates){{points[i].x, points[i].y, points[i].z}, 3};
    shape.points = kept;
    shape.id = recorder_keep_name(rec, shape.id);
    shape.name = recorder_keep_name(rec, shape.name);
    shape.team = recorder_keep_name(rec, shape.team);
    shape.icon = recorder_keep_name(rec, shape.icon);
    record->shape = shape;
}

void trailback_shape(trailback_recorder *rec, const char *id, const trailback_point *points, uint32_t count,
                     const trailback_shape_info *info) {
    if (!recorder_is_running(rec)) return;
    const trailback_shape_info plain = {0};
    if (!info || count == 0) info = &plain;
    const bool has_id = id && *id;
    const char *fault = points_fault(points, count, LIMIT_SHAPE_POINTS);
    if (!fault && !(is_shape_size(info->radius) && is_shape_size(info->seconds)))
        fault = "the radius or the seconds are not a number from 0 to 1e9";
    if (!fault && !has_id && info->seconds == 0) fault = "it needs an id, or points and seconds";
    if (fault) {
        report_shape(rec, id, fault);
        return;
    }
    ShapeRecord shape = checked_shape(rec, id, info);
    shape.point_count = count;
    /* One that runs out is renewed by being given again. */
    const bool is_repeat = has_id && !recorder_remember(rec, MEMO_SHAPE, 0, id, hash_shape(&shape, points));
    if (!is_repeat || shape.seconds > 0) keep_shape(rec, shape, points);
}
