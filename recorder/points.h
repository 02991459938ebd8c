/* A game's list of points, for a shape, a wall or an area. */
#pragma once

#include "recorder/recorder.h"

/* Why they cannot be recorded, or NULL. */
static inline const char *points_fault(const trailback_point *points, uint32_t count, uint32_t most) {
    if (count > 0 && !points) return "the points are NULL";
    if (count > most) return "there are too many points";
    for (uint32_t i = 0; i < count; i++) {
        if (!is_place(points[i].x, points[i].y, points[i].z))
            return "a coordinate is not a number from -1e9 to 1e9";
    }
    return NULL;
}
