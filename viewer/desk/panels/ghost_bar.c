#include "viewer/desk/desk_layout.h"

static bool option(App *app, Rect *bar, const char *name, const char *label, const char *tip, bool is_on) {
    return desk_bar_button(app, bar, (Button){name, label, tip, .is_on = is_on});
}

static void heading(const App *app, Rect *bar, const char *text) {
    rect_take_left(bar, 8);
    rect_take_left(
        bar, paint_text(&app->gui.painter, *bar, text, text_plain(THEME_SIZE_SMALL, THEME_TEXT_FAINT)) + 6);
}

/* The first match's tag after `current`, going round. */
static const char *next_tag(const Viewing *viewing, const char *current) {
    const ReplayHeader *header = &viewing_source(viewing, 0)->replay.header;
    for (size_t i = 0; i + 1 < header->tag_count; i++) {
        if (text_equal(header->tags[i].name, current)) return header->tags[i + 1].name;
    }
    return header->tag_count > 0 ? header->tags[0].name : NULL;
}

static void color_options(App *app, Rect *bar, GhostOptions *wanted) {
    const bool by_tag = wanted->color_by == COLOR_BY_TAG;
    const char *tag = next_tag(&app->desk->viewing, by_tag ? wanted->color_tag : NULL);
    heading(app, bar, "Colour");
    if (option(app, bar, "color by team", "Team", NULL, wanted->color_by == COLOR_BY_TEAM))
        wanted->color_by = COLOR_BY_TEAM;
    if (option(app, bar, "color by match", "Match", NULL, wanted->color_by == COLOR_BY_MATCH))
        wanted->color_by = COLOR_BY_MATCH;
    if (!tag || !option(app, bar, "color by tag", by_tag ? wanted->color_tag : "Tag",
                        "Click again for the next tag", by_tag))
        return;
    wanted->color_by = COLOR_BY_TAG;
    wanted->color_tag = tag;
}

static void align_options(App *app, Rect *bar, Filter *wanted) {
    const Desk *desk = app->desk;
    const Names *kinds = &desk->viewing.match.replay.event_kinds;
    const bool on_event = wanted->align == ALIGN_EVENT;
    heading(app, bar, "Align");
    if (option(app, bar, "align start", "Start", "Every match starts at 0:00", wanted->align == ALIGN_START))
        wanted->align = ALIGN_START;
    if (option(app, bar, "align life", "Life", "Every life starts at 0:00", wanted->align == ALIGN_LIFE))
        wanted->align = ALIGN_LIFE;
    if (kinds->list.count == 0) return;
    if (!option(app, bar, "align event", on_event ? wanted->align_event : "Event",
                "On the first event of the kind chosen under Kinds", on_event))
        return;
    if (desk->only_kind == NO_INDEX) {
        app->desk->tab = TAB_KINDS;
        notices_add(&app->notices, SEVERITY_NOTE, "Choose a kind of event, then click here again");
        return;
    }
    wanted->align = ALIGN_EVENT;
    wanted->align_event = kinds->list.items[desk->only_kind];
}

void ghost_bar_pass(App *app, Rect area) {
    const GhostOptions *present = &app->desk->options.ghosts;
    GhostOptions wanted = *present;
    Rect bar = desk_bar(app, area);
    color_options(app, &bar, &wanted);
    align_options(app, &bar, &wanted.filter);
    if (wanted.color_by != present->color_by || !text_equal(wanted.color_tag, present->color_tag) ||
        wanted.filter.align != present->filter.align ||
        !text_equal(wanted.filter.align_event, present->filter.align_event)) {
        app->errand = (Errand){.kind = ERRAND_REGROUP_GHOSTS, .ghosts = wanted};
    }
}
