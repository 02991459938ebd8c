#include "viewer/desk/desk.h"

#include "viewer/player/progress_part.h"

static void open_notes(Review *review, Problems *problems) {
    const Screening *screening = &review->screening;
    const Match *match = &screening->match;
    notes_free(&review->notes);
    review->rescue_mark = screening->revision;
    review->takes_notes = screening->sources.count == 0 && !screening->is_map_alone &&
                          platform_file_facts(match->path.text).kind == FILE_REGULAR;
    if (review->takes_notes) notes_open(&review->notes, match->path.text, match->replay.header.id, problems);
}

/* Selecting the first player who has states fills the timeline's lanes from the start. */
static void select_first(Review *review) {
    const Replay *replay = &review->screening.match.replay;
    team_roster_update(&review->roster, &review->screening);
    if (review->roster.members.count == 0 || review->screening.sources.count > 0) return;
    const Entity *first = &replay->entities.items[review->roster.members.items[0].entity];
    if (first->states.count > 0) review->screening.view.selected = first->id;
}

static bool keep_texts(Review *review, const char *const *paths, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (names_add(&review->texts, paths[i]) == NO_INDEX) return false;
    }
    review->path_count = review->texts.list.count;
    ScreeningOptions *options = &review->options;
    const char **const texts[] = {&options->match.map, &options->ghosts.color_tag,
                                  &options->ghosts.filter.align_event};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (!*texts[i]) continue;
        *texts[i] = review_keep_text(review, *texts[i]);
        if (!*texts[i]) return false;
    }
    return true;
}

Review *review_open(const char *const *paths, size_t count, const ScreeningOptions *options,
                    const char *flags, Problems *problems) {
    Review *review = calloc(1, sizeof *review);
    if (review) review->options = *options;
    const bool is_ready =
        (review && keep_texts(review, paths, count)) || problems_out_of_memory(problems, NULL);
    if (!review || !is_ready ||
        !screening_open(&review->screening, review->texts.list.items, review->path_count, &review->options,
                        problems)) {
        review_close(review);
        return NULL;
    }
    review->flags = flags;
    review->mode_before_heat = CAMERA_MODE_OVERVIEW;
    review->only_kind = NO_INDEX;
    review->roster.revealed = NOBODY;
    review->listed_at = -1;
    open_notes(review, problems);
    select_first(review);
    return review;
}

static void forget_comparison(Review *review) {
    for (size_t i = 0; i < COUNT_OF(review->compared); i++) heat_layer_free(&review->compared[i]);
    comparison_free(&review->comparison);
    review->shows_comparison = false;
}

void review_close(Review *review) {
    while (review) {
        Review *parent = review->parent;
        theater_free(&review->theater);
        stage_free(&review->stage);
        team_roster_free(&review->roster);
        feed_free(&review->feed);
        forget_comparison(review);
        ARRAY_FREE(review->moments);
        ARRAY_FREE(review->findings);
        notes_free(&review->notes);
        screening_close(&review->screening);
        names_free(&review->texts);
        free(review);
        review = parent;
    }
}

bool review_poll(Review *review, Problems *problems) {
    Screening *screening = &review->screening;
    const bool had_match = screening->match.replay.point_count > 0;
    const LiveChange change = screening_poll(screening, problems);
    if (change == LIVE_RESTARTED) {
        if (had_match) problems_note(problems, NULL, 0, "A new match has begun");
        playback_join_live(&screening->playback);
        open_notes(review, problems);
        review->findings.count = review->moments.count = review->stage.main.sprites.count = 0;
        review->findings_from = 0;
        review->only_kind = NO_INDEX;
        review->wants_heat = review->alignment.is_active = false;
        review->axis = (TimeAxis){0};
        select_first(review);
    }
    return change != LIVE_UNCHANGED;
}

static bool compare(Review *review, Progress progress, Problems *problems) {
    const Screening *screening = &review->screening;
    const size_t count = screening_source_count(screening);
    review->comparison = (Comparison){.key = review->compare_key, .options = screening->heat.options};
    for (size_t i = 0; i < count; i++) {
        ProgressPart part = {progress, (double)i, (double)count};
        if (!comparison_add(&review->comparison, screening_source(screening, i), progress_of_part(&part),
                            problems))
            return false;
    }
    return comparison_finish(&review->comparison, problems) &&
           heat_layer_create_compared(review->compared, &review->comparison, screening->match.unit);
}

static bool update_heat(Review *review, Progress progress, Problems *problems) {
    Screening *screening = &review->screening;
    const Playback *playback = &screening->playback;
    /* A live match is measured again each time it has grown by a fiftieth. */
    const bool is_open_ended = playback->growing && !playback->has_out;
    const HeatScope scope = {playback_from(playback), playback_to(playback),
                             view_floor(&screening->view, &screening->match, playback->t)};
    const bool has_moved = scope.from != review->heat_scope.from || scope.floor != review->heat_scope.floor ||
                           (is_open_ended ? scope.to > review->heat_scope.to * 51 / 50 + 1000
                                          : scope.to != review->heat_scope.to);
    if (review->wants_heat == screening->shows_heat &&
        !(review->wants_heat && (has_moved || review->heat_is_stale)))
        return false;

    forget_comparison(review);
    screening_hide_heat(screening);
    review->heat_options.filter.align = review->options.ghosts.filter.align;
    review->heat_options.filter.align_event = review->options.ghosts.filter.align_event;
    review->heat_scope = scope;
    review->heat_is_stale = false;
    if (review->tab == TAB_MOMENTS && !is_open_ended) review->tab = TAB_EVENTS;
    review->wants_heat =
        review->wants_heat && screening_show_heat(screening, review->heat_options, progress, problems);
    review->shows_comparison =
        review->wants_heat && review->compare_key && compare(review, progress, problems);
    if (review->wants_heat && !review->shows_comparison) review->compare_key = NULL;
    return true;
}

static void list_moments(Review *review, Progress progress) {
    const Screening *screening = &review->screening;
    const size_t count = screening_source_count(screening);
    review->wants_moments = false;
    review->moments.count = 0;
    review->tab = TAB_MOMENTS;
    review->scrolls[TAB_MOMENTS] = (Scroll){0};
    for (uint32_t i = 0; i < count; i++) {
        ProgressPart part = {progress, i, (double)count};
        if (!heat_moments_add(&review->moments, &screening->heat.options, review->hot_spot,
                              screening_source(screening, i), i, progress_of_part(&part)))
            break;
    }
}

bool review_catch_up(Review *review, Progress progress, Problems *problems) {
    const Screening *screening = &review->screening;
    const bool measured = update_heat(review, progress, problems);
    const bool lists_moments = review->wants_moments && screening->shows_heat;
    if (lists_moments) list_moments(review, progress);
    const bool are_current = review->findings_from == screening->revision ||
                             (review->findings_from && screening->playback.growing);
    const bool finds = review->tab == TAB_FINDINGS && !are_current;
    if (finds) {
        review->findings_from = screening->revision;
        if (!findings_find(&review->findings, &screening->match, &(Filter){0}, progress))
            review->findings.count = 0;
    }
    return measured || lists_moments || finds;
}

void review_select(Review *review, EntityId id) {
    View *view = &review->screening.view;
    if (id != view->selected) review->first_state = 0;
    view->selected = id;
    if (id != NOBODY) view->followed = id;
}

void review_follow(Review *review, EntityId id) {
    team_roster_update(&review->roster, &review->screening);
    review_select(review, id != NOBODY ? id : team_roster_next(&review->roster, &review->screening, 1));
    view_set_mode(&review->screening.view, CAMERA_MODE_FOLLOW);
}

const Entity *review_selection(const Review *review) {
    const Entity *entity = replay_entity(&review->screening.match.replay, review->screening.view.selected);
    return entity && entity->lives.count > 0 ? entity : NULL;
}

bool review_is_filtered(const Review *review) {
    return review->filter.text[0] || review->only_selected || review->only_kind != NO_INDEX;
}

const char *review_keep_text(Review *review, const char *text) {
    return text ? arena_copy_text(&review->texts.storage, text) : NULL;
}

void review_jump(Review *review, Millis t, const WorldPoint *pos) {
    Screening *screening = &review->screening;
    playback_seek(&screening->playback, t);
    if (!pos || !screening->view.is_free) return;
    const PlanePoint at = match_plane(&screening->match, *pos);
    if (!box_contains(viewport_visible(&review->viewport), at)) screening->view.free_center = at;
}

WorldPoint review_place_in_mind(const Review *review) {
    const Screening *screening = &review->screening;
    const Match *match = &screening->match;
    const Pose pose =
        review_selection(review) ? entity_pose(review_selection(review), screening->playback.t) : (Pose){0};
    if (pose.placed && !review->points_at_map) return pose.pos;
    const int32_t floor = view_floor(&screening->view, match, screening->playback.t);
    const MapFloor *level = floor == NO_FLOOR ? NULL : &match->map.floors.items[floor];
    const double height = level && !(level->min_height <= 0 && level->max_height > 0)
                              ? clamp(0, level->min_height, level->max_height - 0.001)
                              : 0;
    const PlanePoint at = review->points_at_map ? review->pointed_at : review->viewport.center;
    /* To a fraction of a pixel: more digits would be noise. */
    const double grain = pow(10, ceil(log10(clamp(review->viewport.pixels_per_unit * 4, 1, 1e6))));
    return axes_to_world(
        match->axes,
        (PlanePoint){round(clamp(at.a, -LIMIT_COORDINATE, LIMIT_COORDINATE) * grain) / grain,
                     round(clamp(at.b, -LIMIT_COORDINATE, LIMIT_COORDINATE) * grain) / grain},
        height);
}

static void rescue_notes(const Review *review, Problems *problems) {
    const Match *match = &review->screening.match;
    char name[256];
    text_format(name, sizeof name, "%.160s.%llx.notes.json", path_name(match->path.text),
                (unsigned long long)review->rescue_mark);
    const Path folder = platform_settings_folder(), copy = path_join(folder.text, name);
    if (folder.text[0] && notes_save_copy(&review->notes, copy.text, problems)) {
        problems_fail(problems, NULL, 0, "The notes are kept in %s instead", copy.text);
    }
}

void review_add_note(Review *review, Millis t, const char *text, WorldPoint pos, Problems *problems) {
    Coordinates at = coordinates_from_world(pos);
    if (!axes_plane_has_z(review->screening.match.axes) && pos.z == 0) at.count = 2;
    if (!notes_add(&review->notes, t, text, at, problems)) rescue_notes(review, problems);
    screening_touch(&review->screening);
}

void review_remove_note(Review *review, size_t index, Problems *problems) {
    if (!notes_remove(&review->notes, index, problems)) rescue_notes(review, problems);
    screening_touch(&review->screening);
}
