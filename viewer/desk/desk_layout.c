#include "viewer/desk/desk.h"

#define TOP_BAR_HEIGHT 48
#define BAR_HEIGHT 36
#define LEGEND_HEIGHT 68
#define SIDE_MARGIN 8
#define LEAST_WIDTH_FOR_SIDE 640
#define LEAST_LIST_HEIGHT 150

/* Returns the place left for the inset, which is empty when the panel is too short to spare one. */
static Rect side_panel_pass(Desk *desk, const PanelContext *context, Rect side) {
    const Painter *painter = &context->gui->painter;
    paint_rect(painter, side, THEME_PANEL);
    paint_rect(painter, (Rect){side.x, side.y, 1, side.height}, THEME_BORDER);
    side = rect_inset(side, SIDE_MARGIN, SIDE_MARGIN);
    const double inset_height = round(side.width * 0.54);
    const Viewing *viewing = &desk->viewing;
    const bool has_inset = side.height > inset_height + 330 && !viewing->shows_heat;
    if (viewing->shows_heat && !desk->heat.shows_comparison) {
        map_view_draw_heat_legend(painter, &viewing->heat_layer,
                                  rect_inset(rect_take_top(&side, LEGEND_HEIGHT), 8, 6));
    }
    const Rect inset = has_inset ? rect_inset(rect_take_top(&side, inset_height + 8), 5, 4) : (Rect){0};
    const double inspector = inspector_height(context, side.width), spare = side.height - inspector;
    const Replay *replay = &viewing->match.replay;
    const double most_roster =
        replay->events.count + replay->cuts.count > 0 ? spare * 0.42 : spare - LEAST_LIST_HEIGHT;
    roster_panel_pass(&desk->roster_panel, context,
                      rect_take_top(&side, lesser(roster_panel_height(context), greater(most_roster, 52))));
    inspector_pass(context, rect_take_top(&side, inspector));
    desk->list_panel.in_view = viewport_visible(&desk->map_panel.viewport);
    list_panel_pass(&desk->list_panel, context, side);
    return inset;
}

Rect desk_layout_pass(Desk *desk, Ui *ui, bool is_fullscreen) {
    const PanelContext *context =
        &(PanelContext){ui, &ui->gui, &desk->viewing, &desk->feed, &desk->roster, &desk->notes, &desk->heat};
    const Painter *painter = &ui->gui.painter;
    const TopBar top_bar = {&desk->options.ghosts.filter, desk->parent != NULL, is_fullscreen};
    Rect area = painter_bounds(painter);
    team_roster_update(&desk->roster, &desk->viewing);
    feed_update(&desk->feed, &desk->viewing, &desk->notes.notes);

    const double side_width =
        area.width >= LEAST_WIDTH_FOR_SIDE ? round(clamp(area.width * 0.22, 252, 360)) : 0;
    top_bar_pass(&top_bar, context, rect_take_top(&area, TOP_BAR_HEIGHT), side_width);
    const double timeline = timeline_height(context, area.height * 0.24);
    Rect bottom = rect_take_bottom(&area, transport_height(area.width) + timeline);
    paint_rect(painter, bottom, THEME_PANEL);
    paint_rect(painter, (Rect){bottom.x, bottom.y, bottom.width, 1}, THEME_BORDER);
    timeline_pass(&desk->timeline, context, rect_take_bottom(&bottom, timeline));
    transport_pass(context, bottom);

    const Rect inset =
        side_width > 0 ? side_panel_pass(desk, context, rect_take_right(&area, side_width)) : (Rect){0};
    if (desk->viewing.sources.count > 0 && !desk->heat.shows_comparison)
        ghost_bar_pass(&desk->options.ghosts, context, rect_take_top(&area, BAR_HEIGHT));
    if (desk->heat.is_wanted) heat_bar_pass(context, rect_take_top(&area, BAR_HEIGHT));
    map_panel_pass(&desk->map_panel, context, area, inset, side_width > 0);
    rect_take_top(&area, desk->map_panel.tool.kind ? 40 : 30);
    return area;
}
