#include "viewer/analysis/recap.h"

#define MOMENT_VIEWING_S 1.6
#define MOMENTS_SHARE 0.55 /* the most of the recap that slowing down may take */
#define CARD_S 2.5
#define LEAD_IN 0.55 /* how much of a slow stretch comes before its moment */

static int by_interest(const void *first, const void *second) {
    const Moment *p = first, *q = second;
    return p->weight != q->weight ? COMPARE(q->weight, p->weight) : COMPARE(p->t, q->t);
}

static int by_time(const void *first, const void *second) {
    return COMPARE(((const RecapStop *)first)->moment.t, ((const RecapStop *)second)->moment.t);
}

/* The first of a kind beats its repeats. Among repeats, a scatter that spreads the chosen ones over the
 * match. */
static double novelty(uint32_t repeat) {
    return repeat == 0 ? 1 : 0.4 * fmod(repeat * 0.6180339887, 1);
}

static void gather(Moments *candidates, const Match *match, const CloseCalls *calls) {
    const Replay *replay = &match->replay;
    uint32_t *repeats = calloc(replay->event_kinds.list.count + 1, sizeof *repeats), sightings = 0;
    if (repeats && ARRAY_RESERVE(*candidates, replay->events.count + calls->list.count)) {
        for (size_t i = 0; i < replay->events.count; i++) {
            const Event *event = &replay->events.items[i];
            if (!event_is_highlight(replay, event)) continue;
            Moment moment = moment_of_event(replay, (uint32_t)i);
            moment.weight = novelty(repeats[event->kind]++) + (event->key ? 0.2 : 0);
            candidates->items[candidates->count++] = moment;
        }
        for (size_t i = 0; i < calls->list.count; i++) {
            const CloseCall *call = &calls->list.items[i];
            Moment moment = moment_of_close_call(replay, calls, (uint32_t)i);
            moment.weight =
                call->kind == CLOSE_CALL_SEEN ? novelty(sightings++) + 0.3 : 1.35 - call->closeness;
            candidates->items[candidates->count++] = moment;
        }
    }
    free(repeats);
}

static void consider(Recap *recap, Moment moment, Millis span) {
    if (moment.t < recap->from || moment.t > recap->to) return;
    const Millis from =
        millis_clamp(moment.t - (Millis)((double)span * LEAD_IN), recap->from, recap->to - span);
    for (size_t i = 0; i < recap->moment_count; i++) {
        if (from < recap->moments[i].to && recap->moments[i].from < from + span) return;
    }
    recap->moments[recap->moment_count++] = (RecapStop){moment, .from = from, .to = from + span};
}

/* Every lull gets the same mean speed. */
static void schedule(Recap *recap, Millis span) {
    const double lulls_s = recap->card_s - (double)recap->moment_count * MOMENT_VIEWING_S;
    const double lulls_ms =
        greater((double)(recap->to - recap->from - (Millis)recap->moment_count * span), 1);
    double at_s = 0;
    for (size_t i = 0; i < recap->moment_count; i++) {
        RecapStop *moment = &recap->moments[i];
        moment->from_s =
            at_s + lulls_s * (double)(moment->from - (i > 0 ? moment[-1].to : recap->from)) / lulls_ms;
        at_s = moment->to_s = moment->from_s + MOMENT_VIEWING_S;
    }
}

void recap_plan(Recap *recap, const Match *match, const CloseCalls *calls, Millis from, Millis to,
                double length_s) {
    *recap = (Recap){
        .length_s = length_s, .card_s = length_s - lesser(CARD_S, length_s / 10), .from = from, .to = to};
    const double mean = recap_mean_speed(recap);
    recap->slow_speed = clamp(mean / 3, lesser(mean / 2, 1), 2.5);
    const Millis span = millis_from_seconds(recap->slow_speed * MOMENT_VIEWING_S);
    const size_t room = (size_t)lesser(recap->card_s * MOMENTS_SHARE / MOMENT_VIEWING_S, RECAP_MOST_MOMENTS);

    Moments candidates = {0};
    if (span > 0) gather(&candidates, match, calls);
    ARRAY_SORT(candidates, by_interest);
    for (size_t i = 0; i < candidates.count && recap->moment_count < room; i++)
        consider(recap, candidates.items[i], span);
    ARRAY_FREE(candidates);
    qsort(recap->moments, recap->moment_count, sizeof *recap->moments, by_time);
    schedule(recap, span);
}

double recap_mean_speed(const Recap *recap) {
    return millis_to_seconds(recap->to - recap->from) / recap->card_s;
}

size_t recap_moments_begun(const Recap *recap, double at_s) {
    size_t count = 0;
    while (count < recap->moment_count && recap->moments[count].from_s <= at_s) count++;
    return count;
}

/* A cubic from 0 to 1 that starts and ends at the given slopes, each from 0 to 1. */
static double ease(double share, double first_slope, double last_slope) {
    const double rest = 1 - share;
    return share * share * (3 - 2 * share) + first_slope * share * rest * rest -
           last_slope * share * share * rest;
}

Millis recap_time(const Recap *recap, double at_s) {
    if (at_s >= recap->card_s) return recap->to;
    const size_t begun = recap_moments_begun(recap, at_s);
    const RecapStop *last = begun > 0 ? &recap->moments[begun - 1] : NULL;
    const RecapStop *next = begun < recap->moment_count ? &recap->moments[begun] : NULL;
    if (last && at_s < last->to_s) {
        return (Millis)lerp((double)last->from, (double)last->to, (at_s - last->from_s) / MOMENT_VIEWING_S);
    }
    const double from_s = last ? last->to_s : 0, to_s = next ? next->from_s : recap->card_s;
    const Millis from = last ? last->to : recap->from, to = next ? next->from : recap->to;
    if (to <= from || to_s <= from_s) return from;
    const double slow = lesser(recap->slow_speed * (to_s - from_s) / millis_to_seconds(to - from), 1);
    const double share =
        ease(clamp((at_s - from_s) / (to_s - from_s), 0, 1), last ? slow : 1, next ? slow : 1);
    return from + (Millis)((double)(to - from) * share);
}

double recap_place(const Recap *recap, Millis t) {
    if (t <= recap->from) return 0;
    double low = 0, high = recap->card_s;
    for (int32_t step = 0; step < 50; step++) {
        const double middle = (low + high) / 2;
        *(recap_time(recap, middle) < t ? &low : &high) = middle;
    }
    return high;
}
