#include "viewer/desk/panels/panel.h"

#include "viewer/analysis/tags.h"

static void heading(const PanelContext *context, Rect *bar, const char *text) {
    rect_take_left(bar, 8);
    rect_take_left(
        bar,
        paint_text(&context->gui->painter, *bar, text, text_plain(THEME_SIZE_SMALL, THEME_TEXT_FAINT)) + 6);
}

/* The first match's tag after `current`, going round. */
static const char *next_tag(const Viewing *viewing, const char *current) {
    const Replay *replay = &viewing_source(viewing, 0)->replay;
    for (size_t i = 0; current && tag_name(replay, i); i++) {
        if (text_equal(tag_name(replay, i), current) && tag_name(replay, i + 1))
            return tag_name(replay, i + 1);
    }
    return tag_name(replay, 0);
}

static void color_options(const PanelContext *context, Rect *bar, GhostOptions *wanted) {
    const bool by_tag = wanted->color_by == COLOR_BY_TAG;
    const Replay *first = &viewing_source(context->viewing, 0)->replay;
    heading(context, bar, "Colour");
    if (panel_bar_button(context, bar, "color by team", "Team", NULL, wanted->color_by == COLOR_BY_TEAM))
        wanted->color_by = COLOR_BY_TEAM;
    if (panel_bar_button(context, bar, "color by match", "Match", NULL, wanted->color_by == COLOR_BY_MATCH))
        wanted->color_by = COLOR_BY_MATCH;
    if (first->teams.list.count > 1 &&
        panel_bar_button(context, bar, "color by outcome", "Outcome", "Winners against losers",
                         wanted->color_by == COLOR_BY_OUTCOME))
        wanted->color_by = COLOR_BY_OUTCOME;
    if ((first->header.tag_count == 0 && !first->result) ||
        !panel_bar_button(context, bar, "color by tag", by_tag ? wanted->color_tag : "Tag",
                          "Click again for the next tag", by_tag))
        return;
    wanted->color_tag = next_tag(context->viewing, by_tag ? wanted->color_tag : NULL);
    if (wanted->color_tag) wanted->color_by = COLOR_BY_TAG;
}

static void align_options(const PanelContext *context, Rect *bar, Filter *wanted) {
    const Names *kinds = &context->viewing->match.replay.event_kinds;
    const bool on_event = wanted->align == ALIGN_EVENT;
    heading(context, bar, "Align");
    if (panel_bar_button(context, bar, "align start", "Start", "Every match starts at 0:00",
                         wanted->align == ALIGN_START))
        wanted->align = ALIGN_START;
    if (panel_bar_button(context, bar, "align life", "Life", "Every life starts at 0:00",
                         wanted->align == ALIGN_LIFE))
        wanted->align = ALIGN_LIFE;
    if (viewing_source(context->viewing, 0)->replay.rounds.count > 0 &&
        panel_bar_button(context, bar, "align round", "Round", "Every round starts at 0:00",
                         wanted->align == ALIGN_ROUND))
        wanted->align = ALIGN_ROUND;
    if (kinds->list.count == 0) return;
    Feed *feed = context->feed;
    if (panel_bar_button(context, bar, "align event", on_event ? wanted->align_event : "Event",
                         "On the first event of a kind", on_event)) {
        feed->tab = TAB_KINDS;
        feed->only_kind = NO_INDEX;
        feed->chooses_alignment = true;
        notices_add(&context->ui->notices, SEVERITY_NOTE, "Click the kind of event to align on");
    }
    feed->chooses_alignment &= feed->tab == TAB_KINDS;
    if (!feed->chooses_alignment || feed->only_kind >= kinds->list.count) return;
    feed->chooses_alignment = false;
    wanted->align = ALIGN_EVENT;
    wanted->align_event = kinds->list.items[context->feed->only_kind];
}

void ghost_bar_pass(const GhostOptions *present, const PanelContext *context, Rect area) {

    GhostOptions wanted = *present;
    Rect bar = panel_bar(context, area);
    color_options(context, &bar, &wanted);
    align_options(context, &bar, &wanted.filter);
    if (wanted.color_by != present->color_by || !text_equal(wanted.color_tag, present->color_tag) ||
        wanted.filter.align != present->filter.align ||
        !text_equal(wanted.filter.align_event, present->filter.align_event)) {
        context->ui->errand = (Errand){.kind = ERRAND_REGROUP_GHOSTS, .ghosts = wanted};
    }
}
