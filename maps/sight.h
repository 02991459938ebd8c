/* What walls, and shapes that block sight, let a camera see. */
#pragma once

#include "maps/map.h"

typedef struct {
    PlanePoint apex;
    double heading_deg, fov_deg, range; /* `fov_deg` is the full angle, up to 360 */
} Cone;

typedef ARRAY(PlanePoint) Outline;

typedef struct {
    const Map *map;
    int32_t floor; /* its walls count beside the common ones; may be NO_FLOOR */
    /* More walls, or NULL. Its closed ones are solid: nothing in one sees or is seen. */
    const MapLayer *blockers;
} Obstacles;

bool sight_is_clear(Obstacles obstacles, PlanePoint from, PlanePoint to);
/* Inside the cone and its range, with no wall between. */
bool sight_sees(Obstacles obstacles, Cone cone, PlanePoint point);
/* Replaces `outline` with the polygon of all that the cone sees: the apex, then its far edge by rising angle.
 * Walls are exact, and arcs are in steps of at most a degree. False when memory ran out. */
bool sight_outline(Obstacles obstacles, Cone cone, Outline *outline);
