/* The side panel's lists: what happened, the kinds of event, findings, and the moments behind a hot spot. */
#include "viewer/desk/panels/panel.h"

#include "formats/base/number.h"
#include "viewer/scene/badges.h"
#include "viewer/scene/looks.h"
#include "viewer/scene/marks.h"

#define ROW_HEIGHT 24
#define LEAD_IN_MS 5000

typedef struct {
    const char *when; /* may be NULL */
    MomentWords text;
    Color color;
    bool is_lit, is_dim;
    const char *icon;   /* in place of the dot; may be NULL */
    bool has_cross;     /* the same */
    const Death *death; /* told in place of `text.name`; may be NULL */
} ListRow;

typedef struct {
    const char *label, *when_empty;

    void (*row)(ListPanel *panel, const PanelContext *context, Rect rect, size_t index);
} List;

static void draw_row_back(const PanelContext *context, Rect rect, bool is_lit) {
    if (is_lit || gui_hovers(context->gui, rect))
        paint_rounded(&context->gui->painter, rect, THEME_CORNER, is_lit ? THEME_RAISED : THEME_HOVER);
}

static void draw_row_mark(const PanelContext *context, ScreenPoint at, const ListRow *row) {
    const Painter *painter = &context->gui->painter;
    const Scene scene = viewing_scene(context->viewing);
    const Color color = color_fade(row->color, row->is_dim ? 0.5 : 1);
    if (paint_match_icon(painter, &scene, row->icon, at, 15, color)) return;
    if (row->has_cross) {
        paint_death_mark(painter, at, 8, color);
    } else {
        paint_disc(painter, at, 3.7, color);
    }
}

/* Takes what it uses from the left of `*rect`, and no more than `most`. */
static void draw_occupant(const PanelContext *context, Rect *rect, double most, uint32_t index, bool is_dim) {
    const Replay *replay = &context->viewing->match.replay;
    const Occupant *occupant = &replay->occupants.items[index];
    const Entity *entity = &replay->entities.items[occupant->entity];
    const char *name = occupant_first_life(replay, occupant)->description.name;
    const Color color = color_mix(occupant_color(replay, index), THEME_PANEL, is_dim ? 0.45 : 0);
    rect_take_left(rect, paint_text(&context->gui->painter, (Rect){rect->x, rect->y, most, rect->height},
                                    name && name[0] ? name : number_exact(entity->id).text,
                                    text_bold(THEME_SIZE_BODY, color)));
}

/* `Vex → Wren`, or `Wren died`, in their own colours. */
static void draw_death(const PanelContext *context, Rect *rect, const Death *death, bool is_dim) {
    const Painter *painter = &context->gui->painter;
    const TextStyle style = text_plain(THEME_SIZE_BODY, is_dim ? THEME_TEXT_FAINT : THEME_TEXT_SOFT);
    const bool has_killer = death->killer_occupant != NO_INDEX && death->killer != death->victim;
    if (has_killer) {
        draw_occupant(context, rect, rect->width / 2 - 10, death->killer_occupant, is_dim);
        paint_text(painter, rect_take_left(rect, 22), "→", text_aligned(style, ALIGN_CENTER));
    }
    draw_occupant(context, rect, rect->width - (has_killer ? 0 : 32), death->victim_occupant, is_dim);
    if (!has_killer) rect_take_left(rect, paint_text(painter, *rect, " died", style));
}

static Touch row_pass(const PanelContext *context, Rect rect, size_t index, const ListRow *row) {
    const Painter *painter = &context->gui->painter;
    const Touch touch = gui_touch_nth(context->gui, "row", index, rect);
    const Millis duration = context->viewing->playback.duration;
    const Color soft = row->is_dim ? THEME_TEXT_FAINT : THEME_TEXT_SOFT;
    rect = rect_inset(rect, 8, 0);
    if (row->when) {
        paint_text(painter,
                   rect_take_left(&rect, duration < 600000    ? 44
                                         : duration < 3600000 ? 52
                                                              : 70),
                   row->when, text_plain(THEME_SIZE_SMALL, soft));
    }
    draw_row_mark(context, (ScreenPoint){rect_take_left(&rect, 18).x + 5, rect_center(rect).y}, row);
    if (row->death) draw_death(context, &rect, row->death, row->is_dim);
    const TextStyle aside = text_aligned(text_plain(THEME_SIZE_SMALL, soft), ALIGN_RIGHT);
    const double kept = row->when ? 0 : paint_text_width(painter, row->text.details, aside) + 10;
    const Rect name = {rect.x, rect.y, rect.width - kept, rect.height};
    rect_take_left(&rect,
                   paint_text(painter, name, row->text.name,
                              text_plain(THEME_SIZE_BODY, row->is_dim ? THEME_TEXT_FAINT : THEME_TEXT)) +
                       10);
    if (rect.width > lesser(row->death ? 44 : 76, paint_text_width(painter, row->text.details, aside)) ||
        !row->when)
        paint_text(painter, rect, row->text.details, aside);
    return touch;
}

/* Seeks there, and brings its place into a view that was dragged elsewhere. */
static void jump_to(ListPanel *panel, const PanelContext *context, const Moment *moment) {
    Viewing *viewing = context->viewing;
    WorldPoint pos;
    playback_seek(&viewing->playback, moment->t);
    if (!viewing->view.is_free || !moment_place(moment, &viewing->match, &pos)) return;
    const PlanePoint at = match_plane(&viewing->match, pos);
    if (!box_contains(panel->in_view, at)) viewing->view.free_center = at;
}

/* Beside the names go a ghost's file, and the game's own caption or else the cause. */
static void tell_of_death(ListRow *row, const Viewing *viewing, const Moment *item) {
    const Event *event = feed_event(item, viewing);
    row->death = &viewing->story.deaths.items[item->index];
    row->has_cross = true;
    row->text = (MomentWords){"", ""};
    const EntityLabel cause = death_cause_text(row->death);
    const char *how = event && event->caption ? event->caption : cause.text;
    const char *file =
        item->entity < viewing->ghosts.list.count ? viewing_ghost_file(viewing, item->entity) : "";
    text_format(row->text.details, sizeof row->text.details, "%s%s%s", file, file[0] && how[0] ? ", " : "",
                how);
}

static void event_row(ListPanel *panel, const PanelContext *context, Rect rect, size_t index) {
    const Moment *item = &context->feed->items.items[index];
    const Millis t = context->viewing->playback.t;
    if (item->kind == MOMENT_NOTE && item->index >= context->notes->notes.list.count) return;
    const TimeText when = millis_format(item->t, 1);
    const Event *event = feed_event(item, context->viewing);
    ListRow row = {when.text,
                   feed_describe(item, context->viewing),
                   item_color(item, context->viewing),
                   index + 1 == COUNT_UNTIL(context->feed->items, t),
                   item->t > t,
                   .icon = event ? event->icon : NULL};
    if (item->kind == MOMENT_DEATH) tell_of_death(&row, context->viewing, item);
    draw_row_back(context, rect, row.is_lit);
    if (item->kind == MOMENT_NOTE && gui_hovers(context->gui, rect) &&
        gui_button(context->gui, rect_take_right(&rect, 26),
                   (Button){"delete note", .tip = "Delete this note", .icon = ICON_CLOSE, .size = 10})
            .clicked) {
        edits_change_note(&context->toolbox->edits, context->notes,
                          &context->notes->notes.list.items[item->index], NULL);
        return;
    }
    const Touch touch = row_pass(context, rect, index, &row);
    if (touch.hovered) gui_tip(context->gui, rect, feed_explain(item, context->viewing).text);
    if (!touch.clicked) return;
    jump_to(panel, context, item);
    panel->listed_at = item->t;
}

static void kind_row(ListPanel *panel, const PanelContext *context, Rect rect, size_t index) {
    (void)panel;
    const KindCount kind = context->feed->kinds.items[index];
    Hidden *hidden = &context->viewing->view.hidden;
    const char *name = feed_kind_name(&context->viewing->match.replay, kind.kind);
    const bool is_deaths = kind.kind == KIND_OF_DEATHS;
    ListRow row = {.color = is_deaths ? THEME_ALERT : event_color(name),
                   .has_cross = is_deaths,
                   .is_lit = context->feed->only_kind == kind.kind,
                   .is_dim = hidden_has(hidden, hidden_event_key(kind.kind))};
    text_copy(row.text.name, sizeof row.text.name, name);
    text_copy(row.text.details, sizeof row.text.details, number_exact((double)kind.count).text);
    char eye[32];
    text_format(eye, sizeof eye, "hide kind %zu", index);
    draw_row_back(context, rect, row.is_lit);
    if (gui_button(context->gui, rect_take_right(&rect, 26),
                   (Button){eye, .tip = row.is_dim ? "Show this kind" : "Hide this kind",
                            .icon = row.is_dim ? ICON_EYE_CLOSED : ICON_EYE})
            .clicked) {
        hidden_toggle(hidden, hidden_event_key(kind.kind));
    }
    if (!row_pass(context, rect, index, &row).clicked) return;
    context->feed->only_kind = row.is_lit ? NO_INDEX : kind.kind;
    if (context->feed->chooses_alignment) return;
    if (context->heat->is_wanted && !row.is_lit && !panel_is_searching(context)) {
        context->heat->options.event = is_deaths ? NULL : desk_heat_keep_text(context->heat, name);
        context->heat->options.of = context->heat->options.event ? HEAT_OF_EVENT : HEAT_OF_TIME;
        if (is_deaths) context->heat->options.of = HEAT_OF_DEATHS;
        context->heat->is_stale = true;
    } else if (!row.is_lit) {
        context->feed->tab = TAB_EVENTS;
    }
    if (!context->heat->is_wanted || panel_is_searching(context))
        search_toggle_term(context->search, is_deaths ? "on:death" : query_spell("event:", name).text);
}

static void finding_row(ListPanel *panel, const PanelContext *context, Rect rect, size_t index) {
    const Moment *finding = &panel->findings.items[index];
    const Millis t = context->viewing->playback.t;
    const bool is_area = finding->kind == MOMENT_UNVISITED;
    const TimeText when = millis_format(finding->start, 1);
    ListRow row = {is_area ? "" : when.text,
                   .color = moment_color(finding, &context->viewing->match, &context->viewing->calls),
                   .is_lit = !is_area && t >= finding->start && t <= finding->end};
    text_copy(row.text.name, sizeof row.text.name, finding->text);
    draw_row_back(context, rect, row.is_lit);
    const Touch touch = row_pass(context, rect, index, &row);
    if (touch.hovered) gui_tip(context->gui, rect, finding->text);
    if (!touch.clicked) return;
    if (!context->viewing->view.is_free && context->viewing->view.mode != CAMERA_MODE_FOLLOW)
        view_set_mode(&context->viewing->view, CAMERA_MODE_OVERVIEW);
    jump_to(panel, context, finding);
    if (finding->entity != NOBODY) viewing_select(context->viewing, finding->entity);
}

static void moment_row(ListPanel *panel, const PanelContext *context, Rect rect, size_t index) {
    (void)panel;
    const Viewing *viewing = context->viewing;
    const Moment *moment = &context->heat->moments.items[index];
    const Match *match = viewing_source(viewing, moment->match);
    const Entity *entity = replay_entity(&match->replay, moment->entity);
    const bool is_event = moment->kind != MOMENT_STAY;
    const TimeText when = millis_format(moment->t, 1);
    ListRow row = {when.text, .color = THEME_ALERT};
    text_format(row.text.name, sizeof row.text.name, "%s%s%s%s",
                entity ? entity_label(entity, moment->t).text : "Event", is_event ? "" : ", ",
                is_event ? "" : number_rounded(moment->weight, 1).text, is_event ? "" : " s");
    if (viewing->sources.count > 0)
        text_copy(row.text.details, sizeof row.text.details, path_name(match->path.text));
    draw_row_back(context, rect, false);
    if (row_pass(context, rect, index, &row).clicked) {
        panel_go_to_source(context, (Errand){.index = moment->match,
                                             .t = moment->t - LEAD_IN_MS,
                                             .entity = moment->entity,
                                             .plays = true});
    }
}

static const List LISTS[TAB_COUNT] = {
    [TAB_EVENTS] = {"Events", "Nothing to list", event_row},
    [TAB_KINDS] = {"Kinds", "No kinds of event to list", kind_row},
    [TAB_FINDINGS] = {"Findings", "No stalls, backtracking or unvisited areas", finding_row},
    [TAB_MOMENTS] = {"Spot", "Nothing happened at that spot", moment_row},
};

static bool tab_pass(const PanelContext *context, Rect *row, const char *label, bool is_on) {
    const Button button = {.label = label, .is_on = is_on, .size = THEME_SIZE_SMALL};
    return gui_button(context->gui, rect_take_left(row, gui_button_width(context->gui, label) - 6), button)
        .clicked;
}

/* Returns what is left of the row. */
static Rect tabs_pass(ListPanel *panel, const PanelContext *context, Rect row) {
    panel->shows_roster &= panel->has_roster_tab && context->ui->focus != FOCUS_SEARCH;
    if (panel->has_roster_tab && tab_pass(context, &row, "Roster", panel->shows_roster))
        panel->shows_roster = true;
    const ListTab end =
        context->feed->tab == TAB_MOMENTS || (context->heat->is_wanted && context->heat->moments.count > 0)
            ? TAB_COUNT
            : TAB_MOMENTS;
    for (ListTab tab = 0; tab < end; tab++) {
        if (!tab_pass(context, &row, LISTS[tab].label, context->feed->tab == tab && !panel->shows_roster))
            continue;
        context->feed->tab = tab;
        panel->shows_roster = false;
    }
    return row;
}

static bool chip(const PanelContext *context, Rect *row, const char *name, const char *label, const char *tip,
                 bool is_on) {
    const Rect rect = rect_take_right(row, lesser(gui_button_width(context->gui, label) - 6, 92));
    rect_take_right(row, 4);
    return gui_button(
               context->gui, rect,
               (Button){name, label, tip, .look = BUTTON_OUTLINED, .is_on = is_on, .size = THEME_SIZE_SMALL})
        .clicked;
}

static void filter_pass(const PanelContext *context, Rect row) {
    const Entity *selection = viewing_selection(context->viewing);
    if (selection && context->feed->tab == TAB_EVENTS &&
        chip(context, &row, "only selected", entity_label(selection, context->viewing->playback.t).text,
             "List only the selection's", context->feed->only_selected)) {
        context->feed->only_selected = !context->feed->only_selected;
    }
    if (context->feed->only_kind != NO_INDEX &&
        chip(context, &row, "only kind",
             feed_kind_name(&context->viewing->match.replay, context->feed->only_kind),
             "Click to list every kind", true)) {
        context->feed->only_kind = NO_INDEX;
    }
    paint_text(&context->gui->painter, rect_inset(row, 8, 0), context->feed->words.text,
               text_plain(THEME_SIZE_SMALL, THEME_TEXT_SOFT));
}

/* The list keeps up with the playhead, except under the pointer, where moving rows could not be clicked. */
static void follow_playhead(ListPanel *panel, const PanelContext *context, Rect area) {
    const Millis t = context->viewing->playback.t;
    const bool has_changed = t != panel->listed_at || context->feed->built_from != panel->listed_from;
    if (!has_changed || (gui_hovers(context->gui, area) && panel->listed_at >= 0)) return;
    panel->listed_at = t;
    panel->listed_from = context->feed->built_from;
    panel->scrolls[TAB_EVENTS].first =
        (double)COUNT_UNTIL(context->feed->items, t) - ceil(area.height / ROW_HEIGHT * 0.6);
}

Rect list_panel_pass(ListPanel *panel, const PanelContext *context, Rect area) {
    if (area.height < 60) return (Rect){0};
    rect_take_top(&area, 6);
    Rect beside_tabs = tabs_pass(panel, context, rect_take_top(&area, 26));
    rect_take_left(&beside_tabs, 4);
    rect_take_top(&area, 4);
    if (panel->shows_roster) return area;
    /* The filter takes a row of its own only while it is in use. */
    if (feed_is_filtered(context->feed)) {
        filter_pass(context, rect_inset(rect_take_top(&area, 32), 0, 2.5));
    }
    if (panel->opens_search && beside_tabs.width > 26)
        ui_button(context->ui, rect_take_right(&beside_tabs, 26),
                  (Button){"search", .tip = "Search (/)", .size = 17, .glyph = "search"}, ACTION_SEARCH);
    follow_playhead(panel, context, area);
    const List *list = &LISTS[context->feed->tab];
    const size_t counts[TAB_COUNT] = {[TAB_EVENTS] = context->feed->items.count,
                                      [TAB_KINDS] = context->feed->kinds.count,
                                      [TAB_FINDINGS] = panel->findings.count,
                                      [TAB_MOMENTS] = context->heat->moments.count};
    const size_t count = counts[context->feed->tab];
    const VisibleRows rows = scroll_pass(&panel->scrolls[context->feed->tab], context->gui, "list scroll",
                                         area, count, ROW_HEIGHT);
    for (size_t i = rows.first; i < rows.end; i++) list->row(panel, context, rows_rect(&rows, i), i);
    if (count == 0)
        paint_paragraph(&context->gui->painter, rect_inset(area, 8, 6), list->when_empty,
                        text_plain(THEME_SIZE_BODY, THEME_TEXT_FAINT));
    return (Rect){0};
}
