/* The level, and the ways through it. */
#ifndef SKIRMISH_FOUNDRY_H
#define SKIRMISH_FOUNDRY_H

#include <stdbool.h>
#include <trailback.h>

#include "../common/vec.h"

#define BODY_RADIUS 0.5
#define WAYPOINT_COUNT 36

typedef struct {
    Vec waypoints[WAYPOINT_COUNT];
    double metres[WAYPOINT_COUNT][WAYPOINT_COUNT]; /* by the shortest way */
} Routes;

/* Of the floor: 0 in the furnace, which ramps climb out of. It is recorded, and changes no rule. */
double foundry_height(Vec at);

static inline trailback_point point_at(Vec at) {
    return (trailback_point){.x = at.x, .y = at.y, .z = foundry_height(at)};
}

/* Puts the floor and the names of its parts in the replay, which then needs no map. */
void foundry_record(trailback_recorder *rec);
/* Whether the straight way keeps `margin` from every wall. */
bool foundry_is_clear(Vec from, Vec to, double margin);
void routes_init(Routes *routes);
/* Where to head for now, to reach `goal`. */
Vec routes_next(const Routes *routes, Vec from, Vec goal);

#endif
