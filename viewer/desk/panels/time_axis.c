#include "viewer/desk/panels/time_axis.h"

#include "formats/base/array.h"
#include "formats/base/geometry.h"

#define SHORTEST_SPAN_MS 40

static const Millis STEPS_MS[] = {1,       2,       5,        10,       20,       50,       100,
                                  200,     500,     1000,     2000,     5000,     10000,    15000,
                                  30000,   60000,   120000,   300000,   600000,   900000,   1800000,
                                  3600000, 7200000, 21600000, 43200000, 86400000, 432000000};

void time_axis_show(TimeAxis *axis, double from_ms, double span_ms) {
    const double whole_ms = greater((double)axis->duration, 1);
    axis->span_ms = clamp(span_ms, SHORTEST_SPAN_MS, whole_ms);
    axis->from_ms = clamp(from_ms, 0, whole_ms - axis->span_ms);
    axis->is_zoomed = axis->span_ms < whole_ms - 0.5;
}

void time_axis_place(TimeAxis *axis, Rect rect, Millis duration, Millis t) {
    axis->left = rect.x;
    axis->width = greater(rect.width, 1);
    axis->duration = duration;
    const double share = axis->is_zoomed ? ((double)t - axis->from_ms) / axis->span_ms : 0;
    const bool turns_page = t != axis->last_t && (share < 0 || share > 1);
    const double from_ms =
        turns_page ? (double)t - axis->span_ms * (share < 0 && share > -0.2 ? 0.85 : 0.15) : axis->from_ms;
    time_axis_show(axis, from_ms, axis->is_zoomed ? axis->span_ms : INFINITY);
    axis->last_t = t;
}

double time_axis_x(const TimeAxis *axis, Millis t) {
    return axis->left + ((double)t - axis->from_ms) / axis->span_ms * axis->width;
}

Millis time_axis_time(const TimeAxis *axis, double x) {
    return (Millis)round(axis->from_ms + (x - axis->left) / axis->width * axis->span_ms);
}

void time_axis_zoom(TimeAxis *axis, Millis anchor, double factor) {
    if (axis->span_ms <= 0) return;
    const double span_ms = greater(axis->span_ms / factor, SHORTEST_SPAN_MS);
    time_axis_show(axis, (double)anchor - ((double)anchor - axis->from_ms) * span_ms / axis->span_ms,
                   span_ms);
}

Millis time_axis_step(const TimeAxis *axis, double gap) {
    size_t i = 0;
    while (i + 1 < COUNT_OF(STEPS_MS) && (double)STEPS_MS[i] / axis->span_ms * axis->width < gap) i++;
    return STEPS_MS[i];
}
