#include "viewer/desk/panels/panel.h"

#include "maps/save/map_save.h"
#include "viewer/player/ghost_legend.h"
#include "viewer/player/map_gestures.h"
#include "viewer/raster/shapes.h"
#include "viewer/scene/heat_picture.h"

#define PICK_SLACK 7
#define MOST_NOTES_SHOWN 300

static ScreenPoint in_points(const MapPanel *panel, const PanelContext *context, PlanePoint at) {
    const ScreenPoint pixels = viewport_to_screen(&panel->viewport, at);
    return (ScreenPoint){pixels.x / context->gui->painter.scale, pixels.y / context->gui->painter.scale};
}

static void draw_notes(MapPanel *panel, const PanelContext *context, const Painter *painter) {
    const Match *match = &context->viewing->match;
    const Rect area = painter_bounds(painter);
    for (size_t i = 0; i < context->notes->notes.list.count && i < MOST_NOTES_SHOWN; i++) {
        const Note *note = &context->notes->notes.list.items[i];
        const ScreenPoint at =
            in_points(panel, context, match_plane(match, coordinates_to_world(note->pos, match->axes)));
        if (note->pos.count == 0 || !rect_contains(area, at)) continue;
        const Rect flag = {at.x - 6, at.y - 20, 20, 22};
        const bool is_now = llabs(context->viewing->playback.t - note->t) <= NOTE_SHOWS_FOR_MS;
        paint_icon(painter, ICON_FLAG, (ScreenPoint){at.x, at.y - 8}, 16,
                   color_fade(THEME_NOTE, is_now ? 1 : 0.45));
        if (is_now)
            paint_pill(painter, (Rect){at.x - 140, at.y - 46, 280, 24}, note->text,
                       text_aligned(text_plain(THEME_SIZE_SMALL, THEME_NOTE), ALIGN_CENTER), COLOR_NONE);
        if (gui_hovers(context->gui, flag)) gui_tip(context->gui, flag, note->text);
    }
}

static void map_buttons(MapPanel *panel, const PanelContext *context, Rect area) {
    const Viewing *viewing = context->viewing;
    const Painter *painter = &context->gui->painter;
    const int32_t floor = view_floor(&viewing->view, &viewing->match, viewing->playback.t);
    Rect row = {area.x, rect_bottom(area) - 28, area.width - 6, 24};
    if (area.width < 420) return;
    paint_rounded(painter, (Rect){rect_right(row) - 84, row.y, 84, row.height}, THEME_CORNER, THEME_PILL);
    ui_button(
        context->ui, rect_take_right(&row, 34),
        (Button){.label = "Fit", .tip = "Undo the zoom, or show the whole map (Z)", .size = THEME_SIZE_SMALL},
        ACTION_FIT);
    ui_button(context->ui, rect_take_right(&row, 25),
              (Button){"zoom in", "+", .tip = "Zoom in (+, or the wheel)"}, ACTION_ZOOM_IN);
    ui_button(context->ui, rect_take_right(&row, 25),
              (Button){"zoom out", "−", .tip = "Zoom out (-, or the wheel)"}, ACTION_ZOOM_OUT);

    Rect above = {area.x, row.y - 30, area.width - 6, 26};
    if (map_bare_image(&viewing->match.map) && !panel->tool.kind) {
        const Rect rect = rect_take_right(&above, 100);
        paint_rounded(painter, rect, THEME_CORNER, THEME_PILL);
        ui_button(
            context->ui, rect,
            (Button){.label = "Align image", .tip = "Match two points of the image with the routes (A)"},
            ACTION_ALIGN);
    }
    if (floor == NO_FLOOR) return;
    Rect strip = rect_take_right(&above, 170);
    paint_rounded(painter, strip, THEME_CORNER, THEME_PILL);
    ui_button(context->ui, rect_take_left(&strip, 26),
              (Button){"floor down", "↓", .tip = "Floor below (PageDown)"}, ACTION_FLOOR_DOWN);
    ui_button(context->ui, rect_take_right(&strip, 26),
              (Button){"floor up", "↑", .tip = "Floor above (PageUp)"}, ACTION_FLOOR_UP);
    paint_text(painter, strip, viewing->match.map.floors.items[floor].name,
               text_aligned(text_bold(THEME_SIZE_SMALL, THEME_TEXT), ALIGN_CENTER));
}

static void ask_for_moments(const PanelContext *context, PlanePoint at) {
    context->heat->spot = heat_spot(&context->viewing->heat, at, 1);
    context->heat->wants_moments = true;
}

static const Entity *entity_under(MapPanel *panel, const PanelContext *context, ScreenPoint at_px) {
    const Replay *replay = &context->viewing->match.replay;
    const uint32_t index = scene_pick(&panel->map_view.main, at_px, PICK_SLACK * context->gui->painter.scale);
    return index < replay->entities.count ? &replay->entities.items[index] : NULL;
}

static void click_map(MapPanel *panel, const PanelContext *context, MapTouch touch) {
    Viewing *viewing = context->viewing;
    const Entity *entity = entity_under(panel, context, touch.at_px);
    if (panel->tool.kind) {
        panel->tool.kind->click(panel->tool.state, viewing, touch.at, &context->ui->problems);
    } else if (entity && entity->id < viewing->ghosts.list.count) {
        const Ghost *ghost = &viewing->ghosts.list.items[entity->id];
        panel_go_to_source(
            context,
            (Errand){.index = ghost->source, .t = viewing->playback.t + ghost->offset, .entity = ghost->id});
    } else if (entity && context->gui->pointer.twice) {
        team_roster_follow(context->roster, context->viewing, entity->id);
    } else if (entity) {
        viewing_select(context->viewing, entity->id);
    } else if (viewing->shows_heat) {
        ask_for_moments(context, touch.at);
    }
}

static void hover_map(MapPanel *panel, const PanelContext *context, MapTouch touch) {
    const Viewing *viewing = context->viewing;
    const Entity *entity = panel->tool.kind ? NULL : entity_under(panel, context, touch.at_px);
    const Life *life = entity ? entity_nearest_life(entity, viewing->playback.t) : NULL;
    if (!life || context->gui->pointer.down) return;
    const bool is_ghost = entity->id < viewing->ghosts.list.count;
    const char *details = is_ghost                 ? viewing_ghost_file(viewing, entity->id)
                          : life->description.team ? life->description.team
                                                   : entity_kind_name(life->description.kind);
    char tip[300];
    text_format(tip, sizeof tip, "%s  ·  %s%s", entity_label(entity, viewing->playback.t).text, details,
                is_ghost ? "  ·  click to open" : "");
    gui_tip(context->gui, rect_around(context->gui->pointer.at, 20, 24), tip);
}

static void draw_readout(MapPanel *panel, const PanelContext *context, const Painter *painter, Rect area) {
    const PlanePoint at = panel->is_pointed_at ? panel->pointed_at : panel->viewport.center;
    const TextStyle style = {THEME_SIZE_TINY, panel->is_pointed_at ? THEME_TEXT_SOFT : THEME_TEXT_FAINT,
                             .align = ALIGN_RIGHT, .halo = true};
    const Rect box = {area.x + area.width * 0.4, rect_bottom(area) - 25,
                      area.width * 0.6 - (area.width < 420 ? 10 : 102), 18};
    paint_text(painter, box,
               position_text(context, axes_to_world(context->viewing->match.axes, at, 0), false).text, style);
}

static void draw_tool(const MapPanel *panel, const Painter *painter, Rect area) {
    const MapTool *tool = &panel->tool;
    tool->kind->draw(tool->state, painter, &panel->viewport);
    paint_pill(painter, (Rect){area.x + 8, area.y + 8, area.width - 16, 32}, tool->kind->prompt(tool->state),
               text_aligned(text_bold(14, THEME_CAMERA), ALIGN_CENTER), COLOR_NONE);
}

static void comparison_pass(MapPanel *panel, const PanelContext *context, Rect area) {
    const Viewing *viewing = context->viewing;
    const Painter *painter = &context->gui->painter;
    const MapDrawing drawing = {&viewing->match,
                                &viewing->assets,
                                {.area = painter_pixels(painter, area)},
                                view_floor(&viewing->view, &viewing->match, viewing->playback.t),
                                painter->scale,
                                .without_labels = false};
    if (painter_draws(painter))
        heat_draw_comparison(painter->renderer, &painter->canvas, &drawing, context->heat->compared,
                             panel->compared_viewports);

    if (!gui_touch(context->gui, "map", area).clicked) return;
    const ScreenPoint at = {context->gui->pointer.at.x * painter->scale,
                            context->gui->pointer.at.y * painter->scale};
    for (size_t i = 0; i < COUNT_OF(panel->compared_viewports); i++) {
        if (rect_contains(panel->compared_viewports[i].area, at))
            ask_for_moments(context, viewport_to_plane(&panel->compared_viewports[i], at));
    }
}

static void draw_waiting(const Painter *painter, const Match *match, Rect area) {
    char text[LIMIT_PATH_BYTES + 64];
    const bool exists = platform_file_exists(match->path.text);
    text_format(text, sizeof text, "Waiting for %s to %s", match->path.text,
                exists ? "hold a match" : "be created");
    paint_pill(painter, rect_around(rect_center(area), area.width - 40, 44), text,
               text_aligned(text_bold(THEME_SIZE_TITLE, THEME_TEXT), ALIGN_CENTER), COLOR_NONE);
}

void map_panel_pass(MapPanel *panel, const PanelContext *context, Rect area, Rect inset,
                    bool has_side_panel) {
    const Painter painter = painter_clipped(&context->gui->painter, area);
    const double controls = lesser(210, area.width * 0.3); /* the readout and the zoom buttons */
    const Rect covered[] = {ghost_legend_place(&painter, &context->viewing->ghosts, area),
                            {rect_right(area) - controls, rect_bottom(area) - 28, controls, 28}};
    const MapViewLayout layout = {
        area, inset, THEME_PANEL, covered, COUNT_OF(covered), .without_legend = has_side_panel};
    const Scene scene = viewing_scene(context->viewing);
    panel->viewport = map_view_viewport(&painter, &scene, &layout);
    if (context->heat->shows_comparison) {
        comparison_pass(panel, context, area);
        return;
    }
    map_view_draw(&panel->map_view, &context->gui->painter, &scene, &layout);
    if (context->feed->tab == TAB_MOMENTS)
        shape_outline(&painter.canvas, viewport_rect(&panel->viewport, context->heat->spot), 0, painter.scale,
                      THEME_TEXT);
    ghost_legend_draw(&painter, &context->viewing->ghosts, area);
    draw_notes(panel, context, &painter);
    if (context->viewing->playback.growing && scene.match->replay.point_count == 0)
        draw_waiting(&painter, scene.match, area);
    if (panel->tool.kind) draw_tool(panel, &painter, area);
    map_buttons(panel, context, area);

    const MapTouch touch = map_gestures(context->gui, context->viewing, &layout, &panel->dragged_to);
    panel->is_pointed_at = touch.hovered;
    panel->pointed_at = touch.at;
    if (touch.clicked) click_map(panel, context, touch);
    if (touch.hovered && !context->gui->tip[0]) hover_map(panel, context, touch);
    draw_readout(panel, context, &painter, area);
}

WorldPoint map_panel_place_in_mind(const MapPanel *panel, const Viewing *viewing) {
    const Match *match = &viewing->match;
    const Pose pose =
        viewing_selection(viewing) ? entity_pose(viewing_selection(viewing), viewing->playback.t) : (Pose){0};
    if (pose.placed && !panel->is_pointed_at) return pose.pos;
    const int32_t floor = view_floor(&viewing->view, match, viewing->playback.t);
    const MapFloor *level = floor == NO_FLOOR ? NULL : &match->map.floors.items[floor];
    const double height = level && !(level->min_height <= 0 && level->max_height > 0)
                              ? clamp(0, level->min_height, level->max_height - 0.001)
                              : 0;
    const PlanePoint at = panel->is_pointed_at ? panel->pointed_at : panel->viewport.center;
    /* To a fraction of a pixel: more digits would be noise. */
    const double grain = pow(10, ceil(log10(clamp(panel->viewport.pixels_per_unit * 4, 1, 1e6))));
    return axes_to_world(
        match->axes,
        (PlanePoint){round(clamp(at.a, -LIMIT_COORDINATE, LIMIT_COORDINATE) * grain) / grain,
                     round(clamp(at.b, -LIMIT_COORDINATE, LIMIT_COORDINATE) * grain) / grain},
        height);
}
