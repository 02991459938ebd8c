#include "viewer/analysis/route.h"

/* Keeps the part of the leg where a quantity, `at_from` at its start and `at_to` at its end, is in range. */
static bool keep_between(Leg *leg, double at_from, double at_to, double low, double high) {
    if (at_from == at_to) return at_from >= low && at_from < high;
    const double at_low = (low - at_from) / (at_to - at_from), at_high = (high - at_from) / (at_to - at_from);
    const double enters = lesser(at_low, at_high), leaves = greater(at_low, at_high);
    if (enters >= 1 || leaves <= 0) return false;
    const Leg whole = *leg;
    if (enters > 0) leg->from = leg_waypoint(&whole, enters);
    if (leaves < 1) leg->to = leg_waypoint(&whole, leaves);
    return leg->to.ms > leg->from.ms;
}

bool leg_keep_floor(Leg *leg, const MapFloor *floor) {
    return keep_between(leg, leg->from.height, leg->to.height, floor->min_height, floor->max_height);
}

bool leg_keep_box(Leg *leg, PlaneBox box) {
    return keep_between(leg, leg->from.at.a, leg->to.at.a, box.min.a, box.max.a) &&
           keep_between(leg, leg->from.at.b, leg->to.at.b, box.min.b, box.max.b);
}

Route route_of(const Scope *scope, const Entity *entity) {
    return (Route){.scope = scope, .entity = entity};
}

Route route_of_occupant(const Scope *scope, const Occupant *occupant) {
    return (Route){.scope = scope,
                   .entity = &scope->match->replay.entities.items[occupant->entity],
                   .keeps_to_occupant = true,
                   .next_life = occupant->first_life};
}

TimeRange route_presence(const Scope *scope, const Life *life) {
    const TimeRange range = scope_range(scope, life);
    const Millis end = millis_min(life->end, scope->match->replay.duration);
    return (TimeRange){millis_max(life->start, range.from), millis_min(end, range.to)};
}

static inline Waypoint waypoint_at(const Route *route, size_t index) {
    const Axes axes = route->scope->match->axes;
    const WorldPoint pos = track_position(&route->entity->track, index);
    return (Waypoint){(double)track_time(&route->entity->track, index), axes_to_plane(axes, pos),
                      axes_height(axes, pos)};
}

static bool begin_next_life(Route *route) {
    while (route->next_life < route->entity->lives.count) {
        const Life *life = &route->entity->lives.items[route->next_life++];
        if (route->keeps_to_occupant) route->next_life = life->next_of_occupant;
        const size_t first_point = life_first_point(route->entity, life),
                     end_point = life_end_point(route->entity, life);
        if (first_point == end_point || !scope_counts_life(route->scope, life)) continue;
        route->presence = route_presence(route->scope, life);
        if (route->presence.from >= route->presence.to) continue;
        const size_t passed = track_count_until(&route->entity->track, route->presence.from);
        route->life = life;
        route->next_point = passed > first_point ? passed - 1 : first_point;
        route->end_point = end_point;
        route->ahead = waypoint_at(route, route->next_point);
        if (life_is_birth(route->entity, life)) route->reached_ms = -1;
        return true;
    }
    return false;
}

/* From the next point to the one after it, or standing there if a jump or the end of the life follows. */
static inline bool take_leg(Route *route, Leg *leg) {
    leg->from = leg->to = route->ahead;
    if (++route->next_point == route->end_point) {
        leg->to.ms = (double)route->presence.to;
        return true;
    }
    route->ahead = waypoint_at(route, route->next_point);
    leg->to.ms = route->ahead.ms;
    const bool jumps = track_head(&route->entity->track, route->next_point).starts_run;
    if (!jumps) leg->to = route->ahead;
    return jumps;
}

/* Nobody went to a stray point, so the time is spent at the leg's other end. False if both are stray. */
static bool keep_off_strays(const Match *match, Leg *leg) {
    const bool from_stray = match_is_stray(match, leg->from.at), to_stray = match_is_stray(match, leg->to.at);
    if (from_stray) leg->from.at = leg->to.at;
    if (to_stray) leg->to.at = leg->from.at;
    return !from_stray || !to_stray;
}

static bool keep_in_scope(Route *route, Leg *leg) {
    const double from_ms = (double)route->presence.from, to_ms = (double)route->presence.to;
    if (leg->to.ms >= to_ms) route->next_point = route->end_point;
    if (leg->to.ms <= leg->from.ms) return false;
    if (route->scope->match->strays.count > 0 && !keep_off_strays(route->scope->match, leg)) return false;
    const bool is_inside = leg->from.ms >= from_ms && leg->to.ms <= to_ms;
    if (!is_inside && !keep_between(leg, leg->from.ms, leg->to.ms, from_ms, to_ms)) return false;
    const Scope *scope = route->scope;
    return scope->floor == NO_FLOOR || leg_keep_floor(leg, &scope->match->map.floors.items[scope->floor]);
}

bool route_next(Route *route, Leg *leg) {
    while (route->next_point < route->end_point || begin_next_life(route)) {
        const bool ends_run =
            take_leg(route, leg) && !(route->life->goes_on && route->next_point == route->end_point);
        const bool counts = keep_in_scope(route, leg);
        leg->life = route->life;
        leg->continues = leg->from.ms == route->reached_ms;
        if (counts) route->reached_ms = leg->to.ms;
        if (ends_run) route->reached_ms = -1;
        if (counts) return true;
    }
    return false;
}
