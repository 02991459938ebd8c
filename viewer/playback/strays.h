/* The few points that a glitch puts very far from all the others. docs/analysis.md has the definition. */
#pragma once

#include "formats/replay/replay.h"

/* A zeroed one has none. */
typedef struct {
    size_t count;
    PlaneBox around_the_rest;
    Millis first_t; /* of the earliest */
    PlanePoint first_at;
} Strays;

/* Among the entities' points and the events' places. Whatever lies in `map_bounds`, which may be empty, is no
 * stray. */
Strays strays_find(const Replay *replay, Axes axes, PlaneBox map_bounds);
