/* The sentry. It patrols, answers the guard's alerts, chases what its sensor locks on to, and attacks what is
 * in range. All that it knows comes over the bus. */
#ifndef HEIST_SENTRY_H
#define HEIST_SENTRY_H

#include "world.h"

#define SENTRY_RELOAD_SECONDS 8.0
#define SENTRY_STUN_SECONDS 9.0

typedef struct {
    World *world;
    Route route;
    EntityId target;
    bool in_range, searching;
    int post; /* the last one on its round that it set out for */
    double fires_at, wakes_at, replans_at;
} Sentry;

void sentry_init(Sentry *sentry, World *world);
void sentry_update(Sentry *sentry, World *world);
bool sentry_is_stunned(const Sentry *sentry);

#endif
