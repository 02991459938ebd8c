#include "viewer/scene/sprite_shapes.h"

#include "viewer/raster/shapes.h"
#include "viewer/scene/badges.h"
#include "viewer/scene/looks.h"
#include "viewer/scene/sprites.h"

#define RING_STEPS 28
#define DOWN_OPACITY 0.3
#define MOST_LAYERS 128

/* The strokes of some sprites, and the icon of the last of them, which lies over those. */
typedef struct {
    StrokeRange strokes;
    double top, bottom;
    bool has_glyph;
    Glyph glyph;
    const Bitmap *image; /* or NULL */
    ScreenPoint at;
    double side_px, opacity;
} SpriteLayer;

/* Sprites that are drawn together, in bands. */
typedef struct {
    const Strokes *strokes;
    SpriteLayer layers[MOST_LAYERS];
    size_t count; /* the one after these is being gathered */
} SpriteBatch;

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
    if (steps <= 0) return;
    const double across = sin(2 * PI * share / steps), along = cos(2 * PI * share / steps);
    ScreenPoint way = {0, -radius};
    for (int32_t i = 0; i <= steps; i++) {
        const ScreenPoint at = {center.x + way.x, center.y + way.y};
        way = (ScreenPoint){way.x * along - way.y * across, way.x * across + way.y * along};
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

static void place_icon(SpriteLayer *layer, const Sprite *sprite, const Painter *painter, const Scene *scene) {
    const bool is_worn = wears_icon(sprite);
    const Color color = color_fade(is_worn ? THEME_TEXT_ON_BRIGHT : sprite->color, sprite->opacity);
    layer->at = sprite->at;
    /* An even side, so that it lies on the middle of a disc that is on a whole pixel. */
    layer->side_px = 2 * round((is_worn ? sprite->radius_px * 1.36 : sprite->icon_px) / 2);
    layer->opacity = (color >> 24) / 255.0;
    layer->image = icon_images_find(&scene->assets->icons, sprite->icon);
    layer->has_glyph = !layer->image && glyph_place(&layer->glyph, painter->renderer->fonts, sprite->at,
                                                    sprite->icon, text_plain(layer->side_px, color));
}

static void draw_band(const void *context, const Canvas *band, StrokeMask *mask) {
    const SpriteBatch *batch = context;
    for (const SpriteLayer *layer = batch->layers; layer < batch->layers + batch->count; layer++) {
        if (layer->bottom < band->clip.top || layer->top > band->clip.bottom) continue;
        strokes_draw_range(batch->strokes, layer->strokes, band, mask);
        if (layer->has_glyph) glyph_lay(&layer->glyph, band);
        if (layer->image) icon_image_draw(layer->image, band, layer->at, layer->side_px, layer->opacity);
    }
}

static void begin_layer(SpriteBatch *batch, Strokes *strokes) {
    batch->layers[batch->count] =
        (SpriteLayer){.strokes.first = strokes_end(strokes), .top = INFINITY, .bottom = -INFINITY};
}

static void begin_batch(SpriteBatch *batch, const Painter *painter, const Lens *lens) {
    strokes_reset(&painter->renderer->strokes, lens->viewport.area);
    batch->strokes = &painter->renderer->strokes;
    batch->count = 0;
    begin_layer(batch, &painter->renderer->strokes);
}

/* Draws the batch if this was its last layer, or fills it. */
static void end_layer(SpriteBatch *batch, const Painter *painter, const Lens *lens, bool is_last) {
    batch->layers[batch->count++].strokes.end = strokes_end(&painter->renderer->strokes);
    if (!is_last && batch->count < MOST_LAYERS) {
        begin_layer(batch, &painter->renderer->strokes);
        return;
    }
    renderer_in_bands(painter->renderer, &painter->canvas, draw_band, batch);
    fonts_hold(painter->renderer->fonts, false);
    begin_batch(batch, painter, lens);
}

void sprites_draw(const Sprites *sprites, const Painter *painter, const Scene *scene, const Lens *lens) {
    Strokes *strokes = &painter->renderer->strokes;
    SpriteBatch batch;
    begin_batch(&batch, painter, lens);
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
        SpriteLayer *layer = &batch.layers[batch.count];
        const double reach = sprite.outer_px + 10 * lens->scale;
        layer->top = lesser(layer->top, sprite.at.y - reach);
        layer->bottom = greater(layer->bottom, sprite.at.y + reach);
        if (sprite.icon) {
            place_icon(layer, &sprite, painter, scene);
            fonts_hold(painter->renderer->fonts, true);
        }
        if (sprite.icon || i + 1 == sprites->count) end_layer(&batch, painter, lens, i + 1 == sprites->count);
    }
}
