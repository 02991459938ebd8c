/* Finding a way through the museum, on a grid of points a metre apart. */
#ifndef HEIST_ROUTE_H
#define HEIST_ROUTE_H

#include <stdint.h>

#include "museum.h"

enum { GRID_COLUMNS = MUSEUM_WIDTH + 1, GRID_POINTS = GRID_COLUMNS * (MUSEUM_DEPTH + 1), ROUTE_MAX = 128 };

/* What it costs to step on each point. 0 is a wall. */
typedef struct {
    uint8_t cost[GRID_POINTS];
} Terrain;

typedef struct {
    Vec points[ROUTE_MAX];
    int count, next;
} Route;

/* Routes over this terrain keep out of the view of `avoided` where they can. It may be NULL. */
void terrain_survey(Terrain *terrain, const Cone *avoided);
void route_plan(Route *route, const Terrain *terrain, Vec from, Vec to);
/* The way to go from `place`: of length 1, less in the last metre, and 0 on arrival. */
Vec route_follow(Route *route, Vec place);
bool route_is_done(const Route *route);

#endif
