#include "game.h"

#include <stddef.h>

#define EXIT_REACH 1.5

void game_init(Game *game, const Rules *rules) {
    *game = (Game){.rules = *rules};
    world_init(&game->world, rules->seed);
}

void game_start(Game *game) {
    World *world = &game->world;
    thief_init(&game->thief, world);
    sentry_init(&game->sentry, world);
    art_init(&game->art, world);
    crowd_init(&game->crowd, world);
    guard_init(&game->guard, world);
    projectiles_init(&game->projectiles, world, game->rules.stop_tracking);
}

static void finish(Game *game, EventType type, const char *result) {
    game->result = result;
    world_announce(&game->world, type, THIEF, NOBODY);
}

static void judge(Game *game) {
    const bool at_exit = vec_distance(game->world.bodies[THIEF].place, MUSEUM_EXIT) <= EXIT_REACH;
    if (game->art.stolen == ART_COUNT && at_exit) {
        finish(game, EVENT_ESCAPE, "Thief escaped");
    } else if (game->thief.health <= 0) {
        finish(game, EVENT_CAUGHT, "Thief caught by the sentry");
    } else if (game->guard.suspicion >= SUSPICION_CERTAIN) {
        finish(game, EVENT_CAUGHT, "Thief caught on camera");
    } else if (world_seconds(&game->world) >= game->rules.time_limit) {
        finish(game, EVENT_CAUGHT, "Thief locked in");
    }
}

void game_update(Game *game, const Input *input) {
    World *world = &game->world;
    if (game->result != NULL) return;
    world->frame++;
    thief_update(&game->thief, world, input);
    smoke_update(&game->smoke, world, input->smoke);
    decoy_update(&game->decoy, world, input->decoy);
    art_update(&game->art, world);
    crowd_update(&game->crowd, world);
    guard_update(&game->guard, world);
    /* Before the sentry fires, so that a new burst is 0 frames old at the end of this one. */
    projectiles_update(&game->projectiles, world);
    if (!sentry_is_stunned(&game->sentry)) sensor_update(&game->sensor, world);
    sentry_update(&game->sentry, world);
    judge(game);
}
