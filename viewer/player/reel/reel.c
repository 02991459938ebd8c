#include "viewer/player/reel/reel.h"

#include <assert.h>

#include "viewer/analysis/find/spelling.h"
#include "viewer/raster/theme.h"
#include "viewer/scene/looks.h"

#define SHORTEST_CLIP_MS 100
#define LEAST_SHOT_SHARE 0.42 /* of the map */
#define SHOT_MARGIN 0.16      /* of the action */
#define JUST_BEGUN_MS 1000

size_t reel_match_count(const Reel *reel) {
    return reel->source.viewing ? viewing_source_count(reel->source.viewing) : reel->source.path_count;
}

Path reel_match_name(const Reel *reel, const Found *moment) {
    const ReelSource *source = &reel->source;
    return match_file_stem(source->viewing ? viewing_source(source->viewing, moment->match)->path.text
                                           : source->paths[moment->match]);
}

static bool read_match(Viewing *stage, const ReelSource *source, uint32_t number, Problems *problems) {
    Problems told_already = {0};
    if (!viewing_open(stage, &source->paths[number], 1, &(ViewingOptions){.match = source->options},
                      &told_already))
        return problems_fail(problems, NULL, 0, "%s", told_already.first[SEVERITY_ERROR]);
    if (source->notes) match_open_markup(&stage->match, &source->notes[number], problems);
    return true;
}

/* NO_INDEX is the source viewing's own match. What the user has chosen carries over. */
static bool stage_match(Reel *reel, uint32_t number, Problems *problems) {
    Viewing *stage = &reel->stage;
    if (stage->revision != 0 && reel->staged == number) return true;
    const bool had_stage = stage->revision != 0;
    const Playback playback = stage->playback;
    const View view = stage->view;
    viewing_close(stage);
    reel->staged = number;
    const bool opened = reel->source.viewing ? viewing_borrow(stage, reel->source.viewing, number) ||
                                                   problems_out_of_memory(problems, NULL)
                                             : read_match(stage, &reel->source, number, problems);
    stage->view.mode = CAMERA_MODE_OVERVIEW;
    if (had_stage) {
        stage->playback.speed = playback.speed;
        stage->playback.playing = playback.playing;
        stage->view.trail_ms = view.trail_ms;
        stage->view.trail_mode = view.trail_mode;
        stage->view.hides_markup = view.hides_markup;
    }
    return opened;
}

/* A state that the query compares, else health, else the first that is a number. */
static const char *likely_field(const Reel *reel, const Entity *entity) {
    const QueryStep *step = &reel->query->steps.items[0];
    const char *best = "speed";
    int32_t best_rank = 0;
    for (size_t s = 0; entity && s < entity->states.count; s++) {
        const StateSeries *series = &entity->states.items[s];
        if (series->changes.count == 0 || series->changes.items[0].value.type != VALUE_NUMBER) continue;
        int32_t rank = text_equal(series->name, "health") ? 2 : 1;
        for (size_t i = 0; i < step->term_count; i++)
            rank = spelling_equal(step->terms[i].name, series->name) ? 3 : rank;
        if (rank > best_rank) best = series->name;
        if (rank > best_rank) best_rank = rank;
    }
    return best;
}

static bool add_moment(Reel *reel, const Match *match, const Found *moment) {
    const Entity *entity = replay_entity(&match->replay, moment->entity);
    const Life *life = found_life(moment, match);
    Overlay *overlay = &reel->overlay;
    if (!overlay->field[0])
        text_copy(overlay->field, sizeof overlay->field,
                  reel->field[0] ? reel->field : likely_field(reel, entity));
    return overlay_add(overlay, match, moment,
                       life ? entity_color(&match->replay, entity, life) : THEME_MARK);
}

static void frame(Viewing *stage, PlaneBox action) {
    const PlaneBox map = match_shown_bounds(&stage->match);
    stage->has_shot = !box_is_empty(action);
    if (!stage->has_shot) return;
    const PlanePoint middle = box_center(action);
    const double across =
        greater(box_width(action) * (1 + 2 * SHOT_MARGIN), box_width(map) * LEAST_SHOT_SHARE) / 2;
    const double along =
        greater(box_height(action) * (1 + 2 * SHOT_MARGIN), box_height(map) * LEAST_SHOT_SHARE) / 2;
    stage->shot.may_slide = true;
    /* Action all over the map needs no margin beyond it. */
    const PlaneBox whole = box_union(map, action);
    stage->shot.box =
        (PlaneBox){{greater(middle.a - across, whole.min.a), greater(middle.b - along, whole.min.b)},
                   {lesser(middle.a + across, whole.max.a), lesser(middle.b + along, whole.max.b)}};
}

TimeRange reel_clip(const Reel *reel, const Found *moment) {
    return (TimeRange){millis_max(moment->start - reel->before, 0),
                       millis_min(moment->end + reel->after, moment->match_end)};
}

static bool set_up_moment(Reel *reel, Problems *problems) {
    const Found *moment = reel_moment(reel);
    if (!stage_match(reel, moment->match, problems)) return false;
    Viewing *stage = &reel->stage;
    const Match *match = &stage->match;
    const TimeRange clip = reel_clip(reel, moment);
    reel->zero = moment->start;
    reel->overlay = (Overlay){clip.from - moment->start, .to = clip.to - moment->start};
    if (!add_moment(reel, match, moment) || !overlay_finish(&reel->overlay))
        return problems_out_of_memory(problems, NULL);

    PlaneBox action = reel->overlay.bounds;
    const Entity *other = replay_entity(&match->replay, moment->other);
    TrackPoint seen;
    if (other && entity_last_seen(other, moment->start - 1, &seen))
        action = box_include(action, match_plane(match, seen.pos));
    frame(stage, action);
    view_set_mode(&stage->view, CAMERA_MODE_OVERVIEW);
    viewing_select(stage, moment->entity);
    stage->playback.duration = match->replay.duration;
    stage->playback.has_in = stage->playback.has_out = true;
    stage->playback.in = clip.from;
    stage->playback.out = clip.to;
    stage->playback.loop = false;
    return true;
}

Millis reel_whole_length(const Reel *reel) {
    Millis longest = 0;
    for (size_t i = 0; reel->query->among && i < reel->found->count; i++)
        longest = millis_max(longest, reel->found->items[i].end - reel->found->items[i].start);
    return longest;
}

static bool set_up_together(Reel *reel, Problems *problems) {
    const Viewing *viewing = reel->source.viewing;
    reel->zero = reel->before;
    reel->overlay = (Overlay){-reel->before, .to = reel_whole_length(reel) + reel->after};
    for (size_t i = 0; i < reel->found->count && i < OVERLAY_MOST_TRACES; i++) {
        const Found *moment = &reel->found->items[i];
        if (!viewing && !stage_match(reel, moment->match, problems)) return false;
        if (!add_moment(reel, viewing ? viewing_source(viewing, moment->match) : &reel->stage.match, moment))
            return problems_out_of_memory(problems, NULL);
    }
    if (!overlay_finish(&reel->overlay)) return problems_out_of_memory(problems, NULL);
    if (!stage_match(reel, viewing ? NO_INDEX : reel->found->items[0].match, problems)) return false;
    Viewing *stage = &reel->stage;
    /* By the ways' last part, or a single long run would leave the rest small. */
    PlaneBox action = PLANE_BOX_EMPTY;
    for (size_t i = 0; i < reel->overlay.points.count; i++) {
        if (reel->overlay.points.items[i].t >= -reel->before / 3)
            action = box_include(action, reel->overlay.points.items[i].at);
    }
    frame(stage, box_is_empty(action) ? reel->overlay.bounds : action);
    stage->playback.duration = reel->overlay.to - reel->overlay.from;
    stage->playback.has_in = stage->playback.has_out = false;
    stage->playback.loop = reel->loops;
    return true;
}

/* Several floors cannot be told apart from above, so the moment's own is shown. */
static void show_floor(Reel *reel) {
    const Found *moment = reel_moment(reel);
    const int32_t floor = moment->has_pos ? match_floor(&reel->stage.match, moment->pos) : NO_FLOOR;
    reel->stage.view.floor = floor == NO_FLOOR ? FLOOR_AUTOMATIC : floor;
}

bool reel_start(Reel *reel, ReelStyle style, size_t index, Problems *problems) {
    assert(style != REEL_OFF && index < reel->found->count);
    overlay_free(&reel->overlay);
    reel->style = style;
    reel->index = index;
    if (!(style == REEL_TOGETHER ? set_up_together : set_up_moment)(reel, problems)) {
        reel_stop(reel);
        return false;
    }
    show_floor(reel);
    reel->stage.playback.backward = false;
    playback_seek(&reel->stage.playback, playback_from(&reel->stage.playback));
    return true;
}

bool reel_refresh(Reel *reel, Problems *problems) {
    if (reel->style == REEL_OFF) return true;
    const Millis clock = reel_clock(reel);
    View view = reel->stage.view;
    view.hidden = (Hidden){0};
    /* No match has this number, so the stage is set afresh. */
    reel->staged = NO_INDEX - 1;
    if (!reel_start(reel, reel->style, reel->index, problems)) return false;
    Playback *playback = &reel->stage.playback;
    reel->stage.view = view;
    playback_seek(playback, millis_clamp(reel->zero + clock, playback_from(playback), playback_to(playback)));
    return true;
}

void reel_stop(Reel *reel) {
    overlay_free(&reel->overlay);
    viewing_close(&reel->stage);
    reel->style = REEL_OFF;
}

void reel_go_to(Reel *reel, size_t index, Problems *problems) {
    if (reel->style == REEL_IN_TURN) {
        reel_start(reel, REEL_IN_TURN, index, problems);
    } else {
        reel->index = index;
        show_floor(reel);
    }
}

static bool is_at_last(const Reel *reel) {
    return reel->index + 1 == reel->found->count;
}

void reel_advance(Reel *reel, double elapsed_s, Problems *problems) {
    Playback *playback = &reel->stage.playback;
    const bool was_playing = playback->playing;
    playback_advance(playback, elapsed_s);
    playback->t = millis_clamp(playback->t, playback_from(playback), playback_to(playback));
    if (reel->style != REEL_IN_TURN || !was_playing || !playback->finished ||
        (is_at_last(reel) && !reel->loops))
        return;
    playback->playing = true;
    reel_go_to(reel, is_at_last(reel) ? 0 : reel->index + 1, problems);
}

/* Back is to the start of this moment first, as with the tracks of a record. */
static void step(Reel *reel, int32_t direction, Problems *problems) {
    const Playback *playback = &reel->stage.playback;
    const bool restarts =
        direction < 0 && reel->style == REEL_IN_TURN && playback->t > playback_from(playback) + JUST_BEGUN_MS;
    const size_t count = reel->found->count;
    reel_go_to(reel, restarts ? reel->index : (reel->index + (direction < 0 ? count - 1 : 1)) % count,
               problems);
}

void reel_act(Reel *reel, Action action, Problems *problems) {
    Playback *playback = &reel->stage.playback;
    switch (action) {
    case ACTION_PREVIOUS_HIGHLIGHT: step(reel, -1, problems); return;
    case ACTION_NEXT_HIGHLIGHT: step(reel, 1, problems); return;
    case ACTION_LOOP:
        reel->loops = !reel->loops;
        playback->loop = reel->loops && reel->style == REEL_TOGETHER;
        return;
    case ACTION_TOGGLE_PLAY:
        if (!playback->finished || reel->style != REEL_IN_TURN) break;
        playback->playing = true;
        reel_go_to(reel, 0, problems);
        return;
    case ACTION_PREVIOUS_ROUND:
    case ACTION_NEXT_ROUND:
    case ACTION_SET_IN:
    case ACTION_SET_OUT:
    case ACTION_CLEAR_RANGE:
    case ACTION_RECAP: return;
    default: break;
    }
    viewing_act(&reel->stage, action);
    playback->t = millis_clamp(playback->t, playback_from(playback), playback_to(playback));
}

static Millis clip_length(const Reel *reel, size_t index) {
    const TimeRange clip = reel_clip(reel, &reel->found->items[index]);
    return millis_max(clip.to - clip.from, SHORTEST_CLIP_MS);
}

double reel_length_s(const Reel *reel) {
    Millis length = reel->style == REEL_TOGETHER ? reel->stage.playback.duration : 0;
    for (size_t i = 0; reel->style == REEL_IN_TURN && i < reel->found->count; i++)
        length += clip_length(reel, i);
    return millis_to_seconds(length) / reel->stage.playback.speed;
}

bool reel_seek(Reel *reel, double at_s, Problems *problems) {
    Playback *playback = &reel->stage.playback;
    Millis into = millis_max(millis_from_seconds(at_s * playback->speed), 0);
    if (reel->style == REEL_IN_TURN) {
        size_t index = 0;
        for (; index + 1 < reel->found->count && into >= clip_length(reel, index); index++)
            into -= clip_length(reel, index);
        if (index != reel->index && !reel_start(reel, REEL_IN_TURN, index, problems)) return false;
    }
    playback_seek(playback, millis_min(playback_from(playback) + into, playback_to(playback)));
    return true;
}
