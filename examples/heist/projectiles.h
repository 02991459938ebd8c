/* Homing projectiles. An Attack on the bus fires a burst of ten. Each scatters, waits, homes on its target,
 * and stops steering once it is close, so that it can be dodged. */
#ifndef HEIST_PROJECTILES_H
#define HEIST_PROJECTILES_H

#include "world.h"

enum { BURST_SIZE = 10, SCATTER_FRAMES = FRAMES_PER_SECOND, LIFE_FRAMES = FRAMES_PER_SECOND * 15 / 2 };
#define DEFAULT_STOP_TRACKING 5.0
#define PROJECTILE_DAMAGE 7.0

typedef enum { PHASE_SCATTER, PHASE_WAIT, PHASE_HOME, PHASE_COAST } Phase;

typedef struct {
    Phase phase;
    EntityId target;
    int age_frames, wait_frames;
} Projectile;

typedef struct {
    World *world;
    double stop_tracking;               /* the distance from the target at which steering ends for good */
    Projectile slots[PROJECTILE_COUNT]; /* for the ids from FIRST_PROJECTILE on */
} Projectiles;

void projectiles_init(Projectiles *projectiles, World *world, double stop_tracking);
void projectiles_update(Projectiles *projectiles, World *world);

#endif
