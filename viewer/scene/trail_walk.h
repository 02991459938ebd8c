/* The lives that leave a trail between two times, in the order in which those are drawn: by layer, then by
 * entity, then by time. */
#pragma once

#include "viewer/playback/match.h"

typedef struct {
    const Entity *entity;
    const Life *life;

    PresenceWalk present;
    int32_t layer;
    uint32_t layers; /* those that any life has been seen in, as bits */
    size_t next_life;
} TrailWalk;

TrailWalk trail_walk_begin(const Match *match, Millis from, Millis to);
/* Moves `entity` and `life` on. False after the last. */
bool trail_walk_next(TrailWalk *walk);
