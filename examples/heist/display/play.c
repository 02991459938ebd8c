#include "play.h"

#include <stdio.h>

#include "hud.h"
#include "replay.h"
#include "scene.h"

/* After a stall the game slows down for a moment, rather than run on unseen. */
#define LONGEST_STEP_SECONDS 0.25

typedef struct {
    Window *window;
    Game *game;
    Recording *recording;
    Bot *bot;
    Replay replay;
    Input pressed; /* since the last frame of the game */
    double unplayed_seconds;
    bool begun, quitting;
} Play;

static void toggle_instant_replay(Play *play) {
    if (!play->begun || play->game->result) return;
    if (play->replay.player) {
        replay_close(&play->replay);
    } else {
        recording_pause(play->recording);
        replay_open_instant(&play->replay, play->recording->path);
    }
    if (!play->replay.player) recording_resume(play->recording);
    play->pressed = (Input){0};
}

static void press(Play *play, SDL_Keycode key) {
    const bool in_instant_replay = play->replay.player && !play->replay.is_recap;
    if (key == SDLK_r || (key == SDLK_ESCAPE && in_instant_replay)) {
        toggle_instant_replay(play);
    } else if (key == SDLK_ESCAPE) {
        play->quitting = true;
    } else if (play->begun) {
        play->pressed.attack |= key == SDLK_SPACE;
        play->pressed.smoke |= key == SDLK_e;
        play->pressed.decoy |= key == SDLK_f;
    }
}

static void handle_events(Play *play) {
    SDL_Event event;
    while (SDL_PollEvent(&event)) {
        if (event.type == SDL_QUIT) play->quitting = true;
        if (event.type == SDL_KEYDOWN && !event.key.repeat) press(play, event.key.keysym.sym);
        replay_handle(&play->replay, &event, window_pixels_per_point(play->window));
    }
}

static Vec held_direction(void) {
    const Uint8 *held = SDL_GetKeyboardState(NULL);
    return (Vec){
        (held[SDL_SCANCODE_RIGHT] | held[SDL_SCANCODE_D]) - (held[SDL_SCANCODE_LEFT] | held[SDL_SCANCODE_A]),
        (held[SDL_SCANCODE_UP] | held[SDL_SCANCODE_W]) - (held[SDL_SCANCODE_DOWN] | held[SDL_SCANCODE_S])};
}

static Input take_input(Play *play) {
    if (play->bot) return bot_decide(play->bot, play->game);
    Input input = play->pressed;
    play->pressed = (Input){0};
    input.move = held_direction();
    input.run = (SDL_GetModState() & KMOD_SHIFT) != 0;
    return input;
}

static void update_game(Play *play, double elapsed_seconds) {
    play->begun = play->begun || vec_length(held_direction()) > 0;
    if (!play->begun) return;
    play->unplayed_seconds += fmin(elapsed_seconds, LONGEST_STEP_SECONDS);
    while (play->unplayed_seconds >= FRAME_SECONDS && !play->game->result) {
        play->unplayed_seconds -= FRAME_SECONDS;
        const Input input = take_input(play);
        game_update(play->game, &input);
        recording_frame(play->recording);
    }
    if (!play->game->result) return;
    recording_close(play->recording, play->game->result);
    replay_open_recap(&play->replay, play->recording->path, world_seconds(&play->game->world));
    play->quitting |= !play->replay.player;
}

static void draw_backdrop(const Play *play) {
    Window *window = play->window;
    const Paint *paint = &window->paint;
    if (window->lit_camera < 0) {
        SDL_FillRect(paint->surface, NULL, INK_NIGHT);
        scene_draw_building(paint);
        hud_draw_frame(paint);
        hud_draw_keys(paint, play->bot ? KEYS_WATCHING : KEYS_PLAYING);
        SDL_BlitSurface(paint->surface, NULL, window->unlit, NULL);
    }
    if (window->lit_camera != play->game->guard.camera) {
        window->lit_camera = play->game->guard.camera;
        SDL_BlitSurface(window->unlit, NULL, paint->surface, NULL);
        scene_draw_active_camera(paint, window->lit_camera);
        SDL_BlitSurface(paint->surface, NULL, window->lit, NULL);
    }
    SDL_BlitSurface(window->lit, NULL, paint->surface, NULL);
}

static void draw_game(const Play *play) {
    const Paint *paint = &play->window->paint;
    draw_backdrop(play);
    scene_draw_action(paint, play->game);
    hud_draw_status(paint, play->game);
    if (!play->begun) hud_draw_briefing(paint);
}

static void draw_replay(const Play *play) {
    const Paint *paint = &play->window->paint;
    replay_draw(&play->replay, paint->surface,
                (int)(paint->corner.y + paint->scale * (PAGE_HEIGHT - HUD_KEYS_HEIGHT)));
    hud_draw_keys(paint, play->replay.is_recap ? KEYS_RECAP : KEYS_INSTANT_REPLAY);
}

static void set_title(const Play *play) {
    const Replay *replay = &play->replay;
    const char *mode = replay->is_recap ? "Recap"
                       : replay->player ? "Instant replay"
                       : play->begun    ? "Playing"
                                        : "Ready";
    const double seconds =
        replay->player ? trailback_player_time(replay->player) : world_seconds(&play->game->world);
    char title[96];
    snprintf(title, sizeof title, GAME_TITLE " - %s %d:%02d", mode, (int)seconds / 60, (int)seconds % 60);
    if (SDL_strcmp(title, SDL_GetWindowTitle(play->window->handle)) != 0)
        SDL_SetWindowTitle(play->window->handle, title);
}

static double clock_seconds(void) {
    return (double)SDL_GetPerformanceCounter() / (double)SDL_GetPerformanceFrequency();
}

bool play_in_window(Window *window, Game *game, Recording *recording, Bot *bot) {
    Play play = {.window = window, .game = game, .recording = recording, .bot = bot, .begun = bot != NULL};
    double before = clock_seconds();
    while (!play.quitting && window_fit(window)) {
        const double now = clock_seconds(), elapsed = now - before;
        before = now;
        handle_events(&play);
        if (play.replay.player) {
            replay_update(&play.replay, elapsed);
            play.quitting |= replay_wants_close(&play.replay);
        } else {
            update_game(&play, elapsed);
        }
        (play.replay.player ? draw_replay : draw_game)(&play);
        window_present(window);
        set_title(&play);
        /* Not every display waits for its refresh. */
        SDL_Delay((Uint32)fmax(0, 1000 * (0.8 * FRAME_SECONDS - (clock_seconds() - now))));
    }
    replay_close(&play.replay);
    return play.quitting;
}
