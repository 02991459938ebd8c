/* What walls let a camera see. The walls are the common ones and those of `floor`, which may be NO_FLOOR. */
#pragma once

#include "maps/map.h"

typedef struct {
    PlanePoint apex;
    double heading_deg, fov_deg, range; /* `fov_deg` is the full angle, up to 360 */
} Cone;

typedef ARRAY(PlanePoint) Outline;

bool sight_is_clear(const Map *map, int32_t floor, PlanePoint from, PlanePoint to);
/* Inside the cone and its range, with no wall between. */
bool sight_sees(const Map *map, int32_t floor, Cone cone, PlanePoint point);
/* Replaces `outline` with the polygon of all that the cone sees: the apex, then its far edge by rising angle.
 * Walls are exact, and arcs are in steps of at most a degree. False when memory ran out. */
bool sight_outline(const Map *map, int32_t floor, Cone cone, Outline *outline);
