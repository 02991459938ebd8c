/* The shapes that block sight, as they stand about one cone at one time, in the form of walls. */
#pragma once

#include "viewer/playback/match.h"

/* A zeroed one is empty. */
typedef struct {
    MapLayer layer; /* for `Obstacles` */
    uint64_t hash;  /* as blockers_hash gives it */
    Arena storage;
} Blockers;

/* Differs whenever those that can matter to the cone do. 0 if there are none. */
uint64_t blockers_hash(const Match *match, Cone cone, int32_t floor, Millis t);
/* Keeps what it has if that is still right. False, leaving it empty, when memory ran out. */
bool blockers_update(Blockers *blockers, const Match *match, Cone cone, int32_t floor, Millis t);
/* A time after `t` before which none about the cone comes, goes, or moves enough to matter. */
Millis blockers_still_until(const Match *match, Cone cone, Millis t);
void blockers_free(Blockers *blockers);

/* Whether any of the shape's points is on that floor, or on none. */
bool match_shape_is_on_floor(const Match *match, const Shape *shape, int32_t floor, Millis t);
