#include "viewer/desk/desk_layout.h"

#include "formats/base/number.h"

#define TOP_BAR_HEIGHT 48
#define BAR_HEIGHT 36
#define LEGEND_HEIGHT 68
#define SIDE_MARGIN 8
#define LEAST_WIDTH_FOR_SIDE 640
#define LEAST_LIST_HEIGHT 150

Caption position_text(const Desk *desk, WorldPoint pos, bool with_height) {
    const Match *match = &desk->viewing.match;
    const int32_t decimals =
        (int32_t)clamp(4 - ceil(log10(greater(box_width(match->bounds), box_height(match->bounds)))), 1, 7);
    const bool has_y = with_height || !axes_plane_has_z(match->axes),
               has_z = with_height || axes_plane_has_z(match->axes);
    Caption out;
    text_format(out.text, sizeof out.text, "x %s%s%s%s%s", number_fixed(pos.x, decimals).text,
                has_y ? "   y " : "", has_y ? number_fixed(pos.y, decimals).text : "", has_z ? "   z " : "",
                has_z ? number_fixed(pos.z, decimals).text : "");
    return out;
}

Rect desk_bar(const App *app, Rect area) {
    paint_rect(&app->gui.painter, area, THEME_PANEL);
    paint_rect(&app->gui.painter, (Rect){area.x, area.y, area.width, 1}, THEME_BORDER);
    return rect_inset(area, 12, 0);
}

bool desk_bar_button(App *app, Rect *bar, Button button) {
    const double room = lesser(170, bar->width - 4),
                 width = lesser(gui_button_width(&app->gui, button.label), room);
    return room > 40 &&
           gui_button(&app->gui, rect_inset(rect_take_left(bar, width + 4), 2, 5), button).clicked;
}

void desk_go_to_source(App *app, Errand moment) {
    Desk *desk = app->desk;
    if (desk->viewing.sources.count > 0) {
        app->errand = moment;
        app->errand.kind = ERRAND_OPEN_SOURCE;
        return;
    }
    playback_seek(&desk->viewing.playback, moment.t);
    playback_play(&desk->viewing.playback, false);
    desk_select(desk, moment.entity);
}

static void update_models(Desk *desk) {
    const Viewing *viewing = &desk->viewing;
    const FeedFilter filter = {desk->filter.text, desk->only_kind,
                               desk->only_selected ? viewing->view.selected : NOBODY};
    team_roster_update(&desk->roster, viewing);
    feed_update(&desk->feed, viewing, &desk->notes, filter);
}

/* Returns the place left for the inset, which is empty when the panel is too short to spare one. */
static Rect side_panel_pass(App *app, Rect side) {
    const Painter *painter = &app->gui.painter;
    paint_rect(painter, side, THEME_PANEL);
    paint_rect(painter, (Rect){side.x, side.y, 1, side.height}, THEME_BORDER);
    side = rect_inset(side, SIDE_MARGIN, SIDE_MARGIN);
    const double inset_height = round(side.width * 0.54);
    const Viewing *viewing = &app->desk->viewing;
    const bool has_inset = side.height > inset_height + 330 && !viewing->shows_heat;
    if (viewing->shows_heat && !app->desk->shows_comparison) {
        map_view_draw_heat_legend(painter, &viewing->heat_layer,
                                  rect_inset(rect_take_top(&side, LEGEND_HEIGHT), 8, 6));
    }
    const Rect inset = has_inset ? rect_inset(rect_take_top(&side, inset_height + 8), 5, 4) : (Rect){0};
    const double inspector = inspector_height(app->desk, side.width), spare = side.height - inspector;
    const Replay *replay = &viewing->match.replay;
    const double most_roster =
        replay->events.count + replay->cuts.count > 0 ? spare * 0.42 : spare - LEAST_LIST_HEIGHT;
    roster_panel_pass(app,
                      rect_take_top(&side, lesser(roster_panel_height(app->desk), greater(most_roster, 52))));
    inspector_pass(app, rect_take_top(&side, inspector));
    list_panel_pass(app, side);
    return inset;
}

Rect desk_layout_pass(App *app) {
    Desk *desk = app->desk;
    const Painter *painter = &app->gui.painter;
    Rect area = painter_bounds(painter);
    update_models(desk);
    const View before = desk->viewing.view;

    const double side_width =
        area.width >= LEAST_WIDTH_FOR_SIDE ? round(clamp(area.width * 0.22, 252, 360)) : 0;
    top_bar_pass(app, rect_take_top(&area, TOP_BAR_HEIGHT), side_width);
    const double timeline = timeline_height(desk, area.height * 0.24);
    Rect bottom = rect_take_bottom(&area, transport_height(area.width) + timeline);
    paint_rect(painter, bottom, THEME_PANEL);
    paint_rect(painter, (Rect){bottom.x, bottom.y, bottom.width, 1}, THEME_BORDER);
    timeline_pass(app, rect_take_bottom(&bottom, timeline));
    transport_pass(app, bottom);
    app_remember_view(app, &before);

    const Rect inset = side_width > 0 ? side_panel_pass(app, rect_take_right(&area, side_width)) : (Rect){0};
    if (desk->viewing.sources.count > 0 && !desk->shows_comparison)
        ghost_bar_pass(app, rect_take_top(&area, BAR_HEIGHT));
    if (desk->wants_heat) heat_bar_pass(app, rect_take_top(&area, BAR_HEIGHT));
    map_panel_pass(app, area, inset, side_width > 0);
    rect_take_top(&area, desk->alignment.is_active ? 40 : 30);
    return area;
}
