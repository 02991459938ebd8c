#include "viewer/analysis/find/overlay.h"

#include "formats/base/statistics.h"
#include "viewer/analysis/find/probe.h"

/* Points closer in time than this share of the clock are passed over. */
#define MOST_TRACE_POINTS 240
#define MOST_EVENTS 20000

Millis overlay_step_time(const Overlay *overlay, size_t step) {
    return overlay->from + (overlay->to - overlay->from) * (Millis)step / BAND_STEPS;
}

static bool add_point(Overlay *overlay, const Match *match, TracePoint point) {
    if (match_is_stray(match, point.at)) return true;
    overlay->bounds = box_include(overlay->bounds, point.at);
    return ARRAY_PUSH(overlay->points, point);
}

/* `life` is the last part of its life. */
static bool add_way(Overlay *overlay, const Match *match, const Entity *entity, const Life *life,
                    Millis zero) {
    const Track *track = &entity->track;
    const size_t lowest = life_first_point(entity, life), end = life->end_point;
    const Millis from = zero + overlay->from, to = zero + overlay->to,
                 least_gap = (to - from) / MOST_TRACE_POINTS;
    const size_t passed = track_count_until(track, from);
    size_t i = passed > lowest ? (passed < end ? passed : end) - 1 : lowest;
    if (lowest >= end || track_time(track, i) > to) return true;

    Millis kept = millis_max(from, track_time(track, i));
    bool going =
        add_point(overlay, match,
                  (TracePoint){kept - zero, match_plane(match, track_between(track, i, kept).pos), true});
    for (i++; going && i < end && track_time(track, i) <= to; i++) {
        const PointHead head = track_head(track, i);
        const bool ends_run = i + 1 == end || track_head(track, i + 1).starts_run;
        if (head.t - kept < least_gap && !head.starts_run && !ends_run) continue;
        kept = head.t;
        going = add_point(
            overlay, match,
            (TracePoint){kept - zero, match_plane(match, track_position(track, i)), head.starts_run});
    }
    return going && (i == end ||
                     add_point(overlay, match,
                               (TracePoint){to - zero,
                                            match_plane(match, track_between(track, i - 1, to).pos), false}));
}

static bool add_events(Overlay *overlay, const Replay *replay, const Found *moment) {
    const size_t end = COUNT_UNTIL(replay->events, moment->start + overlay->to);
    for (size_t i = COUNT_UNTIL(replay->events, moment->start + overlay->from - 1);
         i < end && overlay->events.count < MOST_EVENTS; i++) {
        const Event *event = &replay->events.items[i];
        if (event->subject.id != moment->entity && event->object.id != moment->entity) continue;
        TraceEvent own = {event->t - moment->start, event_name(replay, event)};
        if (!names_keep(&overlay->event_names, &own.name) || !ARRAY_PUSH(overlay->events, own)) return false;
    }
    return true;
}

static bool note_fields(Overlay *overlay, const Entity *entity) {
    for (size_t i = 0; i < entity->states.count; i++) {
        const StateSeries *series = &entity->states.items[i];
        const bool is_number =
            series->changes.count > 0 && series->changes.items[0].value.type == VALUE_NUMBER;
        if (is_number && names_add(&overlay->fields, series->name) == NO_INDEX) return false;
    }
    return true;
}

/* `life` may be NULL. */
static bool add_values(Overlay *overlay, const Match *match, const Entity *entity, const Life *life,
                       Millis zero) {
    const Term term = {.field = text_equal(overlay->field, "speed") ? FIELD_SPEED : FIELD_STATE,
                       .name = overlay->field};
    for (size_t step = 0; step <= BAND_STEPS; step++) {
        const Millis t = zero + overlay_step_time(overlay, step);
        const Life *then = life ? entity_nearest_life(entity, t) : NULL;
        const bool is_alive = then && then->birth == life->birth && t >= then->start &&
                              t <= millis_min(then->end, match->replay.duration);
        const double value =
            is_alive ? probe_read(&(Probe){t, .who = party_at(entity, then, t)}, &term, match, NULL).number
                     : NAN;
        if (!ARRAY_PUSH(overlay->values, value)) return false;
    }
    return true;
}

bool overlay_add(Overlay *overlay, const Match *match, const Found *moment, Color color) {
    const Entity *entity = replay_entity(&match->replay, moment->entity);
    const Life *life = found_life(moment, match);
    while (life && life->goes_on) life++;
    if (overlay->traces.count == 0) overlay->bounds = PLANE_BOX_EMPTY;
    if (moment->has_pos && !match_is_stray(match, match_plane(match, moment->pos)))
        overlay->bounds = box_include(overlay->bounds, match_plane(match, moment->pos));
    Trace trace = {overlay->points.count, .color = color, .markup = match->markup,
                   .gone = millis_min(life ? life->end : 0, match->replay.duration) - moment->start};
    if (trace.gone >= overlay->to) trace.gone = MILLIS_FOREVER;
    const bool added =
        (!life || (add_way(overlay, match, entity, life, moment->start) && note_fields(overlay, entity))) &&
        add_events(overlay, &match->replay, moment) &&
        add_values(overlay, match, entity, life, moment->start);
    trace.point_count = overlay->points.count - trace.first_point;
    return added && ARRAY_PUSH(overlay->traces, trace);
}

bool overlay_finish(Overlay *overlay) {
    double *sorted = malloc((overlay->traces.count + 1) * sizeof *sorted);
    if (!sorted) return false;
    for (size_t step = 0; step <= BAND_STEPS; step++) {
        size_t count = 0;
        for (size_t i = step; i < overlay->values.count; i += BAND_STEPS + 1) {
            if (!isnan(overlay->values.items[i])) sorted[count++] = overlay->values.items[i];
        }
        array_sort(sorted, count, sizeof *sorted, compare_doubles);
        overlay->band[step] = (BandStep){quantile(sorted, count, 0.25), quantile(sorted, count, 0.5),
                                         quantile(sorted, count, 0.75)};
    }
    free(sorted);
    ARRAY_FREE(overlay->values);
    return names_add(&overlay->fields, "speed") != NO_INDEX;
}

void overlay_free(Overlay *overlay) {
    ARRAY_FREE(overlay->traces);
    ARRAY_FREE(overlay->points);
    ARRAY_FREE(overlay->events);
    ARRAY_FREE(overlay->values);
    names_free(&overlay->fields);
    names_free(&overlay->event_names);
    *overlay = (Overlay){0};
}

bool trace_place(const Overlay *overlay, const Trace *trace, Millis t, PlanePoint *at) {
    if (trace->point_count == 0) return false;
    const TracePoint *points = &overlay->points.items[trace->first_point];
    const size_t passed = millis_count_until(points, trace->point_count, sizeof *points, t);
    if (passed == 0) return false;
    const TracePoint *last = &points[passed - 1], *next = last + 1;
    const bool moves = passed < trace->point_count && !next->starts_run;
    *at = moves ? plane_lerp(last->at, next->at, (double)(t - last->t) / (double)(next->t - last->t))
                : last->at;
    return true;
}
