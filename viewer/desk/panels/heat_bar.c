#include "viewer/desk/panels/panel.h"

static const char *const PLACES[] = {"Where it happened", "At its subject", "At its object"};

static bool option(const PanelContext *context, Rect *bar, const char *name, const char *label,
                   const char *tip, bool is_on) {
    const bool clicked = panel_bar_button(context, bar, name, label, tip, is_on);
    context->heat->is_stale |= clicked;
    return clicked;
}

/* The name after `current` in a list; NULL after the last, and the first after NULL. */
static const char *next_name(const Names *names, const char *current) {
    const size_t next = current ? (size_t)names_find(names, current) + 1 : 0;
    return next < names->list.count ? names->list.items[next] : NULL;
}

static void measure_options(const PanelContext *context, Rect *bar) {
    HeatOptions *options = &context->heat->options;
    const Names *kinds = &context->viewing->match.replay.event_kinds;
    const bool of_event = options->of == HEAT_OF_EVENT;
    if (options->query && option(context, bar, "heat of moments", "Moments", "Where each began",
                                 options->of == HEAT_OF_MOMENTS))
        options->of = HEAT_OF_MOMENTS;
    if (option(context, bar, "heat of time", "Time", "Seconds spent", options->of == HEAT_OF_TIME))
        options->of = HEAT_OF_TIME;
    if (option(context, bar, "heat of visitors", "Visitors", "How many different entities came by",
               options->of == HEAT_OF_VISITORS))
        options->of = HEAT_OF_VISITORS;
    if (options->query) return;
    if (context->viewing->story.deaths.count > 0 &&
        option(context, bar, "heat of deaths", "Deaths", "Where players died", options->of == HEAT_OF_DEATHS))
        options->of = HEAT_OF_DEATHS;
    if (kinds->list.count == 0 && !of_event) return;
    if (option(context, bar, "heat of event", of_event ? options->event : "Event",
               "Where an event happened; choose one under Kinds", of_event) &&
        kinds->list.count > 0) {
        const char *next = of_event ? next_name(kinds, options->event)
                           : context->feed->only_kind != NO_INDEX
                               ? kinds->list.items[context->feed->only_kind]
                               : options->event;
        options->event = desk_heat_keep_text(context->heat, next ? next : kinds->list.items[0]);
        options->of = options->event ? HEAT_OF_EVENT : HEAT_OF_TIME;
        context->feed->tab = TAB_KINDS;
    }
    if (of_event && option(context, bar, "heat place", PLACES[options->place], "Click to change", false))
        options->place = (options->place + 1) % COUNT_OF(PLACES);
}

static void filter_options(const PanelContext *context, Rect *bar) {
    static const char *const KINDS[KIND_COUNT] = {"Players", "Players", "NPCs", "Projectiles", "Objects"};
    Filter *filter = &context->heat->options.filter;
    const Names *teams = &context->viewing->match.replay.teams;
    if (teams->list.count > 0 && option(context, bar, "heat team", filter->team ? filter->team : "All teams",
                                        "Click for the next team", filter->team != NULL)) {
        filter->team = desk_heat_keep_text(context->heat, next_name(teams, filter->team));
    }
    if (!option(context, bar, "heat kind", filter->every_kind ? "Everything" : KINDS[filter->kind],
                "Click for the next kind", false))
        return;
    const bool was_last = !filter->every_kind && filter->kind == KIND_OBJECT;
    filter->kind = filter->every_kind || was_last  ? KIND_UNSTATED
                   : filter->kind == KIND_UNSTATED ? KIND_NPC
                                                   : filter->kind + 1;
    filter->every_kind = was_last;
}

void heat_bar_pass(const PanelContext *context, Rect area) {
    const Painter *painter = &context->gui->painter;
    Rect bar = panel_bar(context, area);
    measure_options(context, &bar);
    if (!context->heat->options.query) {
        paint_rect(painter, rect_inset(rect_take_left(&bar, 13), 6, 9), THEME_BORDER);
        filter_options(context, &bar);
    }
    if (context->feed->tab == TAB_MOMENTS && !context->heat->options.query) {
        Rect end = rect_take_right(&bar, lesser(140, bar.width));
        if (panel_bar_button(context, &end, "search spot", "Search this spot",
                             "Play its moments, or narrow them down", true))
            panel_search_spot(context);
    } else if (bar.width > 230) {
        paint_text(painter, bar, "Click a hot spot for its moments",
                   text_aligned(text_plain(THEME_SIZE_SMALL, THEME_TEXT_FAINT), ALIGN_RIGHT));
    }
}
