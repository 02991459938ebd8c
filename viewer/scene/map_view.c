#include "viewer/scene/map_view.h"

#include "formats/base/number.h"
#include "viewer/playback/director.h"
#include "viewer/raster/shapes.h"
#include "viewer/scene/heat_picture.h"

#define FOOT_HEIGHT 30 /* under the map, for the scale bar */
#define MAP_MARGIN 22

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
    const double foot = shot.is_whole_map ? lesser(foot_px, area.height / 10) : 0;
    const Rect above_foot = {area.x, area.y, area.width, area.height - foot};
    const double margin = lesser(margin_px, lesser(area.width, area.height) / 16);
    Viewport viewport = viewport_fit(above_foot, shot.box, scene->match->axes, margin);
    if (shot.may_slide) keep_on_map(&viewport, shot.box, scene->match->bounds, margin);
    viewport.center = viewport_to_plane(&viewport, rect_center(area));
    viewport.area = area;
    return viewport;
}

static bool inset_has_own_place(const MapViewLayout *layout) {
    return layout->inset.width > 0 && layout->inset.height > 0;
}

static double corner_inset_width(Rect area) {
    return clamp(area.width * 0.24, 110, 320);
}

/* The points on the right that the whole map leaves free, so that the inset hides none of it. It is kept all
 * through an overview, or the map would jump at the first cut. Heat wants the room more. */
static double room_for_inset(const Scene *scene, const MapViewLayout *layout) {
    const bool floats =
        !layout->bare && !inset_has_own_place(layout) && !scene->heat && scene->match->replay.cuts.count > 0;
    const double width = corner_inset_width(layout->area);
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
    const Rect beside_inset = {area.x, area.y, area.width - room_for_inset(scene, layout) * scale,
                               area.height};
    const Shot shot =
        scene->is_directed ? scene->shot : director_shot(scene->match, view, scene->t, scene->speed);
    Viewport viewport =
        frame(beside_inset, shot, scene, MAP_MARGIN * scale, (FOOT_HEIGHT - MAP_MARGIN + 6) * scale);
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

static void draw_camera_name(const Painter *painter, const Scene *scene, Rect area) {
    const uint32_t active = match_active_camera(scene->match, scene->t);
    if (active == NO_INDEX) return;
    paint_pill(painter,
               (Rect){area.x + THEME_GAP / 2.0, area.y + THEME_GAP / 2.0, area.width - THEME_GAP, 24},
               match_camera(scene->match, active, scene->t).label,
               text_bold(area.width < 200 ? THEME_SIZE_TINY : THEME_SIZE_SMALL, THEME_TEXT),
               area.width < 160 ? COLOR_NONE : THEME_ALERT);
}

static void draw_scale_bar(const Painter *painter, const Scene *scene, const Viewport *viewport, Rect area) {
    const double points_per_unit = viewport->pixels_per_unit / painter->scale;
    const double length = round_length_under(lesser(170, area.width / 4) / points_per_unit);
    const Rect bar = {area.x + MAP_MARGIN, rect_bottom(area) - 14, length * points_per_unit, 1.5};
    char text[64];
    text_format(text, sizeof text, "%s %s", number_rounded(length, 9).text,
                scene->match->unit ? scene->match->unit : "");
    paint_rect(painter, bar, THEME_TEXT_SOFT);
    paint_rect(painter, (Rect){bar.x, bar.y - 5, 1.5, 5}, THEME_TEXT_SOFT);
    paint_rect(painter, (Rect){rect_right(bar) - 1.5, bar.y - 5, 1.5, 5}, THEME_TEXT_SOFT);
    paint_text(painter, (Rect){rect_right(bar) + THEME_GAP, bar.y - 10, 110, 18}, text,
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

static void draw_inset(MapView *map_view, const Painter *painter, const Scene *scene, Rect place,
                       const Viewport *main_view) {
    const Shot shot = main_view ? director_whole_map(scene->match) : director_cut(scene->match, scene->t);
    const double scale = painter->scale * clamp(place.width / 520, 0.45, 0.8);
    const Lens lens = {frame(painter_pixels(painter, place), shot, scene, 6 * painter->scale, 0), scale,
                       DETAIL_INSET};
    scene_draw(painter->renderer, &map_view->inset, &painter->canvas, scene, &lens);
    if (!main_view) {
        draw_camera_name(painter, scene, place);
        return;
    }
    const Canvas inside = painter_clipped(painter, place).canvas;
    shape_outline(&inside, viewport_rect(&lens.viewport, viewport_visible(main_view)), 2 * painter->scale,
                  painter->scale, color_fade(THEME_TEXT, 0.55));
}

/* Top right, unless that would cover the camera that is being shown. */
static Rect corner_place(const Painter *painter, const Scene *scene, const Viewport *viewport, Rect area) {
    const double width = corner_inset_width(area);
    Rect place = {rect_right(area) - width - THEME_GAP, area.y + THEME_GAP, width, width * 0.62};
    const uint32_t active = match_active_camera(scene->match, scene->t);
    const CameraPose camera =
        active != NO_INDEX ? match_camera(scene->match, active, scene->t) : (CameraPose){0};
    const bool is_framed = camera.placed && scene->view->mode == CAMERA_MODE_CUTS && !scene->view->is_free;
    if (is_framed && rect_contains(painter_pixels(painter, rect_inset(place, -12, -12)),
                                   viewport_to_screen(viewport, camera.cone.apex))) {
        place = (Rect){area.x + THEME_GAP, place.y + 24 + THEME_GAP, place.width, place.height};
    }
    return place.height * 2 < area.height && width * 2 < area.width ? place : (Rect){0};
}

/* The inset shows what the main view does not: the active camera's view beside the whole map, and the
 * reverse. */
static void draw_furniture(MapView *map_view, const Painter *painter, const Scene *scene,
                           const MapViewLayout *layout, const Viewport *viewport) {
    const View *view = scene->view;
    const bool shows_all = !view->is_free && view->zoom <= 1 && view->mode != CAMERA_MODE_AUTO &&
                           director_shot(scene->match, view, scene->t, scene->speed).is_whole_map;
    const bool has_own_place = inset_has_own_place(layout);
    const bool has_inset = !shows_all || (!scene->heat && !director_cut(scene->match, scene->t).is_whole_map);
    const Rect place = has_own_place ? layout->inset
                       : has_inset   ? corner_place(painter, scene, viewport, layout->area)
                                     : (Rect){0};
    if (place.width > 0) draw_inset(map_view, painter, scene, place, shows_all ? NULL : viewport);
    if (has_own_place) {
        shape_round_off(&painter->canvas, painter_pixels(painter, place), THEME_CORNER * painter->scale,
                        layout->around_inset);
    }
    paint_outline(painter, place, has_own_place ? THEME_CORNER : 0, THEME_BORDER);

    const Painter inside = painter_clipped(painter, layout->area);
    if (!shows_all || (place.width <= 0 && !scene->heat)) draw_camera_name(&inside, scene, layout->area);
    draw_scale_bar(&inside, scene, viewport, layout->area);
    if (scene->heat && !layout->without_legend) float_heat_legend(&inside, scene->heat, layout->area);
}

void map_view_draw(MapView *map_view, const Painter *painter, const Scene *scene,
                   const MapViewLayout *layout) {
    if (!painter_draws(painter) || layout->area.width < 1 || layout->area.height < 1) return;
    const Lens lens = {map_view_viewport(painter, scene, layout), painter->scale,
                       layout->bare ? DETAIL_BARE : DETAIL_FULL};
    scene_draw(painter->renderer, &map_view->main, &painter->canvas, scene, &lens);
    if (!layout->bare) draw_furniture(map_view, painter, scene, layout, &lens.viewport);
}

void map_view_free(MapView *map_view) {
    scene_cache_free(&map_view->inset);
    scene_cache_free(&map_view->main);
}
