/* The thief's decoy: a double that runs to a far room and draws the sentry's fire. Zeroed, it
 * is ready. */
#ifndef HEIST_DECOY_H
#define HEIST_DECOY_H

#include "world.h"

#define DECOY_SECONDS 8.0
#define DECOY_COOLDOWN_SECONDS 40.0

typedef struct {
    Route route;
    double fades_at, ready_at;
} Decoy;

void decoy_update(Decoy *decoy, World *world, bool pressed);

#endif
