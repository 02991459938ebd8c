/* The thief's smoke: a cloud that neither the cameras nor the sentry can see through. Zeroed, it is ready. */
#ifndef HEIST_SMOKE_H
#define HEIST_SMOKE_H

#include "world.h"

#define SMOKE_RADIUS 3.0
#define SMOKE_SECONDS 6.0
#define SMOKE_COOLDOWN_SECONDS 35.0

typedef struct {
    double clears_at, ready_at;
} Smoke;

void smoke_update(Smoke *smoke, World *world, bool pressed);
/* Whether `id` is inside the cone, with neither a wall nor smoke in the way. */
bool smoke_lets_see(const World *world, const Cone *cone, EntityId id);

#endif
