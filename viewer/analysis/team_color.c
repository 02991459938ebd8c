#include "viewer/analysis/team_color.h"

#include <string.h>

#include "formats/base/color_names.h"
#include "viewer/analysis/palette.h"

/* In lower case, with nothing but letters, and in the singular. */
static const struct {
    const char *name, *color;
} KNOWN_TEAMS[] = {
    {"red", "red"},       {"blue", "blue"},       {"green", "green"}, {"yellow", "yellow"},
    {"orange", "orange"}, {"purple", "purple"},   {"ct", "blue"},     {"counterterrorist", "blue"},
    {"t", "orange"},      {"terrorist", "orange"}};

/* The colour that a team's players expect of its name: `Counter-Terrorists`, `TEAM_RED`. Or COLOR_NONE. */
static Color expected_color(const char *name) {
    char letters[32];
    size_t length = 0;
    for (; *name; name++) {
        if (length + 1 == sizeof letters) return COLOR_NONE;
        if (!strchr(" -_", *name))
            letters[length++] = (char)(*name >= 'A' && *name <= 'Z' ? *name + ('a' - 'A') : *name);
    }
    letters[length] = '\0';
    const char *word = text_after(letters, "team") ? text_after(letters, "team") : letters;
    for (size_t i = 0; i < COUNT_OF(KNOWN_TEAMS); i++) {
        const char *rest = text_after(word, KNOWN_TEAMS[i].name);
        if (rest && (!rest[0] || text_equal(rest, "s") || text_equal(rest, "team")))
            return color_named(KNOWN_TEAMS[i].color);
    }
    return COLOR_NONE;
}

static Color own_color(const Replay *replay, uint32_t team) {
    const Color styled = replay_team_style(replay, team).color;
    return styled != COLOR_NONE ? styled : expected_color(replay->teams.list.items[team]);
}

static bool look_alike(Color p, Color q) {
    int32_t difference = 0;
    for (int32_t shift = 0; shift < 24; shift += 8)
        difference += abs((int32_t)(p >> shift & 0xff) - (int32_t)(q >> shift & 0xff));
    return difference < 90;
}

/* A team with no colour of its own keeps its place in the palette, so that recolouring one leaves the rest
 * alone. Those whose colour is taken share out what is left. */
Color team_color(const Replay *replay, uint32_t team) {
    const Color own = own_color(replay, team);
    if (own != COLOR_NONE) return own;
    if (replay->teams.list.count > PALETTE_SIZE) return palette_color(team);
    bool is_taken[PALETTE_SIZE] = {false};
    bool is_kept[PALETTE_SIZE] = {false};
    for (uint32_t other = 0; other < replay->teams.list.count; other++) {
        const Color color = own_color(replay, other);
        is_kept[other] = color == COLOR_NONE;
        for (size_t i = 0; color != COLOR_NONE && i < PALETTE_SIZE; i++)
            is_taken[i] |= look_alike(color, palette_color(i));
    }
    size_t turn = 0;
    for (uint32_t other = 0; other < team; other++) turn += is_kept[other] && is_taken[other];
    for (size_t i = 0; is_taken[team] && i < PALETTE_SIZE; i++) {
        if (!is_taken[i] && !is_kept[i] && turn-- == 0) return palette_color(i);
    }
    return palette_color(team);
}
