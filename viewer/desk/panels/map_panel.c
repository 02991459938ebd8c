#include "viewer/desk/panels/panel.h"

#include "maps/save/map_save.h"
#include "viewer/analysis/areas.h"
#include "viewer/player/ghost_legend.h"
#include "viewer/raster/shapes.h"
#include "viewer/scene/heat_picture.h"
#include "viewer/scene/trails.h"

#define PICK_SLACK 7
#define TRAIL_SLACK 4
#define MOST_MARKS 300

/* Notes that are not due are small flags, so that they can be found. */
static void draw_flags(const PanelContext *context, const Board *board) {
    const Notes *notes = &context->notes->notes;
    for (size_t i = 0; i < notes->list.count && i < MOST_MARKS; i++) {
        const Note *note = &notes->list.items[i];
        if (note->pos.count == 0 || note_shows_at(note, board->t)) continue;
        const ScreenPoint at = board_point(board, board_plane(board, note->pos));
        const Rect flag = {at.x - 6, at.y - 20, 20, 22};
        paint_icon(board->painter, ICON_FLAG, (ScreenPoint){at.x, at.y - 8}, 16,
                   color_fade(THEME_NOTE, 0.45));
        if (rect_contains(board_area(board), at) && gui_hovers(context->gui, flag))
            gui_tip(context->gui, flag, note->text);
    }
}

static void draw_found(const PanelContext *context, const Board *board) {
    const FoundList *found = &context->search->found;
    for (size_t i = 0; !context->viewing->shows_heat && found->count <= MOST_MARKS && i < found->count; i++) {
        if (found->items[i].has_pos)
            paint_ring(board->painter, board_point(board, match_plane(board->match, found->items[i].pos)),
                       4.5, 1.5, color_fade(THEME_MARK, 0.8));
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
    if (panel_is_searching(context)) {
        panel_search_spot(context);
    } else {
        context->heat->wants_moments = true;
    }
}

static const Entity *entity_under(MapPanel *panel, const PanelContext *context, ScreenPoint at_px) {
    const Replay *replay = &context->viewing->match.replay;
    const uint32_t index = scene_pick(&panel->map_view.main, at_px, PICK_SLACK * context->gui->painter.scale);
    return index < replay->entities.count ? &replay->entities.items[index] : NULL;
}

void map_panel_click_ground(const PanelContext *context, const Board *board, PlanePoint at) {
    Toolbox *toolbox = context->toolbox;
    const Zone *zone = zone_tool_pick(board, at);
    /* A click that only lets go of something, or ends its naming, asks nothing. */
    const bool lets_go = toolbox->has_chosen_zone || toolbox->chosen_notes;
    if (context->ui->focus == FOCUS_ZONE_NAME) return;
    toolbox_choose_zone(toolbox, zone);
    const char *name = zone ? zone->shape.name
                            : area_name_at(board->match, coordinates_to_world(board_coordinates(board, at),
                                                                              board->match->axes));
    if (name && (zone ? context->ui->focus == FOCUS_SEARCH : !lets_go))
        search_toggle_term(context->search, query_spell("in:", name).text);
}

static void open_ghost(const PanelContext *context, EntityId id, Millis t) {
    const Ghost *ghost = &context->viewing->ghosts.list.items[id];
    panel_go_to_source(context,
                       (Errand){.index = ghost->source, .t = t + ghost->offset, .entity = ghost->id});
}

static bool open_trail(const MapPanel *panel, const PanelContext *context, PlanePoint at) {
    const Scene scene = viewing_scene(context->viewing);
    Millis t = 0;
    const uint32_t index =
        context->viewing->ghosts.list.count == 0 || scene.hides_cast
            ? NO_INDEX
            : trails_pick(&scene, at,
                          TRAIL_SLACK * context->gui->painter.scale / panel->viewport.pixels_per_unit, &t);
    if (index < context->viewing->ghosts.list.count) open_ghost(context, index, t);
    return index < context->viewing->ghosts.list.count;
}

static void click_map(MapPanel *panel, const PanelContext *context, const Board *board, MapTouch touch) {
    Viewing *viewing = context->viewing;
    const Entity *entity = entity_under(panel, context, touch.at_px);
    if (panel->tool.kind) {
        panel->tool.kind->click(panel->tool.state, viewing, touch.at, &context->ui->problems);
    } else if (entity && panel_is_searching(context) && !context->gui->pointer.twice) {
        viewing_select(context->viewing, entity->id);
        panel_search_entity(context, entity);
    } else if (entity && entity->id < viewing->ghosts.list.count) {
        open_ghost(context, entity->id, viewing->playback.t);
    } else if (entity && context->gui->pointer.twice) {
        team_roster_follow(context->roster, context->viewing, entity->id);
    } else if (entity) {
        viewing_select(context->viewing, entity->id);
    } else if (viewing->shows_heat) {
        ask_for_moments(context, touch.at);
    } else if (zone_tool_pick(board, touch.at) || !open_trail(panel, context, touch.at)) {
        map_panel_click_ground(context, board, touch.at);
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

MapTouch map_panel_touch(MapPanel *panel, const PanelContext *context, Viewing *viewing,
                         const MapViewLayout *layout, const Board *board) {
    Toolbox *toolbox = context->toolbox;
    Playback *playback = &viewing->playback;
    const TimeRange range = search_range_on_board(context->search, playback);
    const ToolPass pass = {toolbox,  context->ui, board,   context->notes_in_hand,
                           playback, range.from,  range.to};
    toolbox->board = (Board){.viewport = board->viewport, board->t, board->floor};
    if (!panel->tool.kind) {
        /* The card lies on top, so it is asked first and drawn last. */
        const Painter painter = context->gui->painter;
        context->gui->painter.canvas.clip = (PixelBox){0};
        if (zone_card_pass(&pass))
            search_toggle_term(context->search, query_spell("in:", toolbox->chosen_zone.shape.name).text);
        context->gui->painter = painter;
        markup_tool_pass(&pass);
        zone_tool_pass(&pass);
        if (painter_draws(&painter)) zone_card_pass(&pass);
    }
    MapTouch touch = map_gestures(context->gui, viewing, layout, &panel->dragged_to);
    panel->is_pointed_at = touch.hovered;
    panel->pointed_at = touch.at;
    touch.hovered &= toolbox->tool == TOOL_SELECT;
    return touch;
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
    if (!scene.hides_cast) ghost_legend_draw(&painter, &context->viewing->ghosts, area);
    const Board board = {&painter, scene.match, panel->viewport, scene.t,
                         view_floor(scene.view, scene.match, scene.t)};
    draw_flags(context, &board);
    draw_found(context, &board);
    if (context->viewing->playback.growing && scene.match->replay.point_count == 0)
        draw_waiting(&painter, scene.match, area);
    if (panel->tool.kind) draw_tool(panel, &painter, area);
    map_buttons(panel, context, area);

    const MapTouch touch = map_panel_touch(panel, context, context->viewing, &layout, &board);
    if (touch.clicked) click_map(panel, context, &board, touch);
    if (touch.hovered && !context->gui->tip[0]) hover_map(panel, context, touch);
    draw_readout(panel, context, &painter, area);
}

WorldPoint map_panel_place_in_mind(const MapPanel *panel, const Viewing *viewing) {
    const Match *match = &viewing->match;
    const Pose pose = viewing_selection(viewing) && !viewing->has_shot
                          ? entity_pose(viewing_selection(viewing), viewing->playback.t)
                          : (Pose){0};
    if (pose.placed && !panel->is_pointed_at) return pose.pos;
    const Board board = {
        .match = match, panel->viewport, .floor = view_floor(&viewing->view, match, viewing->playback.t)};
    return coordinates_to_world(
        board_coordinates(&board, panel->is_pointed_at ? panel->pointed_at : panel->viewport.center),
        match->axes);
}
