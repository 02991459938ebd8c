/* Skirmish: bots play capture the flag with no display, and Trailback records it. */
#include <errno.h>
#include <inttypes.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "skirmish.h"

enum { EXIT_DONE, EXIT_FAILED, EXIT_USAGE };

static const char HELP[] = "Usage: skirmish [--seed N] [-o FILE]\n"
                           "Bots play capture the flag, and the match is saved as a Trailback replay.\n\n"
                           "  --seed N   the same seed plays the same match (default 1)\n"
                           "  -o FILE    the replay, or a folder ending in / (default skirmish.json)\n";

static bool parse_seed(const char *text, uint64_t *seed) {
    errno = 0;
    *seed = strtoull(text, NULL, 10);
    return *text && text[strspn(text, "0123456789")] == '\0' && errno == 0;
}

static int refuse(const char *argument, const char *fault) {
    fprintf(stderr, "skirmish: %s %s; see skirmish --help\n", argument, fault);
    return EXIT_USAGE;
}

static void print_figures(const Skirmish *game) {
    for (const Bot *bot = game->bots; bot < game->bots + BOT_COUNT; bot++) {
        printf("%-6s %-5s %3d kills %3d deaths %d captures\n", bot->team->label, bot->name, bot->kills,
               bot->deaths, bot->captures);
    }
}

static int play(uint64_t seed, const char *path) {
    char seed_text[24], id[40], result[40] = "Draw", saved[4096];
    snprintf(seed_text, sizeof seed_text, "%" PRIu64, seed);
    snprintf(id, sizeof id, "skirmish-%s", seed_text);
    /* With its own id and no date, a seed always writes the same bytes. */
    trailback_recorder *rec = trailback_open(
        path, &(trailback_options){.title = "Foundry: capture the flag",
                                   .axes = "xy",
                                   .unit = "m",
                                   .decimals = 2,
                                   .id = id,
                                   .started = "",
                                   .tags = &(trailback_tag){.name = "seed", .value = seed_text},
                                   .tag_count = 1});
    Skirmish game;
    match_start(&game, rec, seed);
    while (!game.is_over && trailback_error(rec) == TRAILBACK_OK) match_update(&game);

    const Team *winner = match_leader(&game);
    if (winner) snprintf(result, sizeof result, "%s wins", winner->label);
    snprintf(saved, sizeof saved, "%s", trailback_path(rec));
    const bool has_failed = trailback_flush(rec) != TRAILBACK_OK;
    if (has_failed) fprintf(stderr, "skirmish: %s\n", trailback_error_message(rec));
    const int32_t code = trailback_close(rec, result);
    if (code != TRAILBACK_OK && !has_failed)
        fprintf(stderr, "skirmish: %s: %s\n", saved, trailback_strerror(code));
    if (code != TRAILBACK_OK) return EXIT_FAILED;

    print_figures(&game);
    const Team *first = winner ? winner : game.teams;
    printf("%s %d-%d after %d:%02d. Saved %s\n", result, first->score, first->enemy->score,
           (int)game.now / 60, (int)game.now % 60, saved);
    return EXIT_DONE;
}

int main(int argc, char **argv) {
    uint64_t seed = 1;
    const char *path = "skirmish.json";
    for (int i = 1; i < argc; i += 2) {
        if (strcmp(argv[i], "--help") == 0 || strcmp(argv[i], "-h") == 0) {
            fputs(HELP, stdout);
            return EXIT_DONE;
        }
        const bool is_seed = strcmp(argv[i], "--seed") == 0;
        if (!is_seed && strcmp(argv[i], "-o") != 0) return refuse(argv[i], "is not an option");
        if (i + 1 == argc || !*argv[i + 1] || strncmp(argv[i + 1], "--", 2) == 0)
            return refuse(argv[i], "needs a value");
        if (is_seed && !parse_seed(argv[i + 1], &seed))
            return refuse(argv[i], "takes a whole number from 0 up");
        if (!is_seed) path = argv[i + 1];
    }
    return play(seed, path);
}
