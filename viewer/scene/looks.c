#include "viewer/scene/looks.h"

#include "viewer/analysis/palette.h"
#include "viewer/raster/theme.h"

static const KindLook LOOKS[KIND_COUNT] = {
    [KIND_NPC] = {3.7, 1.3, 0.42, 0.4, 0},
    [KIND_PROJECTILE] = {2.6, 1.0, 0.85, 0.2, 2},
    [KIND_PLAYER] = {7.5, 2.6, 1, 1, 3},
    [KIND_OBJECT] = {4.2, 1.3, 0.8, 1, 1},
};

const KindLook *kind_look(EntityKind kind) {
    return &LOOKS[kind];
}

Color entity_color(const Replay *replay, const Entity *entity, const Life *life) {
    const Description *description = &life->description;
    if (description->color != COLOR_NONE) return description->color;
    if (description->kind == KIND_PROJECTILE) return THEME_ALERT;
    const uint32_t team = replay_team(replay, description->team);
    if (description->kind == KIND_OBJECT) return team == NO_INDEX ? THEME_OBJECT : team_color(replay, team);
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
