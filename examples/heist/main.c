/* Night at the museum: a small game that records itself with Trailback and shows its own replays. */
#include <stdio.h>

#include "bot.h"
#include "display/play.h"
#include "recording.h"
#include "settings.h"

enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

static int window_failed(void) {
    fprintf(stderr, "heist: %s\n", SDL_GetError());
    return EXIT_FAILED;
}

static void play_unseen(Game *game, Recording *recording, Bot *bot) {
    while (!game->result) {
        const Input input = bot_decide(bot, game);
        game_update(game, &input);
        recording_frame(recording);
    }
}

/* `window` is NULL when nobody is watching. */
static int play(const Settings *settings, Window *window) {
    Game game;
    Recording recording;
    Bot bot;
    game_init(&game, &settings->rules);
    bot_init(&bot, settings->rules.seed);
    if (!recording_open(&recording, &game, settings->output)) return EXIT_FAILED;
    game_start(&game);
    recording_frame(&recording);

    int status = EXIT_DONE;
    if (!window) {
        play_unseen(&game, &recording, &bot);
    } else if (!play_in_window(window, &game, &recording, settings->bots ? &bot : NULL)) {
        status = window_failed();
    }

    const char *result = game.result ? game.result : "Abandoned";
    const int seconds = (int)world_seconds(&game.world);
    recording_close(&recording, result);
    if (recording.failed) return EXIT_FAILED;
    printf("%s after %d:%02d. Saved %s\n", result, seconds / 60, seconds % 60, recording.path);
    return status;
}

int main(int argc, char **argv) {
    Settings settings;
    if (!settings_read(&settings, argc, argv)) return EXIT_USAGE;
    if (settings.help) {
        fputs(SETTINGS_HELP, stdout);
        return EXIT_DONE;
    }
    if (settings.bots && !settings.watch) return play(&settings, NULL);
    Window window;
    const int status = window_open(&window) ? play(&settings, &window) : window_failed();
    window_close(&window);
    return status;
}
