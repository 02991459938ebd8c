/* The main ways that a side went, for a match whose whole routes would be a tangle. */
#pragma once

#include "viewer/analysis/standings.h"
#include "viewer/playback/match.h"

#define FLOW_MOST_POINTS 40
#define FLOWS_PER_SIDE 3

/* A piece of one player's real route, so it keeps to the corridors, along which many others went the same
 * way. */
typedef struct {
    size_t side;
    PlanePoint points[FLOW_MOST_POINTS];
    size_t point_count;
    double traffic; /* as a share of the side's busiest */
} Flow;

typedef ARRAY(Flow) Flows;

/* Adds the side's, the busiest first. False when memory ran out. */
bool flows_find(Flows *flows, const Match *match, const Standings *standings, size_t side);
