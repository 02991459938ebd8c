#include "viewer/desk/desk.h"

#include "viewer/analysis/findings.h"
#include "viewer/playback/match_zones.h"
#include "viewer/player/progress_part.h"

#define LIVE_SEARCH_EVERY_S 1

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
    Viewing *viewing = &desk->viewing;
    desk_notes_open(&desk->notes,
                    viewing->sources.count == 0 && !viewing->is_map_alone ? &viewing->match : NULL, problems);
    if (desk->notes.notes.mends.count == 0) return;
    if (!desk_mends_adopt(&desk->mends, mend_list_view(&desk->notes.notes.mends)))
        problems_out_of_memory(problems, NULL);
    desk_mends_show(&desk->mends, &desk->viewing, problems);
}

static bool open_source_notes(Desk *desk, Problems *problems) {
    Softening softening = {problems, "; going on without these notes"};
    Problems softened = problems_softened(&softening);
    desk->source_notes = calloc(desk->viewing.sources.count + 1, sizeof *desk->source_notes);
    for (size_t i = 0; desk->source_notes && i < desk->viewing.sources.count; i++)
        desk_notes_open(&desk->source_notes[i], &desk->viewing.sources.items[i], &softened);
    return desk->source_notes != NULL;
}

static void look_up_answer(Desk *desk, const LogAnswers *answers) {
    const ImportOptions *asked = &desk->options.match.load.import;
    const LogAnswer *answer =
        desk->options.match.live ? NULL : log_answers_find(answers, desk->paths.list.items[0], asked);
    desk->has_answer = answer != NULL;
    if (answer) desk->answer = answer->flags;
}

static ViewingOptions options_for_loading(Desk *desk, Progress progress) {
    ViewingOptions options = desk->options;
    if (desk->has_answer) {
        options.match.load.import = import_flags_apply(&desk->answer, &desk->options.match.load.import);
        options.match.axes = desk->answer.axes;
    }
    options.match.mends = mend_list_view(&desk->mends.list);
    options.match.load.progress = progress;
    return options;
}

ImportOptions desk_import_options(Desk *desk, const LogAnswers *answers) {
    look_up_answer(desk, answers);
    return options_for_loading(desk, (Progress){0}).match.load.import;
}

static bool open_search(Desk *desk) {
    /* The range and the floor are the view's, and the search goes through all of each match. */
    desk->search_filter = desk->options.ghosts.filter;
    desk->search_filter.has_from = desk->search_filter.has_to = false;
    desk->search_filter.floor = NULL;
    return search_open(&desk->search, &desk->viewing, &desk->search_filter);
}

bool desk_load(Desk *desk, const LogAnswers *answers, Progress progress, Problems *problems) {
    look_up_answer(desk, answers);
    const ViewingOptions options = options_for_loading(desk, progress);
    if (!viewing_open(&desk->viewing, desk->paths.list.items, desk->paths.list.count, &options, problems))
        return false;
    if (desk->has_answer)
        problems_note(problems, NULL, 0, "Read as you answered for these columns; %s+I changes that",
                      PLATFORM_IS_MACOS ? "Cmd" : "Ctrl");
    open_notes(desk, problems);
    select_first(desk);
    return (open_source_notes(desk, problems) && open_search(desk)) || problems_out_of_memory(problems, NULL);
}

bool desk_regroup(Desk *desk, Desk *old, Progress progress, Problems *problems) {
    assert(!search_is_working(&old->search));
    desk->has_answer = old->has_answer;
    desk->answer = old->answer;
    const ViewingOptions options = options_for_loading(desk, progress);
    if (viewing_regroup(&desk->viewing, &old->viewing, &options, problems)) {
        open_notes(desk, problems);
        select_first(desk);
        if (open_search(desk)) return true;
        problems_out_of_memory(problems, NULL);
    }
    const ViewingOptions as_before = options_for_loading(old, (Progress){0});
    viewing_restore_sources(&old->viewing, &as_before, problems);
    return false;
}

void desk_take_sources(Desk *desk, Desk *old) {
    viewing_take_sources(&desk->viewing, &old->viewing);
    desk->source_notes = old->source_notes;
    old->source_notes = NULL;
    /* The ghosts' own zones have just been read from their file, and a search must find the same. */
    Problems told_already = {0};
    for (size_t i = 0; i < desk->viewing.sources.count; i++)
        match_zones_load(&desk->viewing.sources.items[i], &told_already);
}

void desk_close(Desk *desk) {
    if (!desk) return;
    desk_close(desk->parent);
    call_finder_free(&desk->call_finder);
    search_close(&desk->search);
    study_free(&desk->study);
    page_free(&desk->page);
    toolbox_free(&desk->toolbox);
    thumbnails_free(&desk->moment_list.thumbnails);
    for (size_t i = 0; desk->source_notes && i < desk->viewing.sources.count; i++)
        notes_free(&desk->source_notes[i].notes);
    free(desk->source_notes);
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
    /* These are reading the match, which catches up afterwards. */
    if (search_is_working(&desk->search) || search_has_reel(&desk->search) || desk->study.is_shown)
        return false;
    const bool had_match = viewing->match.replay.point_count > 0;
    const LiveChange change = viewing_poll(viewing, problems);
    desk->has_grown |= change != LIVE_UNCHANGED;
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
    toolbox_free(&desk->toolbox);
    desk->search.found.count = 0;
    desk->study.is_stale = true;
    desk->searched_s = 0;
    select_first(desk);
    return true;
}

bool desk_poll_calls(Desk *desk, Problems *problems) {
    if (!call_finder_poll(&desk->call_finder, &desk->viewing, problems)) return false;
    Viewing *stage = &desk->search.reel.stage;
    /* What it borrowed may have moved. */
    if (stage->loan == LOAN_OF_ALL) stage->calls = desk->viewing.calls;
    return true;
}

Viewing *desk_stage(Desk *desk) {
    return search_has_reel(&desk->search) ? &desk->search.reel.stage : &desk->viewing;
}

DeskNotes *desk_notes_in_hand(Desk *desk) {
    const bool is_of_source = search_has_reel(&desk->search) && desk->viewing.sources.count > 0;
    DeskNotes *notes =
        is_of_source ? &desk->source_notes[reel_moment(&desk->search.reel)->match] : &desk->notes;
    return notes->are_taken ? notes : NULL;
}

/* While there is a question, heat is of its answer. */
static void follow_search(Desk *desk) {
    HeatOptions *heat = &desk->heat.options;
    const bool is_asked = search_is_asked(&desk->search);
    if (is_asked && !heat->query) heat->of = HEAT_OF_MOMENTS;
    if (!is_asked && heat->of == HEAT_OF_MOMENTS) heat->of = HEAT_OF_TIME;
    if (!is_asked && heat->query) desk->feed.only_kind = NO_INDEX;
    if (is_asked && desk->feed.tab == TAB_MOMENTS) desk->feed.tab = TAB_EVENTS;
    desk->heat.is_stale |= is_asked || heat->query;
    heat->query = is_asked ? &desk->search.query : NULL;
}

bool desk_settle(Desk *desk, bool is_typing, double wait_s, Problems *problems) {
    Search *search = &desk->search;
    Edits *edits = &desk->toolbox.edits;
    const bool changes_zone = edits->has_waiting && !edits->waiting.notes;
    const bool is_due = desk->has_grown && (is_typing || search->text.text[0]) &&
                        !search_is_working(search) &&
                        platform_seconds() - desk->searched_s > LIVE_SEARCH_EVERY_S;
    if (changes_zone) search_halt(search);
    desk->study.is_stale |= changes_zone;
    edits_apply(edits, &desk->viewing, problems);
    if (changes_zone || is_due) {
        search_renew(search, problems);
        desk->has_grown = false;
        desk->searched_s = platform_seconds();
        desk->toolbox.wants_figures = desk->toolbox.has_chosen_zone;
    }
    search->leaves_map_alone = desk->heat.is_wanted;
    search_update(search, is_typing, wait_s, problems);
    if (search_has_reel(search)) playback_pause(&desk->viewing.playback);
    if (desk->study.is_shown) playback_pause(&desk_stage(desk)->playback);
    if (search_has_reel(search) && desk->heat.is_wanted) desk_heat_toggle(&desk->heat, &desk->viewing.view);
    if (desk->followed_revision == search->revision) return false;
    desk->followed_revision = search->revision;
    follow_search(desk);
    return true;
}

void desk_take_in_saves(Desk *desk, Problems *problems) {
    Viewing *viewing = &desk->viewing;
    Problems told_already = {0};
    search_halt(&desk->search);
    match_zones_load(&viewing->match, &told_already);
    for (size_t i = 0; i < viewing->sources.count; i++) {
        match_zones_load(&viewing->sources.items[i], &told_already);
        if (!desk->source_notes[i].notes.unsaved)
            desk_notes_open(&desk->source_notes[i], &viewing->sources.items[i], &told_already);
    }
    viewing_touch(viewing);
    search_renew(&desk->search, problems);
}

void desk_show_moments(Desk *desk, ReelStyle style, Problems *problems) {
    Search *search = &desk->search;
    const bool stays_on_moment = search->reel.style == REEL_IN_TURN && style == REEL_TOGETHER;
    if (style == REEL_IN_TURN) toolbox_choose_zone(&desk->toolbox, NULL);
    search_show(search, style, stays_on_moment ? search->reel.index : 0, problems);
}

void desk_show_playtest(Desk *desk) {
    desk->study.is_stale |= desk->viewing.match.live != NULL;
    toolbox_take_up(&desk->toolbox, TOOL_SELECT);
    study_show(&desk->study, &desk->search, &desk->heat, &desk->viewing.view);
}

static void measure_zone(Desk *desk, Progress progress) {
    Toolbox *toolbox = &desk->toolbox;
    const size_t count = viewing_source_count(&desk->viewing);
    toolbox->wants_figures = false;
    zone_figures_free(&toolbox->figures);
    bool going = true;
    for (size_t i = 0; going && i < count; i++) {
        ProgressPart part = {progress, (double)i, (double)count};
        going =
            zone_figures_add(&toolbox->figures, viewing_source(&desk->viewing, i),
                             desk->viewing.sources.count == 0 ? &desk->viewing.story : NULL,
                             toolbox->chosen_zone.shape.name, &desk->search_filter, progress_of_part(&part));
    }
    zone_figures_sort(&toolbox->figures);
    /* Figures of some of the matches would pass for those of all. */
    if (!going) toolbox_choose_zone(toolbox, NULL);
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

bool desk_is_behind(const Desk *desk, bool is_typing) {
    /* Slow work would swallow the keys. */
    if (search_is_working(&desk->search) || (is_typing && !desk->search.was_quick)) return false;
    if (desk->study.is_shown)
        return study_is_behind(&desk->study, &desk->search) && (!is_typing || desk->study.was_quick);
    return desk_heat_is_behind(&desk->heat, &desk->viewing) || wants_moments(desk) || wants_findings(desk) ||
           desk->toolbox.wants_figures;
}

void desk_catch_up(Desk *desk, Progress progress, Problems *problems) {
    Viewing *viewing = &desk->viewing;
    if (desk->study.is_shown) {
        study_catch_up(&desk->study, &desk->search, progress, problems);
        return;
    }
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
    if (desk->toolbox.wants_figures) measure_zone(desk, progress);
    if (wants_findings(desk)) {
        ListPanel *list = &desk->list_panel;
        list->findings_from = viewing->revision;
        if (!findings_find(&list->findings, &viewing->match, &(Filter){0}, progress))
            list->findings.count = 0;
    }
}
