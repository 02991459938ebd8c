#include "viewer/desk/desk_layout.h"

#include "maps/save/map_save.h"
#include "viewer/player/ghost_legend.h"
#include "viewer/raster/shapes.h"
#include "viewer/scene/heat_picture.h"

#define PICK_SLACK 7
#define NOTE_SHOWS_FOR_MS 4000
#define MOST_NOTES_SHOWN 300

static ScreenPoint in_points(const App *app, PlanePoint at) {
    const ScreenPoint pixels = viewport_to_screen(&app->desk->viewport, at);
    return (ScreenPoint){pixels.x / app->gui.painter.scale, pixels.y / app->gui.painter.scale};
}

static void draw_notes(App *app, const Painter *painter) {
    const Desk *desk = app->desk;
    const Match *match = &desk->viewing.match;
    const Rect area = painter_bounds(painter);
    for (size_t i = 0; i < desk->notes.list.count && i < MOST_NOTES_SHOWN; i++) {
        const Note *note = &desk->notes.list.items[i];
        const ScreenPoint at =
            in_points(app, match_plane(match, coordinates_to_world(note->pos, match->axes)));
        if (note->pos.count == 0 || !rect_contains(area, at)) continue;
        const Rect flag = {at.x - 6, at.y - 20, 20, 22};
        const bool is_now = llabs(desk->viewing.playback.t - note->t) <= NOTE_SHOWS_FOR_MS;
        paint_icon(painter, ICON_FLAG, (ScreenPoint){at.x, at.y - 8}, 16,
                   color_fade(THEME_NOTE, is_now ? 1 : 0.45));
        if (is_now)
            paint_pill(painter, (Rect){at.x - 140, at.y - 46, 280, 24}, note->text,
                       text_aligned(text_plain(THEME_SIZE_SMALL, THEME_NOTE), ALIGN_CENTER), COLOR_NONE);
        if (gui_hovers(&app->gui, flag)) gui_tip(&app->gui, flag, note->text);
    }
}

static void map_buttons(App *app, Rect area) {
    const Viewing *viewing = &app->desk->viewing;
    const Painter *painter = &app->gui.painter;
    const int32_t floor = view_floor(&viewing->view, &viewing->match, viewing->playback.t);
    Rect row = {area.x, rect_bottom(area) - 28, area.width - 6, 24};
    if (area.width < 420) return;
    paint_rounded(painter, (Rect){rect_right(row) - 84, row.y, 84, row.height}, THEME_CORNER, THEME_PILL);
    app_button(
        app, rect_take_right(&row, 34),
        (Button){.label = "Fit", .tip = "Undo the zoom, or show the whole map (Z)", .size = THEME_SIZE_SMALL},
        ACTION_FIT);
    app_button(app, rect_take_right(&row, 25), (Button){"zoom in", "+", .tip = "Zoom in (+, or the wheel)"},
               ACTION_ZOOM_IN);
    app_button(app, rect_take_right(&row, 25), (Button){"zoom out", "−", .tip = "Zoom out (-, or the wheel)"},
               ACTION_ZOOM_OUT);

    Rect above = {area.x, row.y - 30, area.width - 6, 26};
    if (map_bare_image(&viewing->match.map) && !app->desk->alignment.is_active) {
        const Rect rect = rect_take_right(&above, 100);
        paint_rounded(painter, rect, THEME_CORNER, THEME_PILL);
        app_button(
            app, rect,
            (Button){.label = "Align image", .tip = "Match two points of the image with the routes (A)"},
            ACTION_ALIGN);
    }
    if (floor == NO_FLOOR) return;
    Rect strip = rect_take_right(&above, 170);
    paint_rounded(painter, strip, THEME_CORNER, THEME_PILL);
    app_button(app, rect_take_left(&strip, 26), (Button){"floor down", "↓", .tip = "Floor below (PageDown)"},
               ACTION_FLOOR_DOWN);
    app_button(app, rect_take_right(&strip, 26), (Button){"floor up", "↑", .tip = "Floor above (PageUp)"},
               ACTION_FLOOR_UP);
    paint_text(painter, strip, viewing->match.map.floors.items[floor].name,
               text_aligned(text_bold(THEME_SIZE_SMALL, THEME_TEXT), ALIGN_CENTER));
}

static void ask_for_moments(Desk *desk, PlanePoint at) {
    desk->hot_spot = heat_spot(&desk->viewing.heat, at, 1);
    desk->wants_moments = true;
}

static const Entity *entity_under(const App *app, ScreenPoint at_px) {
    const Replay *replay = &app->desk->viewing.match.replay;
    const uint32_t index = scene_pick(&app->desk->map_view.main, at_px, PICK_SLACK * app->gui.painter.scale);
    return index < replay->entities.count ? &replay->entities.items[index] : NULL;
}

static void click_map(App *app, MapTouch touch) {
    Desk *desk = app->desk;
    Viewing *viewing = &desk->viewing;
    const Entity *entity = entity_under(app, touch.at_px);
    if (desk->alignment.is_active) {
        image_alignment_click(&desk->alignment, viewing, touch.at, &app->problems);
    } else if (entity && entity->id < viewing->ghosts.list.count) {
        const Ghost *ghost = &viewing->ghosts.list.items[entity->id];
        desk_go_to_source(
            app,
            (Errand){.index = ghost->source, .t = viewing->playback.t + ghost->offset, .entity = ghost->id});
    } else if (entity && app->gui.pointer.twice) {
        desk_follow(desk, entity->id);
    } else if (entity) {
        desk_select(desk, entity->id);
    } else if (viewing->shows_heat) {
        ask_for_moments(desk, touch.at);
    }
}

static void hover_map(App *app, MapTouch touch) {
    const Viewing *viewing = &app->desk->viewing;
    const Entity *entity = app->desk->alignment.is_active ? NULL : entity_under(app, touch.at_px);
    const Life *life = entity ? entity_nearest_life(entity, viewing->playback.t) : NULL;
    if (!life || app->gui.pointer.down) return;
    const bool is_ghost = entity->id < viewing->ghosts.list.count;
    const char *details = is_ghost                 ? viewing_ghost_file(viewing, entity->id)
                          : life->description.team ? life->description.team
                                                   : entity_kind_name(life->description.kind);
    char tip[300];
    text_format(tip, sizeof tip, "%s  ·  %s%s", entity_label(entity, viewing->playback.t).text, details,
                is_ghost ? "  ·  click to open" : "");
    gui_tip(&app->gui, rect_around(app->gui.pointer.at, 20, 24), tip);
}

static void draw_readout(const App *app, const Painter *painter, Rect area) {
    const Desk *desk = app->desk;
    const PlanePoint at = desk->points_at_map ? desk->pointed_at : desk->viewport.center;
    const TextStyle style = {THEME_SIZE_TINY, desk->points_at_map ? THEME_TEXT_SOFT : THEME_TEXT_FAINT,
                             .align = ALIGN_RIGHT, .halo = true};
    const Rect box = {area.x + area.width * 0.4, rect_bottom(area) - 25,
                      area.width * 0.6 - (area.width < 420 ? 10 : 102), 18};
    paint_text(painter, box, position_text(desk, axes_to_world(desk->viewing.match.axes, at, 0), false).text,
               style);
}

static void draw_alignment(const App *app, const Painter *painter, Rect area) {
    const ImageAlignment *alignment = &app->desk->alignment;
    for (size_t i = alignment->click_count % 2;
         i < alignment->click_count && alignment->click_count < ALIGNMENT_CLICKS; i += 2) {
        paint_icon(painter, ICON_TARGET, in_points(app, alignment->clicks[i]), 18, THEME_CAMERA);
    }
    paint_pill(painter, (Rect){area.x + 8, area.y + 8, area.width - 16, 32},
               image_alignment_prompt(alignment), text_aligned(text_bold(14, THEME_CAMERA), ALIGN_CENTER),
               COLOR_NONE);
}

static void comparison_pass(App *app, Rect area) {
    Desk *desk = app->desk;
    const Viewing *viewing = &desk->viewing;
    const Painter *painter = &app->gui.painter;
    const MapDrawing drawing = {&viewing->match,
                                &viewing->assets,
                                {.area = painter_pixels(painter, area)},
                                view_floor(&viewing->view, &viewing->match, viewing->playback.t),
                                painter->scale,
                                .without_labels = false};
    if (painter_draws(painter))
        heat_draw_comparison(painter->renderer, &painter->canvas, &drawing, desk->compared,
                             desk->compared_viewports);

    if (!gui_touch(&app->gui, "map", area).clicked) return;
    const ScreenPoint at = {app->gui.pointer.at.x * painter->scale, app->gui.pointer.at.y * painter->scale};
    for (size_t i = 0; i < COUNT_OF(desk->compared_viewports); i++) {
        if (rect_contains(desk->compared_viewports[i].area, at))
            ask_for_moments(desk, viewport_to_plane(&desk->compared_viewports[i], at));
    }
}

static void draw_waiting(const Painter *painter, const Match *match, Rect area) {
    char text[LIMIT_PATH_BYTES + 64];
    const bool exists = platform_file_facts(match->path.text).kind != FILE_MISSING;
    text_format(text, sizeof text, "Waiting for %s to %s", match->path.text,
                exists ? "hold a match" : "be created");
    paint_pill(painter, rect_around(rect_center(area), area.width - 40, 44), text,
               text_aligned(text_bold(THEME_SIZE_TITLE, THEME_TEXT), ALIGN_CENTER), COLOR_NONE);
}

void map_panel_pass(App *app, Rect area, Rect inset, bool has_side_panel) {
    Desk *desk = app->desk;
    const Painter painter = painter_clipped(&app->gui.painter, area);
    const MapViewLayout layout = {area, inset, THEME_PANEL, .without_legend = has_side_panel};
    const Scene scene = viewing_scene(&desk->viewing);
    desk->viewport = map_view_viewport(&painter, &scene, &layout);
    if (desk->shows_comparison) {
        comparison_pass(app, area);
        return;
    }
    map_view_draw(&desk->map_view, &app->gui.painter, &scene, &layout);
    if (desk->tab == TAB_MOMENTS)
        shape_outline(&painter.canvas, viewport_rect(&desk->viewport, desk->hot_spot), 0, painter.scale,
                      THEME_TEXT);
    ghost_legend_draw(&painter, &desk->viewing.ghosts, area);
    draw_notes(app, &painter);
    if (desk->viewing.playback.growing && scene.match->replay.point_count == 0)
        draw_waiting(&painter, scene.match, area);
    if (desk->alignment.is_active) draw_alignment(app, &painter, area);
    map_buttons(app, area);

    const MapTouch touch = map_gestures(&app->gui, &desk->viewing, &layout, &desk->dragged_to);
    desk->points_at_map = touch.hovered;
    desk->pointed_at = touch.at;
    if (touch.clicked) click_map(app, touch);
    if (touch.hovered && !app->gui.tip[0]) hover_map(app, touch);
    draw_readout(app, &painter, area);
}
