#include "viewer/scene/looks.h"

#include "viewer/analysis/palette.h"
#include "viewer/raster/theme.h"

static const KindLook LOOKS[KIND_COUNT] = {
    [KIND_NPC] = {3.7, 1.3, 0.42, 0.4, 0},
    [KIND_PROJECTILE] = {2.6, 1.0, 0.85, 0.2, 1},
    [KIND_PLAYER] = {7.5, 2.6, 1, 1, 2},
    [KIND_OBJECT] = {4.2, 1.3, 0.8, 1, 3},
};

static const struct {
    const char *name;
    Color color;
} COLOR_NAMES[] = {{"red", COLOR_OPAQUE(0xf2603c)},    {"blue", COLOR_OPAQUE(0x56b4e9)},
                   {"green", COLOR_OPAQUE(0x4fd6b0)},  {"yellow", COLOR_OPAQUE(0xf5ee8c)},
                   {"orange", COLOR_OPAQUE(0xff9f43)}, {"purple", COLOR_OPAQUE(0xb98cff)}};

/* If every team is named after a colour, each wears its own. */
Color team_color(const Replay *replay, uint32_t team) {
    const Names *teams = &replay->teams;
    if (replay_team_style(replay, team).color != COLOR_NONE) return replay_team_style(replay, team).color;
    Color named = COLOR_NONE;
    for (size_t t = 0; t < teams->list.count; t++) {
        size_t i = 0;
        while (i < COUNT_OF(COLOR_NAMES) && !text_equal_folded(teams->list.items[t], COLOR_NAMES[i].name))
            i++;
        if (i == COUNT_OF(COLOR_NAMES)) return palette_color(team);
        if (t == team) named = COLOR_NAMES[i].color;
    }
    return named;
}

const KindLook *kind_look(EntityKind kind) {
    return &LOOKS[kind];
}

Color entity_color(const Replay *replay, const Entity *entity, const Life *life) {
    const Description *description = &life->description;
    if (description->color != COLOR_NONE) return description->color;
    if (description->kind == KIND_PROJECTILE) return THEME_ALERT;
    if (description->kind == KIND_OBJECT) return THEME_OBJECT;
    const uint32_t team = replay_team(replay, description->team);
    if (description->kind == KIND_NPC)
        return team == NO_INDEX ? THEME_CROWD : color_mix(THEME_CROWD, team_color(replay, team), 0.35);
    if (team != NO_INDEX) return team_color(replay, team);
    return replay->teams.list.count > 0 ? THEME_OBJECT
                                        : palette_color((size_t)(entity - replay->entities.items));
}

int32_t entity_team_mark(const Replay *replay, const Life *life) {
    const Description *description = &life->description;
    if (description->kind != KIND_PLAYER || !description->team || description->color != COLOR_NONE) return 0;
    return (int32_t)(names_find(&replay->teams, description->team) % 4);
}

Color event_color(const char *name) {
    uint32_t hash = 0;
    for (; *name; name++) hash = hash * 31 + (uint8_t)*name;
    return palette_color(hash);
}
