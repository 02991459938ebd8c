#include "viewer/scene/sprites.h"

#include "viewer/raster/shapes.h"
#include "viewer/raster/theme.h"
#include "viewer/scene/looks.h"
#include "viewer/scene/trails.h"

#define MOST_NAMES 40
#define MOST_NAME_TRIES 160

static const Life *life_of(const Scene *scene, const Sprite *sprite) {
    return &scene->match->replay.entities.items[sprite->entity].lives.items[sprite->life];
}

static bool is_selected(const Scene *scene, const Sprite *sprite) {
    return scene->match->replay.entities.items[sprite->entity].id == scene->view->selected;
}

void sprites_gather(Sprites *sprites, const Scene *scene, const Lens *lens) {
    const Match *match = scene->match;
    const int32_t shown_floor = view_floor(scene->view, match, scene->t);
    const double size = trails_scale(scene, lens);
    sprites->count = 0;
    for (uint32_t i = 0; i < match->replay.entities.count; i++) {
        const Entity *entity = &match->replay.entities.items[i];
        const Pose pose = entity_pose(entity, scene->t);
        if (!pose.placed || hidden_has_life(&scene->view->hidden, &match->replay, entity, pose.life))
            continue;
        const double radius_px = kind_look(pose.life->description.kind)->dot_radius * size;
        const double reach =
            greater(2 * radius_px, pose.life->description.radius * lens->viewport.pixels_per_unit);
        const ScreenPoint at = viewport_to_screen(&lens->viewport, match_plane(match, pose.pos));
        if (!rect_contains(rect_inset(lens->viewport.area, -reach, -reach), at)) continue;
        const int32_t floor = shown_floor == NO_FLOOR ? NO_FLOOR : match_floor(match, pose.pos);
        const Sprite sprite = {i,
                               (uint32_t)(pose.life - entity->lives.items),
                               at,
                               radius_px,
                               pose.heading_deg,
                               floor == shown_floor || floor == NO_FLOOR ? 1 : OTHER_FLOOR_OPACITY,
                               entity_color(&match->replay, entity, pose.life)};
        if (!ARRAY_PUSH(*sprites, sprite)) return;
    }
}

void sprites_draw_extents(const Sprites *sprites, const Canvas *canvas, const Scene *scene,
                          const Lens *lens) {
    for (size_t i = 0; i < sprites->count; i++) {
        const Sprite *sprite = &sprites->items[i];
        const double radius = life_of(scene, sprite)->description.radius * lens->viewport.pixels_per_unit;
        if (radius < sprite->radius_px + 8 * lens->scale) continue;
        shape_disc(canvas, sprite->at, radius, color_fade(sprite->color, 0.14 * sprite->opacity));
        shape_ring(canvas, sprite->at, radius, lens->scale,
                   color_fade(sprite->color, 0.25 * sprite->opacity));
    }
}

static void add_heading(Strokes *strokes, const Sprite *sprite, const Lens *lens, Color color) {
    const double across = cos(radians(sprite->heading_deg)) * sprite->radius_px;
    const double down =
        sin(radians(sprite->heading_deg)) * sprite->radius_px * (lens->viewport.b_points_down ? 1 : -1);
    strokes_begin(strokes, color);
    strokes_move(strokes, stroke_point(sprite->at, sprite->radius_px * 1.05, 1));
    strokes_line(strokes,
                 stroke_point((ScreenPoint){sprite->at.x + across * 2, sprite->at.y + down * 2}, 0.5, 1));
}

/* 1 is a dot, 2 a bar and 3 a cross. */
static void add_team_mark(Strokes *strokes, const Sprite *sprite, int32_t mark) {
    const ScreenPoint at = sprite->at;
    const double reach = mark == 1 ? 0 : sprite->radius_px * 0.42,
                 radius = sprite->radius_px * (mark == 1 ? 0.34 : 0.17);
    strokes_begin(strokes, color_fade(THEME_VOID, sprite->opacity));
    strokes_move(strokes, stroke_point((ScreenPoint){at.x - reach, at.y}, radius, 1));
    strokes_line(strokes, stroke_point((ScreenPoint){at.x + reach, at.y}, radius, 1));
    if (mark < 3) return;
    strokes_move(strokes, stroke_point((ScreenPoint){at.x, at.y - reach}, radius, 1));
    strokes_line(strokes, stroke_point((ScreenPoint){at.x, at.y + reach}, radius, 1));
}

static void add_dot(Strokes *strokes, const Sprite *sprite, const Scene *scene, const Lens *lens) {
    const Life *life = life_of(scene, sprite);
    const EntityKind kind = life->description.kind;
    const Color color = color_fade(sprite->color, sprite->opacity);
    if (kind != KIND_PROJECTILE && !isnan(sprite->heading_deg)) {
        add_heading(strokes, sprite, lens, color_fade(color, kind == KIND_PLAYER ? 1 : 0.45));
    }
    if (kind == KIND_PLAYER || kind == KIND_OBJECT) {
        strokes_dot(strokes, sprite->at, sprite->radius_px * 1.1 + 0.7 * lens->scale,
                    color_fade(THEME_VOID, sprite->opacity));
    }
    strokes_dot(strokes, sprite->at, sprite->radius_px, color);
    const int32_t mark = entity_team_mark(&scene->match->replay, life);
    if (mark > 0) add_team_mark(strokes, sprite, mark);
}

void sprites_add_dots(const Sprites *sprites, Strokes *strokes, const Scene *scene, const Lens *lens) {
    for (int32_t layer = 0; layer < LOOK_LAYERS; layer++) {
        for (size_t i = 0; i < sprites->count; i++) {
            const Sprite *sprite = &sprites->items[i];
            if (kind_look(life_of(scene, sprite)->description.kind)->layer == layer)
                add_dot(strokes, sprite, scene, lens);
        }
    }
}

void sprites_draw_selection(const Sprites *sprites, const Canvas *canvas, const Scene *scene,
                            const Lens *lens) {
    for (size_t i = 0; scene->view->selected != NOBODY && i < sprites->count; i++) {
        const Sprite *sprite = &sprites->items[i];
        if (!is_selected(scene, sprite)) continue;
        shape_ring(canvas, sprite->at, sprite->radius_px + 4.5 * lens->scale, 1.2 * lens->scale,
                   color_fade(THEME_TEXT, 0.7));
    }
}

static bool draw_name(const Sprite *sprite, Labels *labels, const Scene *scene) {
    const EntityLabel name = entity_label(&scene->match->replay.entities.items[sprite->entity], scene->t);
    const bool is_minor = life_of(scene, sprite)->description.kind != KIND_PLAYER;
    return labels_add_name(labels, name.text, sprite->at, sprite->radius_px,
                           color_fade(is_minor ? THEME_TEXT_SOFT : THEME_TEXT, sprite->opacity));
}

void sprites_reserve_dots(const Sprites *sprites, Labels *labels, const Scene *scene) {
    for (size_t i = 0; i < sprites->count && labels->count < MOST_LABELS / 2; i++) {
        const Sprite *sprite = &sprites->items[i];
        if (life_of(scene, sprite)->description.kind != KIND_PLAYER) continue;
        labels_reserve(labels, rect_around(sprite->at, 2 * sprite->radius_px, 2 * sprite->radius_px));
    }
}

void sprites_draw_names(const Sprites *sprites, Labels *labels, const Scene *scene) {
    size_t named = 0, tried = 0;
    for (size_t i = 0; i < sprites->count; i++) {
        if (is_selected(scene, &sprites->items[i])) draw_name(&sprites->items[i], labels, scene);
    }
    /* In a crowd, names would hide more than they tell; zooming in brings them back. */
    const bool is_crowd = sprites->count > CROWD_SIZE;
    for (size_t i = 0; i < sprites->count && named < MOST_NAMES && tried < MOST_NAME_TRIES; i++) {
        const Sprite *sprite = &sprites->items[i];
        const Description *description = &life_of(scene, sprite)->description;
        const bool is_bare_number = !description->name && sprites->count > MOST_NAMES;
        const bool wanted =
            description->kind == KIND_PLAYER || (description->kind == KIND_OBJECT && description->name);
        if (!wanted || is_bare_number || is_selected(scene, sprite) ||
            (is_crowd && description->kind != KIND_PLAYER))
            continue;
        tried++;
        named += draw_name(sprite, labels, scene) ? 1 + is_crowd * 2 : 0;
    }
}
