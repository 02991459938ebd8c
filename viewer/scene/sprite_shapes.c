#include "viewer/scene/sprite_shapes.h"

#include "viewer/raster/shapes.h"
#include "viewer/scene/badges.h"
#include "viewer/scene/looks.h"
#include "viewer/scene/sprites.h"

#define RING_STEPS 28
#define DOWN_OPACITY 0.3

void sprites_draw_extents(const Sprites *sprites, const Canvas *canvas, const Scene *scene,
                          const Lens *lens) {
    for (size_t i = 0; i < sprites->count; i++) {
        const Sprite *sprite = &sprites->items[i];
        const double radius = sprite_life(sprite, scene)->description.radius * lens->viewport.pixels_per_unit;
        if (radius < sprite->outer_px + 8 * lens->scale || sprite->carrier != NOBODY || sprite->is_down)
            continue;
        shape_disc(canvas, sprite->at, radius, color_fade(sprite->color, 0.14 * sprite->opacity));
        shape_ring(canvas, sprite->at, radius, lens->scale,
                   color_fade(sprite->color, 0.25 * sprite->opacity));
    }
}

/* A tapering stroke whose round foot the disc then covers. */
static void add_heading(Strokes *strokes, const Sprite *sprite, const Lens *lens, Color color) {
    const double across = cos(radians(sprite->heading_deg));
    const double down = sin(radians(sprite->heading_deg)) * (lens->viewport.b_points_down ? 1 : -1);
    const double length = lesser(sprite->radius_px * 0.85, 7.5 * lens->scale);
    const double foot = sprite->outer_px - length * 0.7, tip = sprite->outer_px + length;
    const ScreenPoint at = sprite->at;
    strokes_begin(strokes, color);
    strokes_move(strokes,
                 stroke_point((ScreenPoint){at.x + across * foot, at.y + down * foot}, length * 0.85, 1));
    strokes_line(strokes, stroke_point((ScreenPoint){at.x + across * tip, at.y + down * tip}, 0.5, 1));
}

/* Clockwise from the top, for `share` of the way round. */
static void add_arc(Strokes *strokes, ScreenPoint center, double radius, double pen, double share,
                    Color color) {
    const int32_t steps = (int32_t)ceil(share * RING_STEPS);
    strokes_begin(strokes, color);
    for (int32_t i = 0; steps > 0 && i <= steps; i++) {
        const double angle = 2 * PI * share * i / steps;
        const ScreenPoint at = {center.x + sin(angle) * radius, center.y - cos(angle) * radius};
        (i == 0 ? strokes_move : strokes_line)(strokes, stroke_point(at, pen, 1));
    }
}

static void add_health(Strokes *strokes, const Sprite *sprite) {
    const double gap = sprite->outer_px - sprite->radius_px, radius = sprite->radius_px + gap * 0.6;
    const Color color = sprite->health <= LOW_HEALTH ? THEME_ALERT : THEME_TEXT;
    if (sprite->health < 1)
        add_arc(strokes, sprite->at, radius, gap * 0.24, 1, color_fade(THEME_RAISED, sprite->opacity));
    add_arc(strokes, sprite->at, radius, gap * 0.24, sprite->health, color_fade(color, sprite->opacity));
}

/* 1 is a dot, 2 a bar and 3 a cross. */
static void add_team_mark(Strokes *strokes, const Sprite *sprite, int32_t mark) {
    const ScreenPoint at = sprite->at;
    const double reach = mark == 1 ? 0 : sprite->radius_px * 0.42,
                 radius = sprite->radius_px * (mark == 1 ? 0.3 : 0.17);
    strokes_begin(strokes, color_fade(THEME_VOID, sprite->opacity));
    strokes_move(strokes, stroke_point((ScreenPoint){at.x - reach, at.y}, radius, 1));
    strokes_line(strokes, stroke_point((ScreenPoint){at.x + reach, at.y}, radius, 1));
    if (mark < 3) return;
    strokes_move(strokes, stroke_point((ScreenPoint){at.x, at.y - reach}, radius, 1));
    strokes_line(strokes, stroke_point((ScreenPoint){at.x, at.y + reach}, radius, 1));
}

/* Players and npcs wear their icon on their disc. Anything else is its icon. */
static bool wears_icon(const Sprite *sprite) {
    return sprite->carrier == NOBODY && (sprite->kind == KIND_PLAYER || sprite->kind == KIND_NPC);
}

static void add_disc(Strokes *strokes, const Sprite *sprite, const Scene *scene, const Lens *lens) {
    const Color color = color_fade(sprite->color, sprite->opacity);
    const bool is_player = sprite->kind == KIND_PLAYER;
    if (sprite->kind != KIND_PROJECTILE && !isnan(sprite->heading_deg))
        add_heading(strokes, sprite, lens, color_fade(color, is_player ? 1 : 0.45));
    if (is_player || sprite->kind == KIND_OBJECT || sprite->carrier != NOBODY || !isnan(sprite->health))
        strokes_dot(strokes, sprite->at, sprite->outer_px, color_fade(THEME_VOID, sprite->opacity));
    strokes_dot(strokes, sprite->at, sprite->radius_px, color);
    if (!isnan(sprite->health)) add_health(strokes, sprite);
    const int32_t mark = entity_team_mark(&scene->match->replay, sprite_life(sprite, scene));
    if (mark > 0 && !sprite->icon) add_team_mark(strokes, sprite, mark);
}

/* An image keeps its own colours, so a ring round it tells the team. */
static void add_icon_backing(Strokes *strokes, const Sprite *sprite, const Scene *scene, const Lens *lens) {
    const double opacity = sprite->opacity * (sprite->carrier != NOBODY ? 0.95 : 0.45);
    strokes_dot(strokes, sprite->at, sprite->outer_px, color_fade(THEME_VOID, opacity));
    if (sprite_life(sprite, scene)->description.team && icon_images_find(&scene->assets->icons, sprite->icon))
        add_arc(strokes, sprite->at, sprite->outer_px + lens->scale, 0.8 * lens->scale, 1,
                color_fade(sprite->color, sprite->opacity));
}

static void draw_icon(const Sprite *sprite, const Painter *painter, const Scene *scene) {
    const ScreenPoint at = {sprite->at.x / painter->scale, sprite->at.y / painter->scale};
    const bool is_worn = wears_icon(sprite);
    /* An even side, so that it lies on the middle of a disc that is on a whole pixel. */
    const double side_px = 2 * round((is_worn ? sprite->radius_px * 1.36 : sprite->icon_px) / 2);
    paint_match_icon(painter, scene, sprite->icon, at, side_px / painter->scale,
                     color_fade(is_worn ? THEME_TEXT_ON_BRIGHT : sprite->color, sprite->opacity));
}

/* Only the rows that the strokes reach, which for one sprite is too little to wake another thread. */
static void flush(const Painter *painter, const Lens *lens, PlaneBox *reached) {
    if (!box_is_empty(*reached)) {
        const Rect rect = {floor(reached->min.a), floor(reached->min.b), ceil(box_width(*reached)) + 1,
                           ceil(box_height(*reached)) + 1};
        const Canvas clipped = canvas_clipped(&painter->canvas, rect);
        renderer_draw_strokes(painter->renderer, &clipped);
    }
    strokes_reset(&painter->renderer->strokes, lens->viewport.area);
    *reached = PLANE_BOX_EMPTY;
}

void sprites_draw(const Sprites *sprites, const Painter *painter, const Scene *scene, const Lens *lens) {
    Strokes *strokes = &painter->renderer->strokes;
    PlaneBox reached = PLANE_BOX_EMPTY;
    strokes_reset(strokes, lens->viewport.area);
    for (size_t i = 0; i < sprites->count; i++) {
        Sprite sprite = sprites->items[i];
        if (sprite.is_down || !match_icon_exists(painter, scene, sprite.icon)) sprite.icon = NULL;
        if (sprite.icon) {
            sprite.at = (ScreenPoint){round(sprite.at.x), round(sprite.at.y)};
        } else if (!wears_icon(&sprite) && sprite.carrier == NOBODY) {
            sprite.outer_px = sprite.radius_px * 1.1 + 0.7 * lens->scale;
        }
        if (sprite.is_down) {
            add_arc(strokes, sprite.at, sprite.radius_px, 0.6 * lens->scale, 1,
                    color_fade(sprite.color, DOWN_OPACITY * sprite.opacity));
        } else if (sprite.icon && !wears_icon(&sprite)) {
            add_icon_backing(strokes, &sprite, scene, lens);
        } else {
            add_disc(strokes, &sprite, scene, lens);
        }
        const PlanePoint at = {sprite.at.x, sprite.at.y};
        reached = box_union(reached, box_grow((PlaneBox){at, at}, sprite.outer_px + 10 * lens->scale));
        if (!sprite.icon) continue;
        /* An icon is not a stroke, so all that lies under it has to be drawn first. */
        flush(painter, lens, &reached);
        draw_icon(&sprite, painter, scene);
    }
    flush(painter, lens, &reached);
}
