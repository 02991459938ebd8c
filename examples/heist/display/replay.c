#include "replay.h"

#define RECAP_SECONDS 30.0
#define LOOK_BACK_SECONDS 5.0

void replay_open_instant(Replay *replay, const char *path) {
    const trailback_player_options options = {.pixel_order = TRAILBACK_PIXELS_BGRA};
    const trailback_view view = {.camera = TRAILBACK_CAMERA_OVERVIEW,
                                 .controls = TRAILBACK_CONTROLS_SHUTTLE,
                                 .badge = "INSTANT REPLAY"};
    *replay = (Replay){.player = trailback_player_open(path, &options)};
    trailback_player_set_view(replay->player, &view);
    trailback_player_set_speed(replay->player, 0);
    trailback_player_set_time(replay->player, trailback_player_duration(replay->player) - LOOK_BACK_SECONDS);
}

void replay_open_recap(Replay *replay, const char *path, double match_seconds) {
    const trailback_player_options options = {.pixel_order = TRAILBACK_PIXELS_BGRA,
                                              .recap_seconds = SDL_min(RECAP_SECONDS, match_seconds)};
    *replay = (Replay){.player = trailback_player_open(path, &options), .is_recap = true};
}

void replay_close(Replay *replay) {
    trailback_player_close(replay->player);
    *replay = (Replay){0};
}

void replay_handle(Replay *replay, const SDL_Event *event, double pixels_per_point) {
    trailback_player *player = replay->player;
    switch (event->type) {
    case SDL_MOUSEMOTION:
        trailback_player_pointer(player, event->motion.x * pixels_per_point,
                                 event->motion.y * pixels_per_point,
                                 (event->motion.state & SDL_BUTTON_LMASK) != 0);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        if (event->button.button != SDL_BUTTON_LEFT) break;
        trailback_player_pointer(player, event->button.x * pixels_per_point,
                                 event->button.y * pixels_per_point, event->button.state == SDL_PRESSED);
        break;
    case SDL_MOUSEWHEEL: trailback_player_wheel(player, event->wheel.y); break;
    case SDL_KEYDOWN:
        /* Not Space, which a player may still be hammering as the match ends. */
        if (replay->is_recap && event->key.keysym.sym == SDLK_p && !event->key.repeat)
            trailback_player_set_speed(player, trailback_player_speed(player) == 0 ? 1 : 0);
        break;
    default: break;
    }
}

void replay_update(Replay *replay, double elapsed_seconds) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    const double speed =
        (held[SDL_SCANCODE_RIGHT] - held[SDL_SCANCODE_LEFT]) * (SDL_GetModState() & KMOD_SHIFT ? 0.5 : 1);
    /* Only on a change, or idle keys would overrule the player's own buttons. */
    if (!replay->is_recap && speed != replay->shuttle_speed)
        trailback_player_set_speed(replay->player, speed);
    replay->shuttle_speed = speed;
    trailback_player_advance(replay->player, elapsed_seconds);
}

bool replay_wants_close(const Replay *replay) {
    return (trailback_player_status(replay->player) & TRAILBACK_PLAYER_WANTS_CLOSE) != 0;
}

void replay_draw(const Replay *replay, SDL_Surface *surface, int height_px) {
    trailback_player_draw(replay->player, surface->pixels, surface->w, height_px, surface->pitch);
}
