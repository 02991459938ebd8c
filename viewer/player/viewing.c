#include "viewer/player/viewing.h"

#include "formats/platform/platform.h"
#include "viewer/analysis/census.h"
#include "viewer/player/progress_part.h"

/* A recap's trails show this much viewing time, so that they still say where someone came from. */
#define RECAP_TRAIL_VIEWING_S 2.5

void screening_touch(Screening *screening) {
    /* From the clock, so that a cache cannot take a newly opened match for the last one. */
    const uint64_t now = (uint64_t)(platform_seconds() * 1e9);
    screening->revision = now > screening->revision ? now : screening->revision + 1;
}

static void replan_recap(Screening *screening, double length_s) {
    recap_plan(&screening->recap, &screening->match, &screening->calls, playback_from(&screening->playback),
               playback_to(&screening->playback), length_s);
}

static void start_over(Screening *screening, Problems *problems) {
    screening_hide_heat(screening);
    close_calls_free(&screening->calls);
    map_assets_close(&screening->assets);
    map_assets_open(&screening->assets, &screening->match, problems);
    view_free(&screening->view);
    screening->view.selected = NOBODY;
    screening->playback.has_in = screening->playback.has_out = false;
}

/* Records that arrive out of order make the replay be built anew, perhaps with everything numbered
 * differently. */
static uint64_t numbering_of(const Replay *replay, size_t entity_count, size_t camera_count) {
    uint64_t hash = 0;
    for (size_t i = 0; i < entity_count && i < replay->entities.count; i++)
        hash = hash * 0x100000001b3U + replay->entities.items[i].id;
    for (size_t i = 0; i < camera_count && i < replay->cameras.count; i++) {
        for (const char *at = replay->camera_ids.list.items[i]; *at; at++)
            hash = hash * 0x100000001b3U + (uint8_t)*at;
    }
    return hash;
}

LiveChange screening_poll(Screening *screening, Problems *problems) {
    Match *match = &screening->match;
    Playback *playback = &screening->playback;
    if (!match->live) return LIVE_UNCHANGED;
    const size_t entity_count = match->replay.entities.count, camera_count = match->replay.cameras.count;
    const uint64_t numbering = numbering_of(&match->replay, entity_count, camera_count);
    const LiveChange change = match_poll(match, problems);
    if (change == LIVE_UNCHANGED) return change;
    if (change == LIVE_RESTARTED) start_over(screening, problems);
    if (numbering != numbering_of(&match->replay, entity_count, camera_count))
        close_calls_free(&screening->calls);
    FloorPlan *plan = &screening->assets.floor_plan;
    if (!match->has_map && match->replay.point_count > plan->point_count + plan->point_count / 50)
        floor_plan_trace(plan, match);
    /* If memory runs out this leaves no calls, and the next poll searches from the start. */
    close_calls_update(&screening->calls, match, (Progress){0});

    playback->duration = match->replay.duration;
    playback->t = millis_min(playback->t, playback->duration);
    playback->growing = match_is_being_recorded(match);
    if (screening->in_recap) replan_recap(screening, screening->recap.length_s);
    screening_touch(screening);
    return change;
}

void screening_advance(Screening *screening, double elapsed_s) {
    if (!screening->in_recap) {
        playback_advance(&screening->playback, elapsed_s);
    } else if (screening->playback.playing && elapsed_s > 0) {
        const double at_s = screening->recap_at_s + elapsed_s, length_s = screening->recap.length_s;
        screening_seek_recap(screening, screening->playback.loop ? fmod(at_s, length_s) : at_s);
    }
}

bool screening_is_moving(const Screening *screening) {
    const Playback *playback = &screening->playback;
    return playback_rate(playback) != 0 &&
           !(playback->at_edge && playback->growing && playback->t == playback->duration);
}

Scene screening_scene(const Screening *screening) {
    return (Scene){
        .match = &screening->match,
        .assets = &screening->assets,
        .calls = &screening->calls,
        .heat = screening->shows_heat ? &screening->heat_layer : NULL,
        .view = &screening->view,
        .t = screening->playback.t,
        .speed = screening->in_recap ? screening->recap.slow_speed : screening->playback.speed,
        .revision = screening->revision,
    };
}

void screening_start_recap(Screening *screening, double length_s) {
    replan_recap(screening, length_s);
    screening->in_recap = true;
    screening->playback.playing = true;
    screening->playback.backward = false;
    view_set_mode(&screening->view, CAMERA_MODE_OVERVIEW);
    const double trail_s = clamp(recap_mean_speed(&screening->recap) * RECAP_TRAIL_VIEWING_S, 10, 45);
    screening->view.trail_ms = millis_from_seconds(round(trail_s));
    screening_seek_recap(screening, 0);
}

void screening_seek_recap(Screening *screening, double at_s) {
    screening->recap_at_s = clamp(at_s, 0, screening->recap.length_s);
    playback_seek(&screening->playback, recap_time(&screening->recap, screening->recap_at_s));
    screening->playback.finished = screening->recap_at_s >= screening->recap.length_s;
    screening->playback.playing &= !screening->playback.finished;
}

void screening_leave_recap(Screening *screening) {
    screening->in_recap = false;
    screening->view.trail_ms = TRAIL_DEFAULT_MS;
    playback_seek(&screening->playback, playback_from(&screening->playback));
    playback_play(&screening->playback, false);
}

bool screening_shows_card(const Screening *screening) {
    return screening->in_recap && screening->recap_at_s >= screening->recap.card_s;
}

size_t screening_source_count(const Screening *screening) {
    return screening->sources.count > 0 ? screening->sources.count : 1;
}

const Match *screening_source(const Screening *screening, size_t index) {
    return screening->sources.count > 0 ? &screening->sources.items[index] : &screening->match;
}

const char *screening_ghost_file(const Screening *screening, EntityId ghost) {
    return path_name(screening_source(screening, screening->ghosts.list.items[ghost].source)->path.text);
}

void screening_hide_heat(Screening *screening) {
    heat_layer_free(&screening->heat_layer);
    heat_free(&screening->heat);
    screening->shows_heat = false;
}

static void explain_empty_heat(const Screening *screening, Problems *problems) {
    const Filter *filter = &screening->heat.options.filter;
    Census census = {0};
    for (size_t i = 0; i < screening_source_count(screening); i++) {
        const Scope scope = scope_of(filter, screening_source(screening, i));
        const Census own = census_of(&scope);
        census_merge(&census, &own);
    }
    census_explain(&census, filter, problems);
}

bool screening_show_heat(Screening *screening, HeatOptions options, Progress progress, Problems *problems) {
    const Playback *playback = &screening->playback;
    const int32_t floor = view_floor(&screening->view, &screening->match, playback->t);
    options.filter.has_from = playback->has_in;
    options.filter.has_to = playback->has_out;
    options.filter.from = playback_from(playback) - screening->ghosts.zero;
    options.filter.to = playback_to(playback) - screening->ghosts.zero;
    options.filter.floor = floor == NO_FLOOR ? NULL : screening->match.map.floors.items[floor].name;

    screening_hide_heat(screening);
    screening->heat = (Heat){.options = options};
    const size_t count = screening_source_count(screening);
    bool measured = true;
    for (size_t i = 0; measured && i < count; i++) {
        ProgressPart part = {progress, (double)i, (double)count};
        measured =
            heat_add(&screening->heat, screening_source(screening, i), progress_of_part(&part), problems);
    }
    if (measured && heat_total(&screening->heat) == 0) explain_empty_heat(screening, problems);
    screening->shows_heat =
        measured && (heat_layer_create(&screening->heat_layer, &screening->heat, screening->match.unit) ||
                     problems_out_of_memory(problems, NULL));
    screening_touch(screening);
    return screening->shows_heat;
}

static Millis next_event(const Screening *screening, Millis t, int32_t direction, Millis none) {
    const Replay *replay = &screening->match.replay;
    const int64_t first = direction > 0 ? (int64_t)COUNT_UNTIL(replay->events, t)
                                        : (int64_t)COUNT_UNTIL(replay->events, t - 1) - 1;
    for (int64_t i = first; i >= 0 && i < (int64_t)replay->events.count; i += direction) {
        const Event *event = &replay->events.items[i];
        if (event_is_highlight(replay, event) &&
            !hidden_has(&screening->view.hidden, hidden_event_key(event->kind)))
            return event->t;
    }
    return none;
}

Millis screening_next_highlight(const Screening *screening, int32_t direction) {
    const Playback *playback = &screening->playback;
    /* While playing, the highlight just jumped to has already slipped into the past, and must not count
     * again. */
    const Millis t = playback->t - (direction < 0 ? (Millis)(greater(playback_rate(playback), 0) * 600) : 0);
    Millis nearest = next_event(screening, t, direction, direction > 0 ? playback->duration : 0);
    for (size_t i = 0; i < screening->calls.list.count; i++) {
        const Millis at = screening->calls.list.items[i].closest;
        if ((at - t) * direction > 0 && (nearest - at) * direction > 0) nearest = at;
    }
    return nearest;
}
