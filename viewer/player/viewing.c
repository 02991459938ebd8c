#include "viewer/player/viewing.h"

#include <stdatomic.h>

#include "viewer/analysis/census.h"
#include "viewer/analysis/close_calls_nearby.h"
#include "viewer/player/progress_part.h"

/* A recap's trails show this much viewing time, so that they still say where someone came from. */
#define RECAP_TRAIL_VIEWING_S 2.5
#define FIGHT_TRAIL_VIEWING_S 0.5 /* less, or they would bury the fight */
#define ENCORE_PACE 0.5
#define FIRST_REACH_FOR_CALL_MS 1000

void viewing_touch(Viewing *viewing) {
    /* Counted for the whole process, so that no cache can take a newly opened match for the last one. */
    static atomic_uint_fast64_t last_revision;
    viewing->revision = ++last_revision;
}

static void replan_recap(Viewing *viewing, double length_s) {
    recap_plan(&viewing->recap, &(Telling){&viewing->match, &viewing->calls, &viewing->story},
               playback_from(&viewing->playback), playback_to(&viewing->playback), length_s);
}

static void start_over(Viewing *viewing, Problems *problems) {
    viewing_hide_heat(viewing);
    close_calls_free(&viewing->calls);
    map_assets_close(&viewing->assets);
    map_assets_open(&viewing->assets, &viewing->match, problems);
    view_free(&viewing->view);
    viewing->view.selected = NOBODY;
    viewing->playback.has_in = viewing->playback.has_out = false;
}

LiveChange viewing_poll(Viewing *viewing, Problems *problems) {
    Match *match = &viewing->match;
    Playback *playback = &viewing->playback;
    if (!match->live) return LIVE_UNCHANGED;
    const uint32_t level_revision = match->laid_level.revision;
    const LiveChange change = match_poll(match, problems);
    if (change == LIVE_UNCHANGED) return change;
    if (change == LIVE_RESTARTED) start_over(viewing, problems);
    if ((match->live && live_was_rebuilt(match->live)) || match->laid_level.revision != level_revision)
        close_calls_free(&viewing->calls);
    map_assets_update(&viewing->assets, match, problems);
    map_assets_trim(&viewing->assets, match);
    /* If memory runs out this leaves no calls, and the next poll searches from the start. */
    close_calls_update(&viewing->calls, match, (Progress){0});
    story_build(&viewing->story, &match->replay);

    playback->duration = match->replay.duration;
    playback->t = millis_min(playback->t, playback->duration);
    playback->growing = match_is_being_recorded(match);
    if (viewing->in_recap) replan_recap(viewing, viewing->recap.length_s);
    viewing_touch(viewing);
    return change;
}

void viewing_advance(Viewing *viewing, double elapsed_s) {
    if (!viewing->in_recap) {
        playback_advance(&viewing->playback, elapsed_s);
    } else if (viewing->playback.playing && viewing->encore_ends_s > 0) {
        const double at_s = viewing->recap_at_s + greater(elapsed_s, 0) * ENCORE_PACE,
                     ends_s = viewing->encore_ends_s;
        viewing_seek_recap(viewing, at_s < ends_s ? at_s : viewing->recap.length_s);
        if (at_s < ends_s) viewing->encore_ends_s = ends_s;
    } else if (viewing->playback.playing && elapsed_s > 0) {
        const double at_s = viewing->recap_at_s + elapsed_s, length_s = viewing->recap.length_s;
        viewing_seek_recap(viewing, viewing->playback.loop ? fmod(at_s, length_s) : at_s);
    }
}

bool viewing_is_moving(const Viewing *viewing) {
    const Playback *playback = &viewing->playback;
    return playback_rate(playback) != 0 &&
           !(playback->at_edge && playback->growing && playback->t == playback->duration);
}

Telling viewing_telling(const Viewing *viewing) {
    return (Telling){&viewing->match, &viewing->recap.calls, &viewing->story};
}

Scene viewing_scene(const Viewing *viewing) {
    const bool is_directed = viewing->in_recap && viewing->recap.stop_count > 0 && !viewing->is_calm &&
                             viewing->view.mode == CAMERA_MODE_OVERVIEW;
    const bool is_framed = viewing->has_shot && viewing->view.mode == CAMERA_MODE_OVERVIEW;
    return (Scene){
        .match = &viewing->match,
        .assets = &viewing->assets,
        .calls = viewing->in_recap ? &viewing->recap.calls : &viewing->calls,
        .story = &viewing->story,
        .heat = viewing->shows_heat ? &viewing->heat_layer : NULL,
        .ghost_labels = &viewing->ghost_labels,
        .view = &viewing->view,
        .t = viewing->playback.t,
        .speed = viewing->in_recap ? viewing->recap.slow_speed : viewing->playback.speed,
        .revision = viewing->revision,
        /* Ghosts would pass for the marks of a search. */
        .hides_cast = viewing->shows_heat && viewing->heat.options.query && viewing->sources.count > 1,
        .is_directed = is_directed || is_framed,
        .shot = is_directed ? recap_shot(&viewing->recap, &viewing->match, viewing->recap_at_s)
                : is_framed ? viewing->shot
                            : (Shot){.is_whole_map = true},
    };
}

void viewing_start_recap(Viewing *viewing, double length_s) {
    replan_recap(viewing, length_s);
    viewing->in_recap = true;
    viewing->playback.playing = true;
    viewing->playback.backward = false;
    view_set_mode(&viewing->view, CAMERA_MODE_OVERVIEW);
    const double mean = recap_mean_speed(&viewing->recap);
    const double trail_s = viewing->story.deaths.count > 0 ? clamp(mean * FIGHT_TRAIL_VIEWING_S, 5, 10)
                                                           : clamp(mean * RECAP_TRAIL_VIEWING_S, 10, 45);
    viewing->view.trail_ms = millis_from_seconds(round(trail_s));
    viewing_seek_recap(viewing, 0);
}

void viewing_seek_recap(Viewing *viewing, double at_s) {
    viewing->encore_ends_s = 0;
    viewing->recap_at_s = clamp(at_s, 0, viewing->recap.length_s);
    playback_seek(&viewing->playback, recap_time(&viewing->recap, viewing->recap_at_s));
    viewing->playback.finished = viewing->recap_at_s >= viewing->recap.length_s;
    viewing->playback.playing &= !viewing->playback.finished;
}

void viewing_seek(Viewing *viewing, Millis t) {
    if (viewing->in_recap) viewing_seek_recap(viewing, recap_place(&viewing->recap, t));
    playback_seek(&viewing->playback, t);
}

void viewing_play_encore(Viewing *viewing, const Stretch *stop) {
    viewing->playback.playing = true;
    viewing_seek_recap(viewing, stop->from_s);
    viewing->encore_ends_s = stop->to_s;
}

void viewing_leave_recap(Viewing *viewing) {
    viewing->in_recap = false;
    viewing->view.trail_ms = TRAIL_DEFAULT_MS;
    playback_seek(&viewing->playback, playback_from(&viewing->playback));
    playback_play(&viewing->playback, false);
}

bool viewing_shows_card(const Viewing *viewing) {
    return viewing->in_recap && viewing->recap_at_s >= viewing->recap.card_s;
}

size_t viewing_source_count(const Viewing *viewing) {
    return viewing->sources.count > 0 ? viewing->sources.count : 1;
}

const Match *viewing_source(const Viewing *viewing, size_t index) {
    return viewing->sources.count > 0 ? &viewing->sources.items[index] : &viewing->match;
}

bool viewing_find(const Viewing *viewing, const Query *query, const Filter *filter, FoundList *found,
                  Progress progress) {
    if (viewing->sources.count > 0)
        return find_in_matches(found, query, viewing->sources.items, viewing->sources.count, filter,
                               progress);
    const FindSource source = {&viewing->match, 0, &viewing->story,
                               viewing->calls.is_partial ? NULL : &viewing->calls, filter};
    return progress_report(progress, 0) && find_in_match(found, query, &source, progress);
}

bool viewing_list_names(const Viewing *viewing, Vocabulary *vocabulary) {
    bool going = true;
    for (size_t i = 0; going && i < viewing_source_count(viewing); i++)
        going = vocabulary_add(vocabulary, viewing_source(viewing, i),
                               viewing->sources.count == 0 ? &viewing->story : NULL);
    return going;
}

const char *viewing_ghost_file(const Viewing *viewing, EntityId ghost) {
    return path_name(viewing_source(viewing, viewing->ghosts.list.items[ghost].source)->path.text);
}

void viewing_hide_heat(Viewing *viewing) {
    heat_layer_free(&viewing->heat_layer);
    heat_free(&viewing->heat);
    viewing->shows_heat = false;
}

static void explain_empty_heat(const Viewing *viewing, Problems *problems) {
    const Filter *filter = &viewing->heat.options.filter;
    Census census = {0};
    for (size_t i = 0; i < viewing_source_count(viewing); i++) {
        const Scope scope = scope_of(filter, viewing_source(viewing, i));
        const Census own = census_of(&scope);
        census_merge(&census, &own);
    }
    census_explain(&census, filter, problems);
}

bool viewing_show_heat(Viewing *viewing, HeatOptions options, Progress progress, Problems *problems) {
    const Playback *playback = &viewing->playback;
    const int32_t floor = view_floor(&viewing->view, &viewing->match, playback->t);
    options.filter.has_from = playback->has_in;
    options.filter.has_to = playback->has_out;
    options.filter.from = playback_from(playback) - viewing->ghosts.zero;
    options.filter.to = playback_to(playback) - viewing->ghosts.zero;
    options.filter.floor = floor == NO_FLOOR ? NULL : viewing->match.map.floors.items[floor].name;

    viewing_hide_heat(viewing);
    viewing->heat = (Heat){.options = options};
    const size_t count = viewing_source_count(viewing);
    bool measured = true;
    for (size_t i = 0; measured && i < count; i++) {
        ProgressPart part = {progress, (double)i, (double)count};
        measured = heat_add(&viewing->heat, viewing_source(viewing, i), progress_of_part(&part), problems);
    }
    if (measured && heat_total(&viewing->heat) == 0) explain_empty_heat(viewing, problems);
    viewing->shows_heat =
        measured && (heat_layer_create(&viewing->heat_layer, &viewing->heat, viewing->match.unit) ||
                     problems_out_of_memory(problems, NULL));
    viewing_touch(viewing);
    return viewing->shows_heat;
}

static Millis next_event(const Viewing *viewing, Millis t, int32_t direction, Millis none) {
    const Replay *replay = &viewing->match.replay;
    const int64_t first = direction > 0 ? (int64_t)COUNT_UNTIL(replay->events, t)
                                        : (int64_t)COUNT_UNTIL(replay->events, t - 1) - 1;
    for (int64_t i = first; i >= 0 && i < (int64_t)replay->events.count; i += direction) {
        const Event *event = &replay->events.items[i];
        if (event_is_highlight(replay, event) &&
            !hidden_has(&viewing->view.hidden, hidden_event_key(event->kind)))
            return event->t;
    }
    return none;
}

/* The closest moment of the first call after `t` and before `limit`, in that direction; else `limit`. */
static Millis next_call(const CloseCalls *calls, Millis t, int32_t direction, Millis limit) {
    for (size_t i = 0; i < calls->list.count; i++) {
        const Millis at = calls->list.items[i].closest;
        if ((at - t) * direction > 0 && (limit - at) * direction > 0) limit = at;
    }
    return limit;
}

/* The same with none found yet, by searching ever farther from `t`. */
static Millis search_next_call(const Match *match, Millis t, int32_t direction, Millis limit) {
    CloseCalls calls = {0};
    for (Millis from = t, reach = FIRST_REACH_FOR_CALL_MS; (limit - from) * direction > 0; reach *= 2) {
        const Millis to = from + direction * millis_min(reach, (limit - from) * direction);
        close_calls_find_nearby(&calls, match, millis_min(from, to), millis_max(from, to));
        limit = next_call(&calls, t, direction, limit);
        from = to;
    }
    close_calls_free(&calls);
    return limit;
}

Millis viewing_next_highlight(const Viewing *viewing, int32_t direction) {
    const Playback *playback = &viewing->playback;
    /* While playing, the highlight just jumped to has already slipped into the past, and must not count
     * again. */
    const Millis t = playback->t - (direction < 0 ? (Millis)(greater(playback_rate(playback), 0) * 600) : 0);
    const Millis limit = next_event(viewing, t, direction, direction > 0 ? playback->duration : 0);
    return viewing->calls.is_partial ? search_next_call(&viewing->match, t, direction, limit)
                                     : next_call(&viewing->calls, t, direction, limit);
}

void viewing_select(Viewing *viewing, EntityId id) {
    viewing->view.selected = id;
    if (id != NOBODY) viewing->view.followed = id;
}

const Entity *viewing_selection(const Viewing *viewing) {
    const Entity *entity = replay_entity(&viewing->match.replay, viewing->view.selected);
    return entity && entity->lives.count > 0 ? entity : NULL;
}
