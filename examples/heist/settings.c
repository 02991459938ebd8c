#include "settings.h"

#include <SDL.h>
#include <ctype.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>

const char SETTINGS_HELP[] =
    "Usage: heist [OPTION...]\n"
    "Steal three works of art and get out. Every match is saved as a Trailback replay.\n"
    "\n"
    "  --bots                    a bot plays the thief, with no window, as fast as it can\n"
    "  --watch                   a bot plays the thief in the window\n"
    "  --seed N                  a seed always gives the same bot match (default: from the clock)\n"
    "  --stop-tracking DISTANCE  projectiles stop steering this close to their target (default: 5)\n"
    "  --time-limit SECONDS      the museum closes after this long (default: 180)\n"
    "  -o, --output FILE|DIR/    the replay, or a folder for a new, dated one (default: ./)\n"
    "  -h, --help                show this\n"
    "\n"
    "Keys: arrows or WASD move, Shift runs, Space attacks, E smoke, F decoy, R instant replay, Esc quits.\n"
    "\n"
    "Example: heist --bots --seed 7 -o match.json && trailback match.json --recap 30\n";

static bool read_number(const char *text, double low, double high, double *number) {
    char *end;
    *number = strtod(text, &end) + 0.0; /* adding 0 turns -0 into 0 */
    return end != text && *end == '\0' && *number >= low && *number <= high;
}

static bool read_seed(Settings *settings, const char *text) {
    char *end;
    errno = 0;
    settings->rules.seed = strtoull(text, &end, 10);
    return isdigit((unsigned char)*text) && *end == '\0' && errno == 0;
}

static bool read_stop_tracking(Settings *settings, const char *text) {
    return read_number(text, 0, 100, &settings->rules.stop_tracking);
}

static bool read_time_limit(Settings *settings, const char *text) {
    return read_number(text, 1, 86400, &settings->rules.time_limit);
}

static bool read_output(Settings *settings, const char *text) {
    settings->output = text;
    return *text != '\0' && *text != '-';
}

static const struct {
    const char *name, *takes;
    bool (*read)(Settings *settings, const char *text);
} OPTIONS[] = {
    {"--seed", "a whole number from 0 to 18446744073709551615", read_seed},
    {"--stop-tracking", "a distance from 0 to 100", read_stop_tracking},
    {"--time-limit", "seconds, from 1 to 86400", read_time_limit},
    {"--output", "a file, or a folder that ends in /", read_output},
    {"-o", "a file, or a folder that ends in /", read_output},
};

/* Reads `--name=value` or `--name value`. Returns how many words that took, or 0 for a mistake. */
static int read_option(Settings *settings, const char *word, const char *next_word) {
    const size_t length = strcspn(word, "=");
    const char *value = word[length] ? word + length + 1 : next_word;
    for (size_t i = 0; i < sizeof OPTIONS / sizeof *OPTIONS; i++) {
        if (strlen(OPTIONS[i].name) != length || strncmp(word, OPTIONS[i].name, length) != 0) continue;
        if (OPTIONS[i].read(settings, value)) return word[length] ? 1 : 2;
        fprintf(stderr, "heist: %s takes %s, not \"%s\"\n", OPTIONS[i].name, OPTIONS[i].takes, value);
        return 0;
    }
    fprintf(stderr, "heist: unknown option \"%s\"; see heist --help\n", word);
    return 0;
}

/* Differs even between matches that start within one second. */
static uint64_t seed_from_the_clock(void) {
    return ((uint64_t)time(NULL) + SDL_GetPerformanceCounter()) % 1000000000;
}

bool settings_read(Settings *settings, int count, char **words) {
    *settings = (Settings){
        .rules = {.seed = seed_from_the_clock(), .stop_tracking = DEFAULT_STOP_TRACKING, .time_limit = 180},
        .output = "./"};
    for (int i = 1, taken; i < count; i += taken) {
        taken = 1;
        if (strcmp(words[i], "--bots") == 0) {
            settings->bots = true;
        } else if (strcmp(words[i], "--watch") == 0) {
            settings->bots = settings->watch = true;
        } else if (strcmp(words[i], "--help") == 0 || strcmp(words[i], "-h") == 0) {
            settings->help = true;
        } else {
            taken = read_option(settings, words[i], i + 1 < count ? words[i + 1] : "");
        }
        if (taken == 0) return false;
    }
    return true;
}
