/* One match: every mechanic, the order in which they run, and how it ends. It knows of no display and no
 * recorder. A game is listened to where it stands, so it must not be moved after game_init. */
#ifndef HEIST_GAME_H
#define HEIST_GAME_H

#include "art.h"
#include "crowd.h"
#include "decoy.h"
#include "guard.h"
#include "projectiles.h"
#include "sensor.h"
#include "sentry.h"
#include "smoke.h"
#include "thief.h"

#define GAME_TITLE "Night at the museum"

typedef struct {
    uint64_t seed;
    double stop_tracking;
    double time_limit; /* seconds until the museum closes */
} Rules;

typedef struct {
    Rules rules;
    World world;
    Thief thief;
    Smoke smoke;
    Decoy decoy;
    Art art;
    Crowd crowd;
    Guard guard;
    Sensor sensor;
    Sentry sentry;
    Projectiles projectiles;
    const char *result; /* NULL until the match is over */
} Game;

/* An empty museum. Subscribe to its bus before game_start to hear everybody arrive. */
void game_init(Game *game, const Rules *rules);
void game_start(Game *game);
/* Runs one frame. */
void game_update(Game *game, const Input *input);

#endif
