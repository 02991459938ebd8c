/* All that the game knows of Trailback's player: the instant replay and the closing recap. */
#ifndef HEIST_REPLAY_H
#define HEIST_REPLAY_H

#include <SDL.h>
#include <stdbool.h>
#include <trailback_player.h>

typedef struct {
    trailback_player *player; /* NULL while the game is on show */
    bool is_recap;
    double shuttle_speed; /* what the keys last asked for */
} Replay;

/* The match so far, paused a few seconds back. Pause the recording first. */
void replay_open_instant(Replay *replay, const char *path);
void replay_open_recap(Replay *replay, const char *path, double match_seconds);
void replay_close(Replay *replay);

/* `pixels_per_point` takes the mouse from the window's coordinates to the picture's. */
void replay_handle(Replay *replay, const SDL_Event *event, double pixels_per_point);
void replay_update(Replay *replay, double elapsed_seconds);
bool replay_wants_close(const Replay *replay);
/* Fills the top `height_px` rows. */
void replay_draw(const Replay *replay, SDL_Surface *surface, int height_px);

#endif
