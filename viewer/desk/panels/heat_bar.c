#include "viewer/desk/desk_layout.h"

static const char *const PLACES[] = {"Where it happened", "At its subject", "At its object"};

static bool option(App *app, Rect *bar, const char *name, const char *label, const char *tip, bool is_on) {
    const bool clicked = desk_bar_button(app, bar, (Button){name, label, tip, .is_on = is_on});
    app->desk->heat_is_stale |= clicked;
    return clicked;
}

/* The name after `current` in a list; NULL after the last, and the first after NULL. */
static const char *next_name(const Names *names, const char *current) {
    const size_t next = current ? (size_t)names_find(names, current) + 1 : 0;
    return next < names->list.count ? names->list.items[next] : NULL;
}

static void measure_options(App *app, Rect *bar) {
    Desk *desk = app->desk;
    HeatOptions *options = &desk->heat_options;
    const Names *kinds = &desk->viewing.match.replay.event_kinds;
    const bool of_event = options->of == HEAT_OF_EVENT;
    if (option(app, bar, "heat of time", "Time", "Seconds spent", options->of == HEAT_OF_TIME))
        options->of = HEAT_OF_TIME;
    if (option(app, bar, "heat of visitors", "Visitors", "How many different entities came by",
               options->of == HEAT_OF_VISITORS))
        options->of = HEAT_OF_VISITORS;
    if (kinds->list.count == 0) return;
    if (option(app, bar, "heat of event", of_event ? options->event : "Event",
               "Where an event happened; choose one under Kinds", of_event)) {
        const char *next = of_event                      ? next_name(kinds, options->event)
                           : desk->only_kind != NO_INDEX ? kinds->list.items[desk->only_kind]
                                                         : options->event;
        options->event = desk_keep_text(desk, next ? next : kinds->list.items[0]);
        options->of = options->event ? HEAT_OF_EVENT : HEAT_OF_TIME;
        desk->tab = TAB_KINDS;
    }
    if (of_event && option(app, bar, "heat place", PLACES[options->place], "Click to change", false))
        options->place = (options->place + 1) % COUNT_OF(PLACES);
}

static void filter_options(App *app, Rect *bar) {
    static const char *const KINDS[KIND_COUNT] = {"Players", "Players", "NPCs", "Projectiles", "Objects"};
    Filter *filter = &app->desk->heat_options.filter;
    const Names *teams = &app->desk->viewing.match.replay.teams;
    if (teams->list.count > 0 && option(app, bar, "heat team", filter->team ? filter->team : "All teams",
                                        "Click for the next team", filter->team != NULL)) {
        filter->team = desk_keep_text(app->desk, next_name(teams, filter->team));
    }
    if (!option(app, bar, "heat kind", filter->every_kind ? "Everything" : KINDS[filter->kind],
                "Click for the next kind", false))
        return;
    const bool was_last = !filter->every_kind && filter->kind == KIND_OBJECT;
    filter->kind = filter->every_kind || was_last  ? KIND_UNSTATED
                   : filter->kind == KIND_UNSTATED ? KIND_NPC
                                                   : filter->kind + 1;
    filter->every_kind = was_last;
}

void heat_bar_pass(App *app, Rect area) {
    const Painter *painter = &app->gui.painter;
    Rect bar = desk_bar(app, area);
    measure_options(app, &bar);
    paint_rect(painter, rect_inset(rect_take_left(&bar, 13), 6, 9), THEME_BORDER);
    filter_options(app, &bar);
    if (bar.width > 230) {
        paint_text(painter, bar, "Click a hot spot for its moments",
                   text_aligned(text_plain(THEME_SIZE_SMALL, THEME_TEXT_FAINT), ALIGN_RIGHT));
    }
}
