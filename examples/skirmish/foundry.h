/* The level, which the viewer knows as the built-in map `foundry`, and the ways through it. */
#ifndef SKIRMISH_FOUNDRY_H
#define SKIRMISH_FOUNDRY_H

#include <stdbool.h>

#include "../common/vec.h"

#define BODY_RADIUS 0.5
#define WAYPOINT_COUNT 36

typedef struct {
    Vec waypoints[WAYPOINT_COUNT];
    double metres[WAYPOINT_COUNT][WAYPOINT_COUNT]; /* by the shortest way */
} Routes;

/* Whether the straight way keeps `margin` from every wall. */
bool foundry_is_clear(Vec from, Vec to, double margin);
void routes_init(Routes *routes);
/* Where to head for now, to reach `goal`. */
Vec routes_next(const Routes *routes, Vec from, Vec goal);

#endif
