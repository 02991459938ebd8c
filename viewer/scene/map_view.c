#include "viewer/scene/map_view.h"

#include "formats/base/number.h"
#include "viewer/playback/director.h"
#include "viewer/raster/shapes.h"
#include "viewer/scene/cones.h"
#include "viewer/scene/heat_picture.h"
#include "viewer/scene/inset.h"

#define FOOT_HEIGHT 30 /* under the map, for the scale bar */
#define MAP_MARGIN 22
#define MOST_COVERED 64
#define SCALE_BAR_PLACES 16

/* Moves a view of half-width `half` as little as will fill it with the map, while `shot` stays in it. */
static double slide_onto_map(double center, double half, double shot_low, double shot_high, double map_low,
                             double map_high) {
    const double on_map = 2 * half < map_high - map_low ? clamp(center, map_low + half, map_high - half)
                                                        : (map_low + map_high) / 2;
    return clamp(on_map, shot_high - half, shot_low + half);
}

static void keep_on_map(Viewport *viewport, PlaneBox shot, PlaneBox map, double margin_px) {
    const PlaneBox inner = box_grow(viewport_visible(viewport), -margin_px / viewport->pixels_per_unit);
    viewport->center = (PlanePoint){slide_onto_map(viewport->center.a, box_width(inner) / 2, shot.min.a,
                                                   shot.max.a, map.min.a, map.max.a),
                                    slide_onto_map(viewport->center.b, box_height(inner) / 2, shot.min.b,
                                                   shot.max.b, map.min.b, map.max.b)};
}

static Viewport frame(Rect area, Shot shot, const Scene *scene, double margin_px, double foot_px) {
    if (shot.is_exact) return viewport_fit(area, shot.box, scene->match->axes, 0);
    const double foot = shot.is_whole_map || scene->is_directed ? lesser(foot_px, area.height / 10) : 0;
    const Rect above_foot = {area.x, area.y, area.width, area.height - foot};
    const double margin = lesser(margin_px, lesser(area.width, area.height) / 16);
    Viewport viewport = viewport_fit(above_foot, shot.box, scene->match->axes, margin);
    if (shot.may_slide) keep_on_map(&viewport, shot.box, match_shown_bounds(scene->match), margin);
    viewport.center = viewport_to_plane(&viewport, rect_center(area));
    viewport.area = area;
    return viewport;
}

/* The points on the right that the whole map leaves free, so that the inset hides none of it. It is kept all
 * through an overview, or the map would jump at the first cut. Heat wants the room more. */
static double room_for_inset(const Scene *scene, const MapViewLayout *layout) {
    const bool floats = !layout->bare && !layout->without_inset && !inset_has_own_place(layout) &&
                        !scene->heat && scene->match->replay.cuts.count > 0;
    const double width = inset_floating_width(layout->area);
    return floats && scene->view->mode == CAMERA_MODE_OVERVIEW && width * 2 < layout->area.width ? width : 0;
}

Viewport map_view_viewport(const Painter *painter, const Scene *scene, const MapViewLayout *layout) {
    const View *view = scene->view;
    const Rect area = painter_pixels(painter, layout->area);
    const double width = greater(area.width, 1), scale = layout->bare ? 0 : painter->scale;
    if (view->is_free) {
        return (Viewport){area, view->free_center, width / view->free_span * view->zoom,
                          axes_b_points_down(scene->match->axes)};
    }
    Rect clear =
        layout->focus.width > 0 && layout->focus.height > 0 ? painter_pixels(painter, layout->focus) : area;
    clear.width -= room_for_inset(scene, layout) * scale;
    const Shot shot =
        scene->is_directed ? scene->shot : director_shot(scene->match, view, scene->t, scene->speed);
    Viewport viewport = frame(clear, shot, scene, MAP_MARGIN * scale, (FOOT_HEIGHT - MAP_MARGIN + 6) * scale);
    viewport.center = viewport_to_plane(&viewport, rect_center(area));
    viewport.area = area;
    viewport.center.a += view->shift.a * width / viewport.pixels_per_unit;
    viewport.center.b += view->shift.b * width / viewport.pixels_per_unit;
    viewport.pixels_per_unit *= view->zoom;
    return viewport;
}

static PlanePoint within_reach(PlanePoint point) {
    return (PlanePoint){clamp(point.a, -2 * LIMIT_COORDINATE, 2 * LIMIT_COORDINATE),
                        clamp(point.b, -2 * LIMIT_COORDINATE, 2 * LIMIT_COORDINATE)};
}

void map_view_pan(View *view, const Viewport *viewport, ScreenPoint moved) {
    const ScreenPoint middle = rect_center(viewport->area);
    view->is_free = true;
    view->free_center =
        within_reach(viewport_to_plane(viewport, (ScreenPoint){middle.x - moved.x, middle.y - moved.y}));
    view->free_span = greater(viewport->area.width, 1) / viewport->pixels_per_unit * view->zoom;
}

void map_view_zoom(View *view, const Scene *scene, const Viewport *viewport, ScreenPoint at, double factor) {
    const double zoom = clamp(view->zoom * factor, LEAST_ZOOM, MOST_ZOOM);
    const PlanePoint center =
        plane_lerp(viewport_to_plane(viewport, at), viewport->center, view->zoom / zoom);
    const double frame_width = greater(viewport->area.width, 1) / viewport->pixels_per_unit * view->zoom;
    const bool follows =
        view->mode == CAMERA_MODE_FOLLOW && replay_entity(&scene->match->replay, view->followed);
    view->zoom = zoom;
    if (view->is_free) {
        view->free_center = within_reach(center);
    } else if (!follows) {
        view->shift = (PlanePoint){
            clamp(view->shift.a + (center.a - viewport->center.a) / frame_width, -MOST_PAN, MOST_PAN),
            clamp(view->shift.b + (center.b - viewport->center.b) / frame_width, -MOST_PAN, MOST_PAN)};
    }
}

typedef struct {
    Rect place; /* empty if there is no room for it */
    double length;
    char text[64];
} ScaleBar;

/* At the left of the foot, or as near there as is free. */
static ScaleBar place_scale_bar(const Painter *painter, const Scene *scene, const Viewport *viewport,
                                const MapViewLayout *layout) {
    const Rect area = layout->area;
    const double points_per_unit = viewport->pixels_per_unit / painter->scale;
    const double longest = lesser(170, area.width / 4), units = round_length_under(longest / points_per_unit);
    ScaleBar bar = {.length = units * points_per_unit};
    text_format(bar.text, sizeof bar.text, "%s %s", number_rounded(units, 9).text,
                scene->match->unit ? scene->match->unit : "");
    const double text =
        lesser(paint_text_width(painter, bar.text, text_plain(THEME_SIZE_TINY, THEME_TEXT)), 110);
    for (int32_t i = 0; i < SCALE_BAR_PLACES / 2; i++) {
        /* By its longest, so that it does not hop about as the view zooms. */
        const Rect room = {area.x + MAP_MARGIN + area.width * i / SCALE_BAR_PLACES, rect_bottom(area) - 24,
                           longest + 60, 18};
        if (rect_overlaps_any(room, layout->covered, layout->covered_count)) continue;
        bar.place = (Rect){room.x, room.y, bar.length + THEME_GAP + text, room.height};
        break;
    }
    return bar;
}

static void draw_scale_bar(const Painter *painter, const ScaleBar *bar) {
    if (bar->place.width <= 0) return;
    const Rect line = {bar->place.x, bar->place.y + 10, bar->length, 1.5};
    paint_rect(painter, line, THEME_TEXT_SOFT);
    paint_rect(painter, (Rect){line.x, line.y - 5, 1.5, 5}, THEME_TEXT_SOFT);
    paint_rect(painter, (Rect){rect_right(line) - 1.5, line.y - 5, 1.5, 5}, THEME_TEXT_SOFT);
    paint_text(painter, (Rect){rect_right(line) + THEME_GAP, bar->place.y, 110, bar->place.height}, bar->text,
               (TextStyle){THEME_SIZE_TINY, THEME_TEXT_SOFT, .halo = true});
}

void map_view_draw_heat_legend(const Painter *painter, const HeatLayer *heat, Rect area) {
    heat_draw_legend(&painter->canvas, painter->renderer->fonts, heat, painter_pixels(painter, area),
                     painter->scale);
}

static void float_heat_legend(const Painter *painter, const HeatLayer *heat, Rect area) {
    const double width = lesser(HEAT_LEGEND_WIDTH + 24, area.width - 2 * THEME_GAP),
                 height = HEAT_LEGEND_HEIGHT + 16;
    const Rect legend = {area.x + THEME_GAP, rect_bottom(area) - FOOT_HEIGHT - height, width, height};
    paint_rounded(painter, legend, THEME_CORNER, THEME_PILL);
    map_view_draw_heat_legend(painter, heat, rect_inset(legend, 12, 8));
}

static void draw_inset(MapView *map_view, const Painter *painter, const Scene *scene, const Inset *inset,
                       const Viewport *main_view) {
    const Rect place = inset->place;
    const double scale = painter->scale * clamp(place.width / 520, 0.45, 0.8);
    const Lens lens = {frame(painter_pixels(painter, place), inset->shot, scene, 6 * painter->scale, 0),
                       scale, .detail = DETAIL_INSET};
    scene_draw(painter->renderer, &map_view->inset, &painter->canvas, scene, &lens);
    const Painter inside = painter_clipped(painter, place);
    if (inset->subject == INSET_WHOLE_MAP) {
        shape_outline(&inside.canvas, viewport_rect(&lens.viewport, viewport_visible(main_view)),
                      2 * painter->scale, painter->scale, color_fade(THEME_TEXT, 0.55));
    } else if (inset->subject == INSET_CUT) {
        cones_paint_camera_name(&inside, scene, place);
    } else {
        paint_pill(&inside,
                   (Rect){place.x + THEME_GAP / 2.0, place.y + THEME_GAP / 2.0, place.width - THEME_GAP, 24},
                   scene_label(scene, inset->followed, scene->t).text,
                   text_bold(THEME_SIZE_SMALL, THEME_TEXT), COLOR_NONE);
    }
}

static void draw_framed_inset(MapView *map_view, const Painter *painter, const Scene *scene,
                              const MapViewLayout *layout, const Inset *inset, const Viewport *main_view) {
    if (inset->subject == INSET_NOTHING) return;
    const Rect pixels = painter_pixels(painter, inset->place);
    const bool is_fading = inset->faded > 0 && canvas_resize(&map_view->under_inset, (int32_t)pixels.width,
                                                             (int32_t)pixels.height);
    if (is_fading)
        canvas_copy(&map_view->under_inset, &painter->canvas, -(int32_t)pixels.x, -(int32_t)pixels.y);
    draw_inset(map_view, painter, scene, inset, main_view);
    const bool has_own_place = inset_has_own_place(layout);
    if (has_own_place) {
        shape_round_off(&painter->canvas, painter_pixels(painter, inset->place),
                        THEME_CORNER * painter->scale, layout->around_inset);
    }
    paint_outline(painter, inset->place, has_own_place ? THEME_CORNER : 0, THEME_BORDER);
    if (is_fading)
        canvas_overlay(&painter->canvas, &map_view->under_inset, (int32_t)pixels.x, (int32_t)pixels.y,
                       inset->faded);
}

/* Whether someone other than the user has turned the view. */
static bool may_look_away(const Scene *scene) {
    const View *view = scene->view;
    if (view->is_free || scene->heat) return false;
    return scene->is_directed || view->mode == CAMERA_MODE_AUTO ||
           (view->mode == CAMERA_MODE_CUTS && !director_cut(scene->match, scene->t).is_whole_map);
}

void map_view_draw(MapView *map_view, const Painter *painter, const Scene *scene,
                   const MapViewLayout *layout) {
    if (!painter_draws(painter) || layout->area.width < 1 || layout->area.height < 1) return;
    Rect covered[MOST_COVERED + 2];
    Lens lens = {map_view_viewport(painter, scene, layout), painter->scale,
                 layout->bare ? DETAIL_BARE : DETAIL_FULL, .covered = covered};
    for (size_t i = 0; i < layout->covered_count && lens.covered_count < MOST_COVERED; i++) {
        if (layout->covered[i].width > 0 && layout->covered[i].height > 0)
            covered[lens.covered_count++] = painter_pixels(painter, layout->covered[i]);
    }
    ScreenPoint pointer;
    if (layout->pointer) {
        pointer = (ScreenPoint){layout->pointer->x * painter->scale, layout->pointer->y * painter->scale};
        lens.pointer = &pointer;
    }
    if (layout->bare) {
        scene_draw(painter->renderer, &map_view->main, &painter->canvas, scene, &lens);
        return;
    }
    const Inset inset = inset_choose(scene, layout, &lens.viewport, painter->scale);
    /* A directed view never holds one scale long enough to read it. */
    const ScaleBar bar =
        scene->is_directed ? (ScaleBar){0} : place_scale_bar(painter, scene, &lens.viewport, layout);
    if (inset.subject != INSET_NOTHING) covered[lens.covered_count++] = painter_pixels(painter, inset.place);
    if (bar.place.width > 0) covered[lens.covered_count++] = painter_pixels(painter, bar.place);
    lens.has_arrows = may_look_away(scene);
    lens.names_camera = inset.subject != INSET_CUT && !scene->is_directed && !scene->heat;
    scene_draw(painter->renderer, &map_view->main, &painter->canvas, scene, &lens);
    draw_framed_inset(map_view, painter, scene, layout, &inset, &lens.viewport);
    const Painter inside = painter_clipped(painter, layout->area);
    draw_scale_bar(&inside, &bar);
    if (scene->heat && !layout->without_legend) float_heat_legend(&inside, scene->heat, layout->area);
}

void map_view_free(MapView *map_view) {
    scene_cache_free(&map_view->inset);
    canvas_free(&map_view->under_inset);
    scene_cache_free(&map_view->main);
}
