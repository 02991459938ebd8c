#include "viewer/desk/desk.h"

#include "viewer/scene/sprites.h"

#define TOP_BAR_HEIGHT 48
#define BAR_HEIGHT 36
#define LEGEND_HEIGHT 68
#define SIDE_MARGIN 8
#define LEAST_WIDTH_FOR_SIDE 640
#define LEAST_LIST_HEIGHT 150
#define ROOM_UNDER_ROSTER 230 /* for the inspector and a short list */
#define NOTICE_WIDTH 690
#define NOTICE_HEIGHT 64
#define LEAST_HEIGHT_FOR_DRAWER 400
#define LEAST_HEIGHT_FOR_IDLE_SEARCH 700
#define LEAST_MAP_FOR_TOOLBAR 200

/* Returns the place left for the inset, which is empty when the panel is too short to spare one. */
static Rect side_panel_pass(Desk *desk, const PanelContext *context, Rect side) {
    const Painter *painter = &context->gui->painter;
    paint_rect(painter, side, THEME_PANEL);
    paint_rect(painter, (Rect){side.x, side.y, 1, side.height}, THEME_BORDER);
    side = rect_inset(side, SIDE_MARGIN, SIDE_MARGIN);
    if (desk->viewing.shows_heat && !desk->heat.shows_comparison) {
        map_view_draw_heat_legend(painter, &desk->viewing.heat_layer,
                                  rect_inset(rect_take_top(&side, LEGEND_HEIGHT), 8, 6));
    }
    if (search_is_asked(&desk->search)) side = moment_list_pass(&desk->moment_list, context, side);
    if (side.height <= 0) return (Rect){0};
    const double inset_height = round(side.width * 0.54);
    const Viewing *viewing = &desk->viewing;
    /* Without cuts there is nothing to show beside the whole map, and a closer view gets a floating inset. */
    const bool has_inset =
        viewing->match.replay.cuts.count > 0 &&
        side.height - inset_height > greater(roster_panel_players_height(context), 100) + ROOM_UNDER_ROSTER &&
        !viewing->shows_heat;
    const Rect inset = has_inset ? rect_inset(rect_take_top(&side, inset_height + 8), 5, 4) : (Rect){0};
    const double inspector = inspector_height(context, side.width), spare = side.height - inspector;
    const Replay *replay = &viewing->match.replay;
    const bool has_list = replay->events.count + replay->cuts.count + viewing->story.deaths.count > 0;
    const double most_roster =
        has_list ? greater(spare * 0.42, lesser(roster_panel_players_height(context), spare * 0.62))
                 : spare - LEAST_LIST_HEIGHT;
    roster_panel_pass(&desk->roster_panel, context,
                      rect_take_top(&side, roster_panel_height(context, most_roster)));
    inspector_pass(context, rect_take_top(&side, inspector));
    list_panel_pass(&desk->list_panel, context, side);
    return inset;
}

/* In a narrow window the roster and the lists share a place under the map. */
static void drawer_pass(Desk *desk, const PanelContext *context, Rect area) {
    area = panel_bar(context, area);
    if (search_is_asked(&desk->search))
        area = moment_list_pass(&desk->moment_list, context, rect_inset(area, 0, 4));
    const Rect roster = list_panel_pass(&desk->list_panel, context, area);
    if (roster.height > 0) roster_panel_pass(&desk->roster_panel, context, roster);
}

static size_t count_players_in(const Sprites *sprites, Rect pixels) {
    size_t count = 0;
    for (size_t i = 0; i < sprites->count; i++)
        count += sprite_is_living_player(&sprites->items[i]) && rect_contains(pixels, sprites->items[i].at);
    return count;
}

/* Notices go to the edge of the map that has fewer players, but never from under the pointer. */
static void keep_notices_off_the_action(const Desk *desk, Ui *ui, Rect area) {
    Notices *notices = &ui->notices;
    if (notices->count == 0 || (ui->gui.pointer.inside && rect_contains(notices->shown, ui->gui.pointer.at)))
        return;
    const double height = (double)notices->count * NOTICE_HEIGHT + THEME_MARGIN;
    size_t covered[2];
    for (size_t is_low = 0; is_low < 2; is_low++) {
        const Rect edge = {rect_center(area).x - NOTICE_WIDTH / 2.0,
                           is_low ? rect_bottom(area) - height : area.y, NOTICE_WIDTH, height};
        covered[is_low] =
            count_players_in(&desk->map_panel.map_view.main.sprites, painter_pixels(&ui->gui.painter, edge));
    }
    notices->are_low ^= 2 * covered[!notices->are_low] < covered[notices->are_low];
}

static void bottom_pass(Desk *desk, const PanelContext *context, Rect *area) {
    const Painter *painter = &context->gui->painter;
    const bool has_reel = search_has_reel(&desk->search);
    const double timeline = timeline_height(context, area->height * 0.24);
    Rect bottom = rect_take_bottom(area, has_reel ? reel_transport_height(painter_bounds(painter))
                                                  : transport_height(area->width) + timeline);
    paint_rect(painter, bottom, THEME_PANEL);
    paint_rect(painter, (Rect){bottom.x, bottom.y, bottom.width, 1}, THEME_BORDER);
    if (has_reel) {
        desk->timeline.is_scrubbing = reel_transport_pass(context, bottom);
        return;
    }
    timeline_pass(&desk->timeline, context, rect_take_bottom(&bottom, timeline));
    transport_pass(context, bottom);
}

/* The strips of options over the match's own map. */
static void bars_pass(Desk *desk, const PanelContext *context, Rect *area, bool has_shown_score) {
    if (!has_shown_score) score_bar_pass(context, panel_bar(context, rect_take_top(area, BAR_HEIGHT)));
    if (desk->viewing.sources.count > 0 && !desk->heat.shows_comparison && !desk->heat.options.query)
        ghost_bar_pass(&desk->options.ghosts, context, rect_take_top(area, BAR_HEIGHT));
    if (desk->heat.is_wanted) heat_bar_pass(context, rect_take_top(area, BAR_HEIGHT));
}

Rect desk_layout_pass(Desk *desk, Ui *ui, const Preferences *preferences, bool is_fullscreen) {
    Search *search = &desk->search;
    PanelContext *context = &(PanelContext){ui,          &ui->gui,      &desk->viewing,
                                            &desk->feed, &desk->roster, &desk->notes,
                                            &desk->heat, search,        .toolbox = &desk->toolbox};
    const TopBar top_bar = {&desk->options.ghosts.filter, desk->parent != NULL, is_fullscreen,
                            desk->study.is_shown};
    Rect area = painter_bounds(&ui->gui.painter);
    team_roster_update(&desk->roster, &desk->viewing);
    text_copy(desk->feed.words.text, sizeof desk->feed.words.text,
              query_has_terms(search->text.text) ? "" : search->text.text);
    feed_update(&desk->feed, &desk->viewing, &desk->notes.notes);

    const double side_width =
        area.width >= LEAST_WIDTH_FOR_SIDE ? round(clamp(area.width * 0.22, 252, 360)) : 0;
    const bool has_search_bar = area.height >= LEAST_HEIGHT_FOR_IDLE_SEARCH || top_bar.shows_playtest ||
                                ui->focus == FOCUS_SEARCH || search->text.text[0];
    const Rect top = rect_take_top(&area, TOP_BAR_HEIGHT),
               search_bar = rect_take_top(&area, has_search_bar ? SEARCH_BAR_HEIGHT : 0);
    search_menu_touch(&desk->search_menu, search, preferences, ui, search_bar);
    const bool has_shown_score = top_bar_pass(&top_bar, context, top, side_width);
    if (has_search_bar) search_bar_pass(&desk->search_menu, context, search_bar, side_width);
    if (top_bar.shows_playtest) {
        ui->gui.region = REGION_MAP;
        page_pass(&desk->page, &desk->study, context, area);
        search_menu_draw(&desk->search_menu, search, ui, search_bar);
        return area;
    }
    ui->gui.region = REGION_BOTTOM;
    bottom_pass(desk, context, &area);

    ui->gui.region = REGION_SIDE;
    desk->list_panel.in_view = viewport_visible(&desk->map_panel.viewport);
    desk->list_panel.has_roster_tab = side_width == 0;
    desk->list_panel.opens_search = !has_search_bar;
    if (side_width == 0 && area.height >= LEAST_HEIGHT_FOR_DRAWER)
        drawer_pass(desk, context, rect_take_bottom(&area, round(area.height * 0.35)));
    const Rect inset =
        side_width > 0 ? side_panel_pass(desk, context, rect_take_right(&area, side_width)) : (Rect){0};
    ui->gui.region = REGION_MAP;
    if (!search_has_reel(search)) bars_pass(desk, context, &area, has_shown_score);
    if (side_width > 0 && area.height >= LEAST_MAP_FOR_TOOLBAR && !desk->heat.shows_comparison)
        toolbar_pass(&desk->toolbox, ui, rect_take_left(&area, TOOLBAR_WIDTH));
    context->notes_in_hand = desk_notes_in_hand(desk);
    if (search_has_reel(search)) {
        reel_map_pass(&desk->map_panel, context, area);
    } else {
        map_panel_pass(&desk->map_panel, context, area, inset, side_width > 0);
    }
    search_menu_draw(&desk->search_menu, search, ui, search_bar);
    rect_take_top(&area, desk->map_panel.tool.kind ? 40 : 30);
    rect_take_bottom(&area, 30);
    keep_notices_off_the_action(desk, ui, area);
    return area;
}
