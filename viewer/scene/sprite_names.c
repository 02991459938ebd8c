#include "viewer/scene/sprite_names.h"

#include "viewer/raster/shapes.h"
#include "viewer/raster/theme.h"
#include "viewer/scene/sizes.h"
#include "viewer/scene/sprites.h"

#define MOST_NAMES 40
#define MOST_NAME_TRIES 160
#define POINTING_SLACK 7
/* The points between objects at which their names begin to show. */
#define SPACING_FOR_NAMES 240.0
#define SPACING_FOR_TEAM_NAMES 90.0
/* An icon says most of what the name would, so that waits for this many times the spacing. */
#define ICON_PATIENCE 2.5

/* As an index in the entities, or NO_INDEX. */
static uint32_t pointed_at(const Sprites *sprites, const Lens *lens) {
    const Sprite *sprite =
        lens->pointer ? sprites_pick(sprites, *lens->pointer, POINTING_SLACK * lens->scale) : NULL;
    return sprite ? sprite->entity : NO_INDEX;
}

static bool is_selected(const Sprite *sprite, const Scene *scene) {
    return sprite_entity(sprite, scene)->id == scene->view->selected;
}

void sprites_reserve(const Sprites *sprites, Labels *labels) {
    for (size_t i = sprites->count; i > 0 && labels->count < MOST_LABELS / 2; i--) {
        const Sprite *sprite = &sprites->items[i - 1];
        if (sprite_is_living_player(sprite) || sprite->carrier != NOBODY) {
            labels_reserve(labels, sprite_rect(sprite));
        } else if (sprite->kind == KIND_OBJECT) {
            labels_avoid(labels, sprite_rect(sprite));
        }
    }
}

static bool add_name(const Sprite *sprite, Labels *labels, const Scene *scene) {
    return labels_add_name(labels, scene_label(scene, sprite_entity(sprite, scene), scene->t).text,
                           sprite->at, sprite->outer_px, color_fade(THEME_TEXT, sprite->opacity));
}

void sprites_name_players(const Sprites *sprites, Labels *labels, const Scene *scene, const Lens *lens) {
    const uint32_t hovered = pointed_at(sprites, lens);
    const bool has_text = lens->detail != DETAIL_INSET;
    for (size_t i = 0; i < sprites->count; i++) {
        const Sprite *sprite = &sprites->items[i];
        if (sprite->entity != hovered && !is_selected(sprite, scene)) continue;
        shape_ring(labels->canvas, sprite->at, sprite->outer_px + 3.5 * lens->scale, 1.2 * lens->scale,
                   color_fade(THEME_TEXT, is_selected(sprite, scene) ? 0.7 : 0.35));
        if (has_text) add_name(sprite, labels, scene);
    }
    size_t players = 0, named = 0, tried = 0;
    for (size_t i = 0; i < sprites->count; i++) players += sprite_is_living_player(&sprites->items[i]);
    /* In a crowd, names would hide more than they tell; zooming in brings them back. */
    const size_t cost = players > CROWD_SIZE ? 3 : 1;
    for (size_t i = 0; has_text && i < sprites->count && named < MOST_NAMES && tried < MOST_NAME_TRIES; i++) {
        const Sprite *sprite = &sprites->items[i];
        if (!sprite_is_living_player(sprite) || sprite->entity == hovered || is_selected(sprite, scene))
            continue;
        if (!sprite_life(sprite, scene)->description.name && players > MOST_NAMES) continue;
        tried++;
        if (add_name(sprite, labels, scene)) named += cost;
    }
}

void sprites_name_objects(const Sprites *sprites, Labels *labels, const Scene *scene, const Lens *lens) {
    const uint32_t hovered = pointed_at(sprites, lens);
    const double spacing = sizes_of(scene, lens).object_spacing;
    for (size_t i = 0, tried = 0; i < sprites->count && tried < MOST_NAMES; i++) {
        const Sprite *sprite = &sprites->items[i];
        if (sprite->kind != KIND_OBJECT || sprite->carrier != NOBODY) continue;
        const Description *description = &sprite_life(sprite, scene)->description;
        double needed = description->team ? SPACING_FOR_TEAM_NAMES : SPACING_FOR_NAMES;
        if (sprite->icon) needed *= ICON_PATIENCE;
        /* They fade in as the view closes in. */
        const double opacity = (spacing / needed - 1) * 5;
        if (opacity <= 0 || !description->name || sprite->entity == hovered || is_selected(sprite, scene))
            continue;
        tried++;
        labels_add_remark(labels, description->name, sprite->at, sprite->outer_px,
                          color_fade(description->team ? sprite->color : THEME_TEXT_SOFT,
                                     lesser(opacity, 1) * sprite->opacity));
    }
}
