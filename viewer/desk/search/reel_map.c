/* The map while a search's moments are on it. */
#include "viewer/desk/search/search_panels.h"
#include "viewer/player/reel/reel_view.h"
#include "viewer/player/reel/together.h"

static void point_out_trace(const PanelContext *context, uint32_t index) {
    const Reel *reel = &context->search->reel;
    const Found *moment = &reel->found->items[index];
    char tip[sizeof context->gui->tip];
    text_format(tip, sizeof tip, "%.100s  ·  %.100s  ·  %s  ·  click to open",
                reel_match_name(reel, moment).text, found_title(moment).text,
                millis_format(moment->start, 1).text);
    gui_tip(context->gui, rect_around(context->gui->pointer.at, 20, 24), tip);
}

static void draw_limit(const Reel *reel, const Painter *painter, Rect area) {
    char text[96];
    text_format(text, sizeof text, "The first %d of %zu", OVERLAY_MOST_TRACES, reel->found->count);
    paint_pill(painter, (Rect){area.x + 8, area.y + 8, area.width - 16, 24}, text,
               text_plain(THEME_SIZE_SMALL, THEME_TEXT), COLOR_NONE);
}

void reel_map_pass(MapPanel *panel, const PanelContext *context, Rect area) {
    Gui *gui = context->gui;
    Reel *reel = &context->search->reel;
    const bool is_together = reel->style == REEL_TOGETHER;
    const Painter painter = painter_clipped(&gui->painter, area),
                  measuring = painter_clipped(&painter, (Rect){0});
    const Rect caption = is_together ? (Rect){0} : reel_caption_draw(reel, &measuring, area);
    MapViewLayout layout = {area, .covered = &caption, .covered_count = 1, .without_inset = true};
    if (!is_together) layout.focus = (Rect){area.x, area.y, area.width, area.height - REEL_CAPTION_ROOM + 20};
    const Scene scene = viewing_scene(&reel->stage);
    panel->viewport = map_view_viewport(&painter, &scene, &layout);

    Millis clock = 0;
    const bool may_pick =
        is_together && gui_hovers(gui, area) && context->toolbox->tool == TOOL_SELECT && !gui->pointer.down;
    const uint32_t pointed_at =
        may_pick ? together_pick(reel, &painter, area, gui->pointer.at, &clock) : NO_INDEX;
    if (is_together) {
        together_draw(reel, &panel->map_view.main, &painter, area,
                      pointed_at != NO_INDEX ? pointed_at : (uint32_t)reel->index);
        if (reel->found->count > OVERLAY_MOST_TRACES) draw_limit(reel, &painter, area);
    } else {
        map_view_draw(&panel->map_view, &gui->painter, &scene, &layout);
        reel_caption_draw(reel, &painter, area);
    }

    const Found *moment = reel_moment(reel);
    const Board board = {&painter, scene.match, panel->viewport, moment->start + reel_clock(reel),
                         view_floor(scene.view, scene.match, scene.t)};
    const MapTouch touch = map_panel_touch(panel, context, &reel->stage, &layout, &board);
    if (pointed_at != NO_INDEX && touch.hovered) point_out_trace(context, pointed_at);
    if (!touch.clicked) return;
    if (pointed_at == NO_INDEX) {
        map_panel_click_ground(context, &board, touch.at);
        return;
    }
    const Found *picked = &reel->found->items[pointed_at];
    reel_go_to(reel, pointed_at, &context->ui->problems);
    panel_go_to_source(
        context, (Errand){.index = picked->match, .t = picked->start + clock, .entity = picked->entity});
}
