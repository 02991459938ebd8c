#include "viewer/desk/desk.h"

#include "viewer/analysis/findings.h"

/* Selecting the first player who has states fills the timeline's lanes from the start. */
static void select_first(Desk *desk) {
    const Replay *replay = &desk->viewing.match.replay;
    team_roster_update(&desk->roster, &desk->viewing);
    if (desk->roster.members.count == 0 || desk->viewing.sources.count > 0) return;
    const Entity *first = &replay->entities.items[desk->roster.members.items[0].entity];
    if (first->states.count > 0) desk->viewing.view.selected = first->id;
}

static bool keep_texts(Desk *desk, const char *const *paths, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (names_add(&desk->paths, paths[i]) == NO_INDEX) return false;
    }
    ViewingOptions *options = &desk->options;
    const char **const texts[] = {&options->match.map, &options->ghosts.color_tag,
                                  &options->ghosts.filter.align_event};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (!arena_keep_text(&desk->paths.storage, texts[i])) return false;
    }
    return true;
}

Desk *desk_create(const char *const *paths, size_t count, const ViewingOptions *options, const char *flags) {
    Desk *desk = calloc(1, sizeof *desk);
    if (!desk) return NULL;
    desk->options = *options;
    desk->flags = flags;
    desk->heat.mode_before = CAMERA_MODE_OVERVIEW;
    desk->feed.only_kind = NO_INDEX;
    desk->roster_panel.revealed = NOBODY;
    desk->list_panel.listed_at = -1;
    desk->options.match.mends = (Mends){0};
    if (keep_texts(desk, paths, count) && desk_mends_adopt(&desk->mends, options->match.mends)) return desk;
    desk_close(desk);
    return NULL;
}

ViewingOptions desk_options(const Desk *desk) {
    ViewingOptions options = desk->options;
    options.match.mends = mend_list_view(&desk->mends.list);
    options.match.mends_may_miss = true;
    return options;
}

static void open_notes(Desk *desk, Problems *problems) {
    desk_notes_open(&desk->notes, &desk->viewing, problems);
    if (desk->notes.notes.mends.count == 0) return;
    if (!desk_mends_adopt(&desk->mends, mend_list_view(&desk->notes.notes.mends)))
        problems_out_of_memory(problems, NULL);
    desk_mends_show(&desk->mends, &desk->viewing, problems);
}

bool desk_load(Desk *desk, Progress progress, Problems *problems) {
    ViewingOptions options = desk->options;
    options.match.mends = mend_list_view(&desk->mends.list);
    options.match.load.progress = progress;
    if (!viewing_open(&desk->viewing, desk->paths.list.items, desk->paths.list.count, &options, problems))
        return false;
    open_notes(desk, problems);
    select_first(desk);
    return true;
}

void desk_close(Desk *desk) {
    if (!desk) return;
    desk_close(desk->parent);
    player_view_free(&desk->player_view);
    moments_free(&desk->list_panel.findings);
    map_tool_put_down(&desk->map_panel.tool);
    map_view_free(&desk->map_panel.map_view);
    desk_heat_free(&desk->heat);
    notes_free(&desk->notes.notes);
    team_roster_free(&desk->roster);
    feed_free(&desk->feed);
    viewing_close(&desk->viewing);
    desk_mends_free(&desk->mends);
    names_free(&desk->paths);
    free(desk);
}

bool desk_poll(Desk *desk, Problems *problems) {
    Viewing *viewing = &desk->viewing;
    const bool had_match = viewing->match.replay.point_count > 0;
    const LiveChange change = viewing_poll(viewing, problems);
    if (change != LIVE_RESTARTED) return change != LIVE_UNCHANGED;

    if (had_match) problems_note(problems, NULL, 0, "A new match has begun");
    playback_join_live(&viewing->playback);
    open_notes(desk, problems);
    desk->feed.only_kind = NO_INDEX;
    desk->heat.is_wanted = false;
    desk->heat.moments.count = desk->list_panel.findings.count = desk->map_panel.map_view.main.sprites.count =
        0;
    desk->list_panel.findings_from = 0;
    desk->timeline.axis = (TimeAxis){0};
    map_tool_put_down(&desk->map_panel.tool);
    select_first(desk);
    return true;
}

static bool wants_moments(const Desk *desk) {
    return desk->heat.wants_moments && desk->viewing.shows_heat;
}

static bool wants_findings(const Desk *desk) {
    const uint64_t found_from = desk->list_panel.findings_from;
    const bool are_current =
        found_from == desk->viewing.revision || (found_from && desk->viewing.playback.growing);
    return desk->feed.tab == TAB_FINDINGS && !are_current;
}

bool desk_is_behind(const Desk *desk) {
    return desk_heat_is_behind(&desk->heat, &desk->viewing) || wants_moments(desk) || wants_findings(desk);
}

void desk_catch_up(Desk *desk, Progress progress, Problems *problems) {
    Viewing *viewing = &desk->viewing;
    if (desk_heat_is_behind(&desk->heat, viewing)) {
        const bool is_open_ended = viewing->playback.growing && !viewing->playback.has_out;
        if (desk->feed.tab == TAB_MOMENTS && !is_open_ended) desk->feed.tab = TAB_EVENTS;
        desk->heat.options.filter.align = desk->options.ghosts.filter.align;
        desk->heat.options.filter.align_event = desk->options.ghosts.filter.align_event;
        desk_heat_measure(&desk->heat, viewing, progress, problems);
    }
    if (wants_moments(desk)) {
        desk->feed.tab = TAB_MOMENTS;
        desk->list_panel.scrolls[TAB_MOMENTS] = (Scroll){0};
        desk_heat_list_moments(&desk->heat, viewing, progress);
    }
    if (wants_findings(desk)) {
        ListPanel *list = &desk->list_panel;
        list->findings_from = viewing->revision;
        if (!findings_find(&list->findings, &viewing->match, &(Filter){0}, progress))
            list->findings.count = 0;
    }
}
