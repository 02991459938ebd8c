/* All that the game knows of Trailback's recorder. To the rest of the game it is one more listener. */
#ifndef HEIST_RECORDING_H
#define HEIST_RECORDING_H

#include <trailback.h>

#include "game.h"

enum { PATH_SIZE = 4096 };

typedef struct {
    trailback_recorder *recorder; /* NULL once closed */
    World *world;
    char path[PATH_SIZE]; /* the file, which outlasts the recorder */
    int loot, thief_hits, sentry_hits;
    bool failed;
} Recording;

/* Call it between game_init and game_start. On failure it says why on stderr and needs no closing. */
bool recording_open(Recording *recording, Game *game, const char *path);
/* After game_start and after each game_update. */
void recording_frame(Recording *recording);
/* Leaves the file playable up to this frame. */
void recording_pause(Recording *recording);
void recording_resume(Recording *recording);
/* Says on stderr if anything was lost, and sets `failed`. Closing twice is harmless. */
void recording_close(Recording *recording, const char *result);

#endif
