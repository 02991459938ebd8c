#include "viewer/desk/search/thumbnails.h"

#include "formats/base/hash.h"
#include "viewer/analysis/map_identity.h"
#include "viewer/raster/shapes.h"
#include "viewer/scene/looks.h"

#define LEAD_IN_MS 4000
#define LEAST_MAP_SHARE 0.3

static void draw_way(const Painter *painter, const Overlay *overlay, const Viewport *viewport, Color color) {
    Strokes *strokes = &painter->renderer->strokes;
    strokes_reset(strokes, viewport->area);
    strokes_begin(strokes, color);
    for (size_t i = 0; i < overlay->points.count; i++) {
        const TracePoint *point = &overlay->points.items[i];
        const double youth = clamp(1 + (double)point->t / LEAD_IN_MS, 0, 1);
        (point->starts_run || i == 0 ? strokes_move : strokes_line)(
            strokes, stroke_point(viewport_to_screen(viewport, point->at),
                                  lerp(0.5, 1.1, youth) * painter->scale, lerp(0.15, 1, youth)));
    }
    renderer_draw_strokes(painter->renderer, &painter->canvas);
}

Viewport thumbnail_draw_map(const Painter *painter, const Viewing *viewing, const Match *match, PlaneBox box,
                            int32_t floor) {
    static const MapAssets NO_ASSETS = {0};
    const MapIdentity own = map_identity_of(match), shown = map_identity_of(&viewing->match);
    const MapDrawing drawing = {
        match,
        map_identity_equal(&own, &shown) ? &viewing->assets : &NO_ASSETS,
        viewport_fit(canvas_rect(&painter->canvas), box, match->axes, 6 * painter->scale),
        floor,
        0.6 * painter->scale,
        .without_labels = true};
    map_draw_ground(painter->renderer, &painter->canvas, &drawing);
    map_draw_structure(painter->renderer, &painter->canvas, &drawing);
    return drawing.viewport;
}

static void draw(const Painter *painter, const Viewing *viewing, const Found *moment) {
    const Match *match = viewing_source(viewing, moment->match);
    const Life *life = found_life(moment, match);
    const Color color =
        life ? entity_color(&match->replay, replay_entity(&match->replay, moment->entity), life) : THEME_MARK;
    Overlay overlay = {-LEAD_IN_MS, moment->end - moment->start, .field = "speed"};
    overlay_add(&overlay, match, moment, color);

    const PlaneBox map = match_shown_bounds(match), way = box_is_empty(overlay.bounds) ? map : overlay.bounds;
    const PlaneBox least = box_grow((PlaneBox){box_center(way), box_center(way)},
                                    lesser(box_width(map), box_height(map)) * LEAST_MAP_SHARE / 2);
    const Viewport viewport =
        thumbnail_draw_map(painter, viewing, match, box_union(way, least),
                           moment->has_pos ? match_floor(match, moment->pos) : NO_FLOOR);
    draw_way(painter, &overlay, &viewport, color);
    if (moment->has_pos)
        shape_disc(&painter->canvas, viewport_to_screen(&viewport, match_plane(match, moment->pos)),
                   3 * painter->scale, color);
    overlay_free(&overlay);
}

bool thumbnails_need(Thumbnails *thumbnails, size_t index, uint64_t revision, const Painter *painter,
                     Rect rect, Painter *own) {
    const Rect pixels = painter_pixels(painter, rect);
    const size_t slot = index % THUMBNAIL_SLOTS;
    const uint64_t key = hash_number(
        hash_number(hash_word(hash_word(HASH_START, revision), index), pixels.width), pixels.height);
    if (!painter_draws(painter) || thumbnails->drawn_from[slot] == key) return false;
    thumbnails->drawn_from[slot] = 0;
    if (pixels.width < 1 || pixels.height < 1 ||
        !canvas_resize(&thumbnails->canvases[slot], (int32_t)pixels.width, (int32_t)pixels.height))
        return false;
    thumbnails->drawn_from[slot] = key;
    *own = (Painter){painter->renderer, thumbnails->canvases[slot], painter->scale};
    return true;
}

void thumbnails_show(const Thumbnails *thumbnails, size_t index, const Painter *painter, Rect rect) {
    const Rect pixels = painter_pixels(painter, rect);
    if (painter_draws(painter) && thumbnails->drawn_from[index % THUMBNAIL_SLOTS])
        canvas_copy(&painter->canvas, &thumbnails->canvases[index % THUMBNAIL_SLOTS], (int32_t)pixels.x,
                    (int32_t)pixels.y);
}

void thumbnails_draw(Thumbnails *thumbnails, const Search *search, size_t index, const Painter *painter,
                     Rect rect) {
    Painter own;
    if (thumbnails_need(thumbnails, index, search->revision, painter, rect, &own))
        draw(&own, search->viewing, &search->found.items[index]);
    thumbnails_show(thumbnails, index, painter, rect);
}

void thumbnails_free(Thumbnails *thumbnails) {
    for (size_t i = 0; i < THUMBNAIL_SLOTS; i++) canvas_free(&thumbnails->canvases[i]);
}
