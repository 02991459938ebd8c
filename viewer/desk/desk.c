#include "viewer/desk/desk.h"

#include "viewer/player/progress_part.h"

static void open_notes(Desk *desk, Problems *problems) {
    const Viewing *viewing = &desk->viewing;
    const Match *match = &viewing->match;
    notes_free(&desk->notes);
    desk->rescue_mark = viewing->revision;
    desk->takes_notes = viewing->sources.count == 0 && !viewing->is_map_alone &&
                        platform_file_facts(match->path.text).kind == FILE_REGULAR;
    if (desk->takes_notes) notes_open(&desk->notes, match->path.text, match->replay.header.id, problems);
}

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
        if (names_add(&desk->texts, paths[i]) == NO_INDEX) return false;
    }
    desk->path_count = desk->texts.list.count;
    ViewingOptions *options = &desk->options;
    const char **const texts[] = {&options->match.map, &options->ghosts.color_tag,
                                  &options->ghosts.filter.align_event};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (!*texts[i]) continue;
        *texts[i] = desk_keep_text(desk, *texts[i]);
        if (!*texts[i]) return false;
    }
    return true;
}

Desk *desk_open(const char *const *paths, size_t count, const ViewingOptions *options, const char *flags,
                Problems *problems) {
    Desk *desk = calloc(1, sizeof *desk);
    if (desk) desk->options = *options;
    const bool is_ready = (desk && keep_texts(desk, paths, count)) || problems_out_of_memory(problems, NULL);
    if (!desk || !is_ready ||
        !viewing_open(&desk->viewing, desk->texts.list.items, desk->path_count, &desk->options, problems)) {
        desk_close(desk);
        return NULL;
    }
    desk->flags = flags;
    desk->mode_before_heat = CAMERA_MODE_OVERVIEW;
    desk->only_kind = NO_INDEX;
    desk->roster.revealed = NOBODY;
    desk->listed_at = -1;
    open_notes(desk, problems);
    select_first(desk);
    return desk;
}

static void forget_comparison(Desk *desk) {
    for (size_t i = 0; i < COUNT_OF(desk->compared); i++) heat_layer_free(&desk->compared[i]);
    comparison_free(&desk->comparison);
    desk->shows_comparison = false;
}

void desk_close(Desk *desk) {
    while (desk) {
        Desk *parent = desk->parent;
        player_view_free(&desk->player_view);
        map_view_free(&desk->map_view);
        team_roster_free(&desk->roster);
        feed_free(&desk->feed);
        forget_comparison(desk);
        ARRAY_FREE(desk->moments);
        ARRAY_FREE(desk->findings);
        notes_free(&desk->notes);
        viewing_close(&desk->viewing);
        names_free(&desk->texts);
        free(desk);
        desk = parent;
    }
}

bool desk_poll(Desk *desk, Problems *problems) {
    Viewing *viewing = &desk->viewing;
    const bool had_match = viewing->match.replay.point_count > 0;
    const LiveChange change = viewing_poll(viewing, problems);
    if (change == LIVE_RESTARTED) {
        if (had_match) problems_note(problems, NULL, 0, "A new match has begun");
        playback_join_live(&viewing->playback);
        open_notes(desk, problems);
        desk->findings.count = desk->moments.count = desk->map_view.main.sprites.count = 0;
        desk->findings_from = 0;
        desk->only_kind = NO_INDEX;
        desk->wants_heat = desk->alignment.is_active = false;
        desk->axis = (TimeAxis){0};
        select_first(desk);
    }
    return change != LIVE_UNCHANGED;
}

static bool compare(Desk *desk, Progress progress, Problems *problems) {
    const Viewing *viewing = &desk->viewing;
    const size_t count = viewing_source_count(viewing);
    desk->comparison = (Comparison){.key = desk->compare_key, .options = viewing->heat.options};
    for (size_t i = 0; i < count; i++) {
        ProgressPart part = {progress, (double)i, (double)count};
        if (!comparison_add(&desk->comparison, viewing_source(viewing, i), progress_of_part(&part), problems))
            return false;
    }
    return comparison_finish(&desk->comparison, problems) &&
           heat_layer_create_compared(desk->compared, &desk->comparison, viewing->match.unit);
}

static bool update_heat(Desk *desk, Progress progress, Problems *problems) {
    Viewing *viewing = &desk->viewing;
    const Playback *playback = &viewing->playback;
    /* A live match is measured again each time it has grown by a fiftieth. */
    const bool is_open_ended = playback->growing && !playback->has_out;
    const HeatScope scope = {playback_from(playback), playback_to(playback),
                             view_floor(&viewing->view, &viewing->match, playback->t)};
    const bool has_moved =
        scope.from != desk->heat_scope.from || scope.floor != desk->heat_scope.floor ||
        (is_open_ended ? scope.to > desk->heat_scope.to * 51 / 50 + 1000 : scope.to != desk->heat_scope.to);
    if (desk->wants_heat == viewing->shows_heat && !(desk->wants_heat && (has_moved || desk->heat_is_stale)))
        return false;

    forget_comparison(desk);
    viewing_hide_heat(viewing);
    desk->heat_options.filter.align = desk->options.ghosts.filter.align;
    desk->heat_options.filter.align_event = desk->options.ghosts.filter.align_event;
    desk->heat_scope = scope;
    desk->heat_is_stale = false;
    if (desk->tab == TAB_MOMENTS && !is_open_ended) desk->tab = TAB_EVENTS;
    desk->wants_heat = desk->wants_heat && viewing_show_heat(viewing, desk->heat_options, progress, problems);
    desk->shows_comparison = desk->wants_heat && desk->compare_key && compare(desk, progress, problems);
    if (desk->wants_heat && !desk->shows_comparison) desk->compare_key = NULL;
    return true;
}

static void list_moments(Desk *desk, Progress progress) {
    const Viewing *viewing = &desk->viewing;
    const size_t count = viewing_source_count(viewing);
    desk->wants_moments = false;
    desk->moments.count = 0;
    desk->tab = TAB_MOMENTS;
    desk->scrolls[TAB_MOMENTS] = (Scroll){0};
    for (uint32_t i = 0; i < count; i++) {
        ProgressPart part = {progress, i, (double)count};
        if (!heat_moments_add(&desk->moments, &viewing->heat.options, desk->hot_spot,
                              viewing_source(viewing, i), i, progress_of_part(&part)))
            break;
    }
}

bool desk_catch_up(Desk *desk, Progress progress, Problems *problems) {
    const Viewing *viewing = &desk->viewing;
    const bool measured = update_heat(desk, progress, problems);
    const bool lists_moments = desk->wants_moments && viewing->shows_heat;
    if (lists_moments) list_moments(desk, progress);
    const bool are_current =
        desk->findings_from == viewing->revision || (desk->findings_from && viewing->playback.growing);
    const bool finds = desk->tab == TAB_FINDINGS && !are_current;
    if (finds) {
        desk->findings_from = viewing->revision;
        if (!findings_find(&desk->findings, &viewing->match, &(Filter){0}, progress))
            desk->findings.count = 0;
    }
    return measured || lists_moments || finds;
}

void desk_select(Desk *desk, EntityId id) {
    View *view = &desk->viewing.view;
    if (id != view->selected) desk->first_state = 0;
    view->selected = id;
    if (id != NOBODY) view->followed = id;
}

void desk_follow(Desk *desk, EntityId id) {
    team_roster_update(&desk->roster, &desk->viewing);
    desk_select(desk, id != NOBODY ? id : team_roster_next(&desk->roster, &desk->viewing, 1));
    view_set_mode(&desk->viewing.view, CAMERA_MODE_FOLLOW);
}

const Entity *desk_selection(const Desk *desk) {
    const Entity *entity = replay_entity(&desk->viewing.match.replay, desk->viewing.view.selected);
    return entity && entity->lives.count > 0 ? entity : NULL;
}

bool desk_is_filtered(const Desk *desk) {
    return desk->filter.text[0] || desk->only_selected || desk->only_kind != NO_INDEX;
}

const char *desk_keep_text(Desk *desk, const char *text) {
    return text ? arena_copy_text(&desk->texts.storage, text) : NULL;
}

void desk_jump(Desk *desk, Millis t, const WorldPoint *pos) {
    Viewing *viewing = &desk->viewing;
    playback_seek(&viewing->playback, t);
    if (!pos || !viewing->view.is_free) return;
    const PlanePoint at = match_plane(&viewing->match, *pos);
    if (!box_contains(viewport_visible(&desk->viewport), at)) viewing->view.free_center = at;
}

WorldPoint desk_place_in_mind(const Desk *desk) {
    const Viewing *viewing = &desk->viewing;
    const Match *match = &viewing->match;
    const Pose pose =
        desk_selection(desk) ? entity_pose(desk_selection(desk), viewing->playback.t) : (Pose){0};
    if (pose.placed && !desk->points_at_map) return pose.pos;
    const int32_t floor = view_floor(&viewing->view, match, viewing->playback.t);
    const MapFloor *level = floor == NO_FLOOR ? NULL : &match->map.floors.items[floor];
    const double height = level && !(level->min_height <= 0 && level->max_height > 0)
                              ? clamp(0, level->min_height, level->max_height - 0.001)
                              : 0;
    const PlanePoint at = desk->points_at_map ? desk->pointed_at : desk->viewport.center;
    /* To a fraction of a pixel: more digits would be noise. */
    const double grain = pow(10, ceil(log10(clamp(desk->viewport.pixels_per_unit * 4, 1, 1e6))));
    return axes_to_world(
        match->axes,
        (PlanePoint){round(clamp(at.a, -LIMIT_COORDINATE, LIMIT_COORDINATE) * grain) / grain,
                     round(clamp(at.b, -LIMIT_COORDINATE, LIMIT_COORDINATE) * grain) / grain},
        height);
}

static void rescue_notes(const Desk *desk, Problems *problems) {
    const Match *match = &desk->viewing.match;
    char name[256];
    text_format(name, sizeof name, "%.160s.%llx.notes.json", path_name(match->path.text),
                (unsigned long long)desk->rescue_mark);
    const Path folder = platform_settings_folder(), copy = path_join(folder.text, name);
    if (folder.text[0] && notes_save_copy(&desk->notes, copy.text, problems)) {
        problems_fail(problems, NULL, 0, "The notes are kept in %s instead", copy.text);
    }
}

void desk_add_note(Desk *desk, Millis t, const char *text, WorldPoint pos, Problems *problems) {
    Coordinates at = coordinates_from_world(pos);
    if (!axes_plane_has_z(desk->viewing.match.axes) && pos.z == 0) at.count = 2;
    if (!notes_add(&desk->notes, t, text, at, problems)) rescue_notes(desk, problems);
    viewing_touch(&desk->viewing);
}

void desk_remove_note(Desk *desk, size_t index, Problems *problems) {
    if (!notes_remove(&desk->notes, index, problems)) rescue_notes(desk, problems);
    viewing_touch(&desk->viewing);
}
