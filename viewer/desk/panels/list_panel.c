/* The side panel's lists: what happened, the kinds of event, findings, and the moments behind a hot spot. */
#include "viewer/desk/desk_layout.h"

#include "formats/base/number.h"
#include "viewer/scene/looks.h"

#define ROW_HEIGHT 24
#define LEAD_IN_MS 5000

typedef struct {
    const char *when; /* may be NULL */
    FeedText text;
    bool is_lit, is_dim;
} ListRow;

typedef struct {
    const char *label, *when_empty;
    size_t (*count)(const Desk *desk);
    void (*row)(App *app, Rect rect, size_t index);
} List;

static void draw_row_back(App *app, Rect rect, bool is_lit) {
    if (is_lit || gui_hovers(&app->gui, rect))
        paint_rounded(&app->gui.painter, rect, THEME_CORNER, is_lit ? THEME_RAISED : THEME_HOVER);
}

static Touch row_pass(App *app, Rect rect, size_t index, const ListRow *row) {
    const Painter *painter = &app->gui.painter;
    const Touch touch = gui_touch_nth(&app->gui, "row", index, rect);
    const Millis duration = app->desk->viewing.playback.duration;
    const Color soft = row->is_dim ? THEME_TEXT_FAINT : THEME_TEXT_SOFT;
    rect = rect_inset(rect, 8, 0);
    if (row->when) {
        paint_text(painter,
                   rect_take_left(&rect, duration < 600000    ? 44
                                         : duration < 3600000 ? 52
                                                              : 70),
                   row->when, text_plain(THEME_SIZE_SMALL, soft));
    }
    paint_disc(painter, (ScreenPoint){rect_take_left(&rect, 16).x + 4, rect_center(rect).y}, 3.7,
               color_fade(row->text.color, row->is_dim ? 0.5 : 1));
    const TextStyle aside = text_aligned(text_plain(THEME_SIZE_SMALL, soft), ALIGN_RIGHT);
    const double kept = row->when ? 0 : paint_text_width(painter, row->text.details, aside) + 10;
    const Rect name = {rect.x, rect.y, rect.width - kept, rect.height};
    rect_take_left(&rect,
                   paint_text(painter, name, row->text.name,
                              text_plain(THEME_SIZE_BODY, row->is_dim ? THEME_TEXT_FAINT : THEME_TEXT)) +
                       10);
    if (rect.width > lesser(76, paint_text_width(painter, row->text.details, aside)) || !row->when)
        paint_text(painter, rect, row->text.details, aside);
    return touch;
}

static size_t event_count(const Desk *desk) {
    return desk->feed.items.count;
}

static void jump_to_item(Desk *desk, FeedItem item) {
    const Viewing *viewing = &desk->viewing;
    const Replay *replay = &viewing->match.replay;
    WorldPoint pos;
    const bool is_placed =
        item.kind == ITEM_EVENT && event_position(replay, &replay->events.items[item.index], &pos);
    desk_jump(desk, item.t,
              is_placed                ? &pos
              : item.kind == ITEM_CALL ? &viewing->calls.list.items[item.index].pos
                                       : NULL);
    desk->listed_at = item.t;
}

static void event_row(App *app, Rect rect, size_t index) {
    Desk *desk = app->desk;
    const FeedItem item = desk->feed.items.items[index];
    const Millis t = desk->viewing.playback.t;
    if (item.kind == ITEM_NOTE && item.index >= desk->notes.list.count) return;
    const TimeText when = millis_format(item.t, 1);
    const ListRow row = {when.text, feed_describe(item, &desk->viewing, &desk->notes),
                         index + 1 == COUNT_UNTIL(desk->feed.items, t), item.t > t};
    draw_row_back(app, rect, row.is_lit);
    if (item.kind == ITEM_NOTE && gui_hovers(&app->gui, rect) &&
        gui_button(&app->gui, rect_take_right(&rect, 26),
                   (Button){"delete note", .tip = "Delete this note", .icon = ICON_CLOSE, .size = 10})
            .clicked) {
        desk_remove_note(desk, item.index, &app->problems);
        return;
    }
    const Touch touch = row_pass(app, rect, index, &row);
    if (touch.hovered) gui_tip(&app->gui, rect, feed_explain(item, &desk->viewing, &desk->notes).text);
    if (touch.clicked) jump_to_item(desk, item);
}

static size_t kind_count(const Desk *desk) {
    return desk->feed.kinds.count;
}

static void kind_row(App *app, Rect rect, size_t index) {
    Desk *desk = app->desk;
    const KindCount kind = desk->feed.kinds.items[index];
    Hidden *hidden = &desk->viewing.view.hidden;
    const char *name = desk->viewing.match.replay.event_kinds.list.items[kind.kind];
    ListRow row = {.text.color = event_color(name),
                   .is_lit = desk->only_kind == kind.kind,
                   .is_dim = hidden_has(hidden, hidden_event_key(kind.kind))};
    text_copy(row.text.name, sizeof row.text.name, name);
    text_copy(row.text.details, sizeof row.text.details, number_exact((double)kind.count).text);
    char eye[32];
    text_format(eye, sizeof eye, "hide kind %zu", index);
    draw_row_back(app, rect, row.is_lit);
    if (gui_button(&app->gui, rect_take_right(&rect, 26),
                   (Button){eye, .tip = row.is_dim ? "Show this kind" : "Hide this kind",
                            .icon = row.is_dim ? ICON_EYE_CLOSED : ICON_EYE})
            .clicked) {
        hidden_toggle(hidden, hidden_event_key(kind.kind));
    }
    if (!row_pass(app, rect, index, &row).clicked) return;
    desk->only_kind = row.is_lit ? NO_INDEX : kind.kind;
    if (desk->wants_heat && !row.is_lit) {
        desk->heat_options.event = desk_keep_text(desk, name);
        desk->heat_options.of = desk->heat_options.event ? HEAT_OF_EVENT : HEAT_OF_TIME;
        desk->heat_is_stale = true;
    } else if (!row.is_lit) {
        desk->tab = TAB_EVENTS;
    }
}

static size_t finding_count(const Desk *desk) {
    return desk->findings.count;
}

static void finding_row(App *app, Rect rect, size_t index) {
    Desk *desk = app->desk;
    const Finding *finding = &desk->findings.items[index];
    const Replay *replay = &desk->viewing.match.replay;
    const Millis t = desk->viewing.playback.t;
    const bool is_area = finding->kind == FINDING_UNVISITED;
    const TimeText when = millis_format(finding->start, 1);
    ListRow row = {is_area ? "" : when.text,
                   .text.color = is_area                          ? THEME_CROWD
                                 : finding->kind == FINDING_STALL ? THEME_CAMERA
                                                                  : THEME_ACCENT,
                   .is_lit = !is_area && t >= finding->start && t <= finding->end};
    text_copy(row.text.name, sizeof row.text.name, finding->text);
    draw_row_back(app, rect, row.is_lit);
    const Touch touch = row_pass(app, rect, index, &row);
    if (touch.hovered) gui_tip(&app->gui, rect, finding->text);
    if (!touch.clicked) return;
    if (!desk->viewing.view.is_free && desk->viewing.view.mode != CAMERA_MODE_FOLLOW)
        view_set_mode(&desk->viewing.view, CAMERA_MODE_OVERVIEW);
    desk_jump(desk, finding->start, &finding->pos);
    if (finding->entity < replay->entities.count)
        desk_select(desk, replay->entities.items[finding->entity].id);
}

static size_t moment_count(const Desk *desk) {
    return desk->moments.count;
}

static void moment_row(App *app, Rect rect, size_t index) {
    const Viewing *viewing = &app->desk->viewing;
    const HeatMoment *moment = &app->desk->moments.items[index];
    const Match *match = viewing_source(viewing, moment->match);
    const Entity *entity = replay_entity(&match->replay, moment->entity);
    const bool is_event = viewing->heat.options.of == HEAT_OF_EVENT;
    const TimeText when = millis_format(moment->t, 1);
    ListRow row = {when.text, .text.color = THEME_ALERT};
    text_format(row.text.name, sizeof row.text.name, "%s%s%s%s",
                entity ? entity_label(entity, moment->t).text : "Event", is_event ? "" : ", ",
                is_event ? "" : number_rounded(moment->weight, 1).text, is_event ? "" : " s");
    if (viewing->sources.count > 0)
        text_copy(row.text.details, sizeof row.text.details, path_name(match->path.text));
    draw_row_back(app, rect, false);
    if (row_pass(app, rect, index, &row).clicked) {
        desk_go_to_source(app, (Errand){.index = moment->match,
                                        .t = moment->t - LEAD_IN_MS,
                                        .entity = moment->entity,
                                        .plays = true});
    }
}

static const List LISTS[TAB_COUNT] = {
    [TAB_EVENTS] = {"Events", "Nothing to list", event_count, event_row},
    [TAB_KINDS] = {"Kinds", "No kinds of event to list", kind_count, kind_row},
    [TAB_FINDINGS] = {"Findings", "No stalls, backtracking or unvisited areas", finding_count, finding_row},
    [TAB_MOMENTS] = {"Spot", "Nothing happened at that spot", moment_count, moment_row},
};

/* Returns what is left of the row. */
static Rect tabs_pass(App *app, Rect row) {
    Desk *desk = app->desk;
    const ListTab end =
        desk->tab == TAB_MOMENTS || (desk->wants_heat && desk->moments.count > 0) ? TAB_COUNT : TAB_MOMENTS;
    for (ListTab tab = 0; tab < end; tab++) {
        const Button button = {
            .label = LISTS[tab].label, .is_on = desk->tab == tab, .size = THEME_SIZE_SMALL};
        if (gui_button(&app->gui, rect_take_left(&row, gui_button_width(&app->gui, button.label) - 6), button)
                .clicked)
            desk->tab = tab;
    }
    return row;
}

static bool chip(App *app, Rect *row, const char *name, const char *label, const char *tip, bool is_on) {
    const Rect rect = rect_take_right(row, lesser(gui_button_width(&app->gui, label) - 6, 92));
    rect_take_right(row, 4);
    return gui_button(
               &app->gui, rect,
               (Button){name, label, tip, .look = BUTTON_OUTLINED, .is_on = is_on, .size = THEME_SIZE_SMALL})
        .clicked;
}

static bool is_filtering(const App *app) {
    return app->focus == FOCUS_FILTER || desk_is_filtered(app->desk);
}

static void filter_pass(App *app, Rect row) {
    Desk *desk = app->desk;
    const Entity *selection = desk_selection(desk);
    if (selection && desk->tab == TAB_EVENTS && is_filtering(app) &&
        chip(app, &row, "only selected", entity_label(selection, desk->viewing.playback.t).text,
             "List only the selection's", desk->only_selected)) {
        desk->only_selected = !desk->only_selected;
    }
    if (desk->only_kind != NO_INDEX &&
        chip(app, &row, "only kind", desk->viewing.match.replay.event_kinds.list.items[desk->only_kind],
             "Click to list every kind", true)) {
        desk->only_kind = NO_INDEX;
    }
    if (desk->filter.text[0] &&
        gui_button(&app->gui, rect_take_right(&row, 26),
                   (Button){"clear filter", .tip = "Clear the filter (Esc)", .icon = ICON_CLOSE, .size = 10})
            .clicked) {
        text_field_set(&desk->filter, "");
    }
    if (text_field_pass(&desk->filter, &app->gui, "filter", row, row.width > 64 ? "/  filter" : "/",
                        app->focus == FOCUS_FILTER))
        app_post(app, ACTION_FILTER);
}

/* The list keeps up with the playhead, except under the pointer, where moving rows could not be clicked. */
static void follow_playhead(App *app, Rect area) {
    Desk *desk = app->desk;
    const Millis t = desk->viewing.playback.t;
    const bool has_changed = t != desk->listed_at || desk->feed.built_from != desk->listed_from;
    if (!has_changed || (gui_hovers(&app->gui, area) && desk->listed_at >= 0)) return;
    desk->listed_at = t;
    desk->listed_from = desk->feed.built_from;
    desk->scrolls[TAB_EVENTS].first =
        (double)COUNT_UNTIL(desk->feed.items, t) - ceil(area.height / ROW_HEIGHT * 0.6);
}

void list_panel_pass(App *app, Rect area) {
    Desk *desk = app->desk;
    if (area.height < 60) return;
    rect_take_top(&area, 6);
    Rect beside_tabs = tabs_pass(app, rect_take_top(&area, 26));
    rect_take_left(&beside_tabs, 4);
    rect_take_top(&area, 4);
    /* The filter takes a row of its own only while it is in use. */
    if (is_filtering(app)) {
        filter_pass(app, rect_inset(rect_take_top(&area, 32), 0, 2.5));
    } else if (desk->tab <= TAB_KINDS && beside_tabs.width > 26) {
        filter_pass(app, beside_tabs);
    }
    follow_playhead(app, area);
    const List *list = &LISTS[desk->tab];
    const VisibleRows rows =
        scroll_pass(&desk->scrolls[desk->tab], &app->gui, "list scroll", area, list->count(desk), ROW_HEIGHT);
    for (size_t i = rows.first; i < rows.end; i++) list->row(app, rows_rect(&rows, i), i);
    if (list->count(desk) == 0)
        paint_paragraph(&app->gui.painter, rect_inset(area, 8, 6), list->when_empty,
                        text_plain(THEME_SIZE_BODY, THEME_TEXT_FAINT));
}
