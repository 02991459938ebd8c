#include "viewer/analysis/playtest/way.h"

#include "viewer/analysis/areas.h"

/* Dithering within this share of a way's size adds nothing to it. */
#define GRAIN_SHARE 0.05
/* Stopping halfway along a model costs half this share of its size. */
#define SHORTFALL_PRICE 0.07
#define LEAST_POINTS_IN_STOP 2

typedef struct {
    Waypoint point;
    bool jumps; /* from the last */
} Corner;

typedef struct {
    Ways *ways;
    const Scope *scope;
    const Story *story;
    const char *result;
    Names *texts;
    const Entity *entity;
    /* Of the way in hand. */
    const Life *life;
    uint32_t round;
    ARRAY(Corner) corners;
    PlaneBox box;
} Gatherer;

/* Keeps a corner only once the way has come a grain's length from the last. Returns the length that is left.
 */
static double thin_out(Gatherer *gatherer, double grain) {
    Corner *corners = gatherer->corners.items;
    const size_t count = gatherer->corners.count;
    size_t kept = 1;
    double length = 0;
    for (size_t i = 1; i < count; i++) {
        const double step = plane_distance(corners[kept - 1].point.at, corners[i].point.at);
        if (step < grain && i + 1 < count && !corners[i + 1].jumps && !corners[i].jumps) continue;
        length += corners[i].jumps ? 0 : step;
        corners[kept++] = corners[i];
    }
    gatherer->corners.count = kept;
    return length;
}

static void space_evenly(const Gatherer *gatherer, double length, Way *way) {
    const Corner *corners = gatherer->corners.items;
    size_t next = 1;
    double passed = 0;
    for (size_t i = 0; i < WAY_POINTS; i++) {
        const double wanted = length * (double)i / (WAY_POINTS - 1);
        double step = 0;
        for (;; passed += step, next++) {
            step =
                corners[next].jumps ? 0 : plane_distance(corners[next - 1].point.at, corners[next].point.at);
            if (passed + step >= wanted || next + 1 == gatherer->corners.count) break;
        }
        const Leg leg = {corners[next - 1].point, .to = corners[next].point};
        const Waypoint at = leg_waypoint(&leg, step > 0 ? lesser((wanted - passed) / step, 1) : 0);
        way->points[i] = (WayPoint){(float)at.at.a, (float)at.at.b, (float)at.height};
    }
}

static void add_stop(Way *way, const char *name) {
    for (size_t i = 0; name && i < WAY_MOST_STOPS && !text_equal(way->stops[i], name); i++) {
        if (way->stops[i]) continue;
        way->stops[i] = name;
        return;
    }
}

static void name_stops(const Match *match, Way *way) {
    const char *last = NULL;
    size_t run = 0;
    for (size_t i = 0; i < WAY_POINTS; i++) {
        const WayPoint *point = &way->points[i];
        const char *name =
            area_name_at(match, axes_to_world(match->axes, (PlanePoint){point->a, point->b}, point->height));
        run = text_equal(name, last) ? run + 1 : 1;
        last = name;
        if (run == LEAST_POINTS_IN_STOP || i == 0 || i + 1 == WAY_POINTS) add_stop(way, name);
    }
    const Replay *replay = &match->replay;
    const size_t end =
        way->stops[0] || replay->key_event_count == 0 ? 0 : COUNT_UNTIL(replay->events, way->spell.to);
    for (size_t i = COUNT_UNTIL(replay->events, way->spell.from - 1); i < end; i++) {
        const Event *event = &replay->events.items[i];
        if (event->key && event->subject.id == way->spell.entity && !event_tells_of_death(replay, event))
            add_stop(way, event->caption ? event->caption : event_name(replay, event));
    }
}

static bool died_in(const Gatherer *gatherer, const Way *way) {
    const Story *story = gatherer->story;
    return story_deaths(story, gatherer->life->occupant, way->spell.to) >
           story_deaths(story, gatherer->life->occupant, way->spell.from);
}

static bool end_way(Gatherer *gatherer) {
    const Replay *replay = &gatherer->scope->match->replay;
    const double size = hypot(box_width(gatherer->box), box_height(gatherer->box));
    bool kept = true;
    if (gatherer->life && gatherer->corners.count >= 2 && size > 0) {
        const Spell spell = {.entity = gatherer->entity->id,
                             (int32_t)waypoint_time(gatherer->corners.items[0].point),
                             (int32_t)waypoint_time(ARRAY_LAST(gatherer->corners).point)};
        Way way = {spell, .round = gatherer->round, .size = (float)size,
                   .team = replay_team_name(replay, gatherer->life->description.team),
                   .result = gatherer->result};
        char round_result[LIMIT_NAME_BYTES + 8];
        const char *winner =
            way.round > 0 && replay->rounds.count > 1 ? replay->rounds.items[way.round - 1].winner : NULL;
        if (winner)
            text_format(round_result, sizeof round_result, "%s won", replay_team_name(replay, winner));
        if (winner) way.result = round_result;
        way.died = died_in(gatherer, &way);
        space_evenly(gatherer, thin_out(gatherer, size * GRAIN_SHARE), &way);
        name_stops(gatherer->scope->match, &way);
        kept = way_keep_texts(&way, gatherer->texts) && ARRAY_PUSH(*gatherer->ways, way);
    }
    gatherer->corners.count = 0;
    gatherer->box = PLANE_BOX_EMPTY;
    return kept;
}

static bool add_corner(Gatherer *gatherer, Waypoint point, bool jumps) {
    gatherer->box = box_include(gatherer->box, point.at);
    return ARRAY_PUSH(gatherer->corners, (Corner){point, jumps});
}

static bool add_leg(Gatherer *gatherer, Leg leg) {
    const Replay *replay = &gatherer->scope->match->replay;
    const uint32_t round = (uint32_t)COUNT_UNTIL(replay->rounds, (Millis)leg.from.ms);
    const bool is_new =
        !gatherer->life || gatherer->life->birth != leg.life->birth || round != gatherer->round;
    if (is_new && !end_way(gatherer)) return false;
    gatherer->life = leg.life;
    gatherer->round = round;
    /* A step into the next round is more likely a reset than a move. */
    if (round < replay->rounds.count && leg.to.ms >= (double)replay->rounds.items[round].start) {
        leg.to = leg.from;
        leg.to.ms = (double)replay->rounds.items[round].start;
    }
    return ((!is_new && leg.continues) || add_corner(gatherer, leg.from, !is_new)) &&
           add_corner(gatherer, leg.to, false);
}

bool ways_gather(Ways *ways, const Scope *scope, const Story *story, const char *result, Names *texts) {
    const Replay *replay = &scope->match->replay;
    Gatherer gatherer = {ways, scope, story, result, texts, .box = PLANE_BOX_EMPTY};
    bool going = true;
    for (size_t i = 0; going && i < replay->occupants.count; i++) {
        Route route = route_of_occupant(scope, &replay->occupants.items[i]);
        gatherer.entity = route.entity;
        gatherer.life = NULL;
        for (Leg leg; going && route_next(&route, &leg);) going = add_leg(&gatherer, leg);
        going = going && end_way(&gatherer);
    }
    ARRAY_FREE(gatherer.corners);
    return going;
}

bool way_keep_texts(Way *way, Names *texts) {
    bool kept = names_keep(texts, &way->team) && names_keep(texts, &way->result);
    for (size_t i = 0; kept && i < WAY_MOST_STOPS; i++) kept = names_keep(texts, &way->stops[i]);
    return kept;
}

static inline float least(float p, float q) {
    return p < q ? p : q;
}

/* The square of the distance from a point to a leg. */
static inline float squared_gap(WayPoint point, WayPoint start, WayPoint along, float inverse_length) {
    const WayPoint off = {point.a - start.a, point.b - start.b, point.height - start.height};
    const float foot = (off.a * along.a + off.b * along.b + off.height * along.height) * inverse_length;
    const float share = foot < 0 ? 0 : least(foot, 1);
    const WayPoint gap = {off.a - share * along.a, off.b - share * along.b,
                          off.height - share * along.height};
    return gap.a * gap.a + gap.b * gap.b + gap.height * gap.height;
}

/* Dynamic time warping: each of the way's points is matched to one of the model's legs, never going back, and
 * to a leg that it skips over as well. Matching to legs keeps the spacing of the points out of the result. */
double way_distance(const Way *way, const Way *model) {
    float costs[WAY_POINTS], gaps[WAY_POINTS]; /* by the way's point, for the model's leg in hand */
    double best = INFINITY;
    for (size_t leg = 1; leg < WAY_POINTS; leg++) {
        const WayPoint start = model->points[leg - 1], end = model->points[leg];
        const WayPoint along = {end.a - start.a, end.b - start.b, end.height - start.height};
        const float length = along.a * along.a + along.b * along.b + along.height * along.height,
                    inverse = length > 0 ? 1 / length : 0;
        for (size_t i = 0; i < WAY_POINTS; i++) gaps[i] = squared_gap(way->points[i], start, along, inverse);
        float below = INFINITY, diagonal = leg == 1 ? 0 : INFINITY;
        for (size_t i = 0; i < WAY_POINTS; i++) {
            const float behind = leg == 1 ? INFINITY : costs[i];
            below = costs[i] = gaps[i] + least(below, least(diagonal, behind));
            diagonal = behind;
        }
        const double shortfall =
            SHORTFALL_PRICE * model->size * (double)(WAY_POINTS - 1 - leg) / (WAY_POINTS - 1);
        best = lesser(best, costs[WAY_POINTS - 1] / WAY_POINTS + shortfall * shortfall);
    }
    return sqrt(best);
}
