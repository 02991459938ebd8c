/* Which entities a scene shows, and where. sprite_shapes.h draws them, and sprite_names.h names them. */
#pragma once

#include "viewer/scene/scene.h"

/* More than this many in view make a crowd. */
#define CROWD_SIZE 150

/* Replaces the list with those that are in view, the lowest first. */
void sprites_gather(Sprites *sprites, const Scene *scene, const Lens *lens);
/* The topmost at `point`, else the nearest within `slack_px` of its edge, else NULL. */
const Sprite *sprites_pick(const Sprites *sprites, ScreenPoint point, double slack_px);
/* How much shows of something at `pos`, which may be on another floor than `shown_floor`. */
double floor_opacity(const Match *match, int32_t shown_floor, WorldPoint pos);

static inline const Entity *sprite_entity(const Sprite *sprite, const Scene *scene) {
    return &scene->match->replay.entities.items[sprite->entity];
}

static inline const Life *sprite_life(const Sprite *sprite, const Scene *scene) {
    return &sprite_entity(sprite, scene)->lives.items[sprite->life];
}

static inline bool sprite_is_living_player(const Sprite *sprite) {
    return sprite->kind == KIND_PLAYER && !sprite->is_down && sprite->carrier == NOBODY;
}

static inline Rect sprite_rect(const Sprite *sprite) {
    return rect_around(sprite->at, 2 * sprite->outer_px, 2 * sprite->outer_px);
}
