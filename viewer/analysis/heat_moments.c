/* Goes back from a spot to the moments behind it. */
#include "viewer/analysis/heat.h"

#include "viewer/analysis/route.h"

static int compare_moments(const void *left, const void *right) {
    const Moment *p = left, *q = right;
    if (p->weight != q->weight) return COMPARE(q->weight, p->weight);
    if (p->match != q->match) return COMPARE(p->match, q->match);
    return p->t != q->t ? COMPARE(p->t, q->t) : COMPARE(p->entity, q->entity);
}

static bool add_stays(Moments *moments, const HeatOptions *options, PlaneBox spot, const Scope *scope,
                      const Occupant *occupant, uint32_t match_number) {
    Route route = route_of_occupant(scope, occupant);
    double left_ms = -1;
    for (Leg leg; route_next(&route, &leg);) {
        if (!leg_keep_box(&leg, spot)) continue;
        const bool is_new = left_ms < 0 || (options->of == HEAT_OF_TIME && leg.from.ms > left_ms);
        const Millis t = waypoint_time(leg.from);
        if (is_new &&
            !ARRAY_PUSH(*moments, (Moment){t, t, t, MOMENT_STAY, match_number, .entity = route.entity->id}))
            return false;
        ARRAY_LAST(*moments).end = waypoint_time(leg.to);
        ARRAY_LAST(*moments).weight += leg_seconds(&leg);
        left_ms = leg.to.ms;
    }
    return true;
}

static bool spot_holds(PlaneBox spot, PlanePoint at) {
    return box_contains(spot, at) && at.a < spot.max.a && at.b < spot.max.b;
}

static bool add_event(Moments *moments, const HeatOptions *options, PlaneBox spot, const Scope *scope,
                      const Event *event, uint32_t match_number) {
    EntityId who;
    PlanePoint at;
    if (!heat_places_event(options, scope, event, &who, &at) || !spot_holds(spot, at)) return true;
    Moment moment =
        moment_of_event(&scope->match->replay, (uint32_t)(event - scope->match->replay.events.items));
    moment.match = match_number;
    moment.entity = who;
    moment.weight = 1;
    return ARRAY_PUSH(*moments, moment);
}

static bool add_deaths(Moments *moments, PlaneBox spot, const Scope *scope, uint32_t match_number) {
    Story story = {0};
    bool added = story_build(&story, &scope->match->replay);
    for (uint32_t i = 0; added && i < story.deaths.count; i++) {
        PlanePoint at;
        if (!heat_places_death(scope, &story.deaths.items[i], &at) || !spot_holds(spot, at)) continue;
        Moment moment = moment_of_death(&story, i);
        moment.match = match_number;
        moment.weight = 1;
        added = ARRAY_PUSH(*moments, moment);
    }
    story_free(&story);
    ARRAY_SORT(*moments, compare_moments);
    return added;
}

bool heat_moments_add(Moments *moments, const HeatOptions *options, PlaneBox spot, const Match *match,
                      uint32_t match_number, Progress progress) {
    const Scope scope = scope_of(&options->filter, match);
    if (scope.fit != MATCH_COUNTS) return true;
    if (options->of == HEAT_OF_DEATHS) return add_deaths(moments, spot, &scope, match_number);
    const Replay *replay = &match->replay;
    const bool of_events = options->of == HEAT_OF_EVENT;
    const size_t count = of_events ? replay->events.count : replay->occupants.count, before = moments->count;
    bool going = true;
    for (size_t i = 0; going && i < count; i++) {
        going = progress_report(progress, (double)i / (double)count) &&
                (of_events
                     ? add_event(moments, options, spot, &scope, &replay->events.items[i], match_number)
                     : add_stays(moments, options, spot, &scope, &replay->occupants.items[i], match_number));
    }
    if (moments->count > before) ARRAY_SORT(*moments, compare_moments);
    return going;
}
