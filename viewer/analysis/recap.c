#include "viewer/analysis/recap.h"

#include <assert.h>

#define CARD_S 2.5
#define STOPS_SHARE 0.74 /* the most of the recap that slowing down may take */
#define USUAL_STOP_S 2.2 /* which decides how many there is room for */
#define LONGEST_STOP_S 4.5
#define LEAD_IN_MS 2400
#define LEAD_OUT_MS 1100
#define SHORTEST_LULL_MS 2500
#define LULL_HURRY 2   /* a lull runs at least this many times as fast as the stops */
#define CROWDED_MS 600 /* two highlights this close share a stop's time, and a third is left out */
#define SHOWN_ANYWAY                                                                                         \
    0.6 /* of a stop's weight: what is worth less and falls inside it needs none of its own */

typedef struct {
    Highlight items[RECAP_MOST_STOPS];
    size_t count;
} Chosen;

/* A camera that is marked as a spectator's, or that follows players of different teams. */
static bool films_for_audience(const Match *match, uint32_t camera) {
    const Replay *replay = &match->replay;
    const char *followed_team = NULL;
    for (size_t i = 0; camera < replay->cameras.count && i < replay->cameras.items[camera].changes.count;
         i++) {
        const Millis t = replay->cameras.items[camera].changes.items[i].t;
        const CameraPose pose = match_camera(match, camera, t);
        const Entity *followed = replay_entity(replay, pose.follow);
        const Life *life = followed ? entity_nearest_life(followed, t) : NULL;
        if (pose.is_spectator) return true;
        if (!life || !life->description.team || life->description.kind != KIND_PLAYER) continue;
        if (followed_team && !text_equal(followed_team, life->description.team)) return true;
        followed_team = life->description.team;
    }
    return match_camera(match, camera, 0).is_spectator;
}

static void keep_watchers_calls(Recap *recap, const Match *match, const CloseCalls *calls) {
    bool *watches = calloc(match->cameras.count + 1, sizeof *watches);
    if (!watches) return;
    for (uint32_t camera = 0; camera < match->cameras.count; camera++)
        watches[camera] = !films_for_audience(match, camera);
    for (size_t i = 0; i < match->replay.cuts.count; i++) {
        const Cut *cut = &match->replay.cuts.items[i];
        recap->has_watchers |= cut->camera < match->cameras.count && watches[cut->camera] &&
                               match_camera(match, cut->camera, cut->t).has_cone;
    }
    for (size_t i = 0; i < calls->list.count; i++) {
        if (watches[calls->list.items[i].camera] && !ARRAY_PUSH(recap->calls.list, calls->list.items[i]))
            break;
    }
    recap->has_watchers |= recap->calls.list.count > 0;
    free(watches);
}

static bool deserves_stop(const Chosen *chosen, const Highlight *candidate) {
    const Millis t = candidate->moment.t;
    size_t near_count = 0;
    for (size_t i = 0; i < chosen->count; i++) {
        const Moment *other = &chosen->items[i].moment;
        const bool is_inside = t >= other->start - LEAD_IN_MS && t <= other->t + LEAD_OUT_MS;
        const bool is_near = llabs(t - other->t) < CROWDED_MS;
        if (candidate->event == NO_INDEX && is_inside &&
            candidate->moment.weight < other->weight * SHOWN_ANYWAY)
            return false;
        near_count += is_near;
    }
    return near_count < 2;
}

static int by_time(const void *left, const void *right) {
    const Moment *p = &((const Highlight *)left)->moment, *q = &((const Highlight *)right)->moment;
    return p->t != q->t         ? COMPARE(p->t, q->t)
           : p->kind != q->kind ? COMPARE(p->kind, q->kind)
                                : COMPARE(p->index, q->index);
}

static void choose(Chosen *chosen, const Recap *recap, const Telling *telling) {
    const size_t room = (size_t)clamp(recap->card_s * STOPS_SHARE / USUAL_STOP_S, 1, RECAP_MOST_STOPS);
    Highlights ranked = {0};
    if (recap->to <= recap->from || !highlights_rank(&ranked, telling)) ranked.count = 0;
    for (size_t i = 0; i < ranked.count && chosen->count < room; i++) {
        const Highlight *candidate = &ranked.items[i];
        if (candidate->moment.t >= recap->from && candidate->moment.t <= recap->to &&
            deserves_stop(chosen, candidate))
            chosen->items[chosen->count++] = *candidate;
    }
    ARRAY_FREE(ranked);
    array_sort(chosen->items, chosen->count, sizeof *chosen->items, by_time);
}

/* Where a stop ends. If the next follows too closely for a lull, they meet between their moments. */
static Millis stop_end(const Recap *recap, const Moment *moment, const Moment *next) {
    const Millis end = moment->t + LEAD_OUT_MS;
    if (!next) return recap->to - end < SHORTEST_LULL_MS ? recap->to : end;
    if (next->start - LEAD_IN_MS - end >= SHORTEST_LULL_MS) return end;
    const Millis gap = millis_max(next->start - moment->t, millis_min(next->t - moment->t, LEAD_OUT_MS));
    return moment->t + gap * LEAD_OUT_MS / (LEAD_IN_MS + LEAD_OUT_MS);
}

static void add_stretch(Recap *recap, Stretch stretch) {
    assert(recap->stretch_count < COUNT_OF(recap->stretches));
    recap->stretches[recap->stretch_count++] = stretch;
    recap->stop_count += stretch.is_stop;
}

static void cut_into_stretches(Recap *recap, const Chosen *chosen, const Telling *telling) {
    Millis reached = recap->from;
    for (size_t i = 0; i < chosen->count; i++) {
        const Moment *moment = &chosen->items[i].moment;
        Stretch stop = {moment->start - LEAD_IN_MS,
                        stop_end(recap, moment, i + 1 < chosen->count ? &chosen->items[i + 1].moment : NULL),
                        .is_stop = true, .highlight = chosen->items[i]};
        if (stop.from - reached < SHORTEST_LULL_MS) stop.from = reached;
        if (stop.from > reached) add_stretch(recap, (Stretch){.from = reached, .to = stop.from});
        stop.action = stretch_action(&stop, telling);
        if (stop.to > stop.from) add_stretch(recap, stop);
        reached = stop.to;
    }
    if (reached < recap->to || recap->stretch_count == 0)
        add_stretch(recap, (Stretch){.from = reached, .to = recap->to});
}

/* A stop's claim on the time: more for one that meant more or lasts longer. A lull's grows more slowly than
 * its length, or a short one would be a jump. */
static double claim(const Stretch *stretch) {
    const double length_s = millis_to_seconds(stretch->to - stretch->from);
    return stretch->is_stop
               ? (0.6 + stretch->highlight.moment.weight / 16) * (0.55 + lesser(length_s, 12) / 8)
               : pow(length_s, 0.6);
}

static void share_out_time(Recap *recap) {
    double stops_match_s = 0, claims[2] = {0, 0};
    for (size_t i = 0; i < recap->stretch_count; i++) {
        const Stretch *stretch = &recap->stretches[i];
        claims[stretch->is_stop] += claim(stretch);
        if (stretch->is_stop) stops_match_s += millis_to_seconds(stretch->to - stretch->from);
    }
    const double least_share =
        recap->stop_count > 0
            ? stops_match_s /
                  (stops_match_s + (millis_to_seconds(recap->to - recap->from) - stops_match_s) / LULL_HURRY)
            : 0;
    const double stops_s = greater(lesser(claims[true] * LONGEST_STOP_S, recap->card_s * STOPS_SHARE),
                                   recap->card_s * least_share);
    double at_s = 0;
    for (size_t i = 0; i < recap->stretch_count; i++) {
        Stretch *stretch = &recap->stretches[i];
        const double shared_s = stretch->is_stop ? stops_s : recap->card_s - stops_s;
        stretch->from_s = at_s;
        at_s = stretch->to_s = i + 1 == recap->stretch_count
                                   ? recap->card_s
                                   : at_s + shared_s * claim(stretch) / claims[stretch->is_stop];
    }
    const double mean = recap_mean_speed(recap);
    recap->slow_speed =
        recap->stop_count > 0 ? clamp(stops_match_s / stops_s, lesser(mean, 1), 2.5) : lesser(mean, 2.5);
}

void recap_plan(Recap *recap, const Telling *telling, Millis from, Millis to, double length_s) {
    recap_free(recap);
    *recap = (Recap){
        .length_s = length_s, .card_s = length_s - lesser(CARD_S, length_s / 10), .from = from, .to = to};
    keep_watchers_calls(recap, telling->match, telling->calls);
    const Telling told = {telling->match, &recap->calls, telling->story};
    Chosen chosen = {.count = 0};
    choose(&chosen, recap, &told);
    cut_into_stretches(recap, &chosen, &told);
    share_out_time(recap);
}

void recap_free(Recap *recap) {
    close_calls_free(&recap->calls);
}

double recap_mean_speed(const Recap *recap) {
    return millis_to_seconds(recap->to - recap->from) / recap->card_s;
}

const Stretch *recap_stretch_at(const Recap *recap, double at_s) {
    assert(recap->stretch_count > 0);
    size_t index = 0;
    while (index + 1 < recap->stretch_count && recap->stretches[index].to_s <= at_s) index++;
    return &recap->stretches[index];
}

double stretch_speed(const Stretch *stretch) {
    return millis_to_seconds(stretch->to - stretch->from) / (stretch->to_s - stretch->from_s);
}

/* A cubic from 0 to 1 that starts and ends at the given slopes, each from 0 to 1. */
static double ease(double share, double first_slope, double last_slope) {
    const double rest = 1 - share;
    return share * share * (3 - 2 * share) + first_slope * share * rest * rest -
           last_slope * share * share * rest;
}

/* Two stretches meet at the slower one's speed, so the pace never jumps. */
static double meeting_slope(const Stretch *stretch, const Stretch *neighbour) {
    return neighbour ? lesser(stretch_speed(neighbour) / stretch_speed(stretch), 1) : 1;
}

Millis recap_time(const Recap *recap, double at_s) {
    if (at_s >= recap->card_s || recap->to <= recap->from) return recap->to;
    const Stretch *stretch = recap_stretch_at(recap, at_s),
                  *last = &recap->stretches[recap->stretch_count - 1];
    const double share = ease(clamp((at_s - stretch->from_s) / (stretch->to_s - stretch->from_s), 0, 1),
                              meeting_slope(stretch, stretch > recap->stretches ? stretch - 1 : NULL),
                              meeting_slope(stretch, stretch < last ? stretch + 1 : NULL));
    return stretch->from + (Millis)((double)(stretch->to - stretch->from) * share);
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
