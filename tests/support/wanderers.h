/* Seeded matches of players who roam the museum, for drawing tests and benchmarks. */
#pragma once

#include "viewer/player/viewing.h"

typedef struct {
    uint64_t seed;
    int32_t players;
    Millis duration;
    bool eventful;   /* with cuts, events, states, teleports, deaths and other kinds of entity */
    const char *map; /* NULL for the museum, and empty for none */
    bool in_combat;  /* with icons, health, and ten hits a second that leave marks */
    int32_t shots;   /* projectiles in the air at a time, each a new entity for a second; a multiple of 10 */
} Wanderers;

/* Aborts on failure. */
void wanderers_open(Viewing *viewing, Wanderers wanderers);
/* The same from a replay's text. */
void viewing_open_text(Viewing *viewing, const char *replay);
