#include "viewer/analysis/findings.h"

#include <inttypes.h>

#include "formats/base/number.h"
#include "viewer/analysis/areas.h"
#include "viewer/analysis/census.h"

/* Games differ in their units, so lengths are in paces: this share of the map's longer side. */
#define PACE_SHARE 0.02
#define STALL_MS 15000
#define BACKTRACK_PACES 10
/* The way back is within this many paces of the way out, and begins this soon after the turn. */
#define RETRACE_WIDTH_PACES 1.25
#define TURN_PACES 8
#define REMEMBERED_PACES 256
#define MOST_PIECES_OF_A_LEG 1024

typedef struct {
    Waypoint from, to;
    Waypoint center; /* weighted by time */
} Linger;

/* Dropped at every pace along the route. */
typedef struct {
    Waypoint point;
    PlanePoint direction;
} Crumb;

typedef struct {
    Moments *findings;
    const Match *match;
    uint32_t entity;
    double pace;
    Linger linger;
    Crumb crumbs[REMEMBERED_PACES];
    size_t crumb_count;
    size_t first_free_crumb; /* earlier ones belong to a backtrack that was already found */
    Waypoint turn;
    size_t retraced; /* the crumb that the way back has reached */
    size_t retraced_paces;
} Tracker;

static bool add_finding(Tracker *tracker, MomentKind kind, Waypoint from, Waypoint to, Waypoint place,
                        const char *what) {
    const Match *match = tracker->match;
    const Entity *entity = &match->replay.entities.items[tracker->entity];
    char text[160];
    const Moment finding = {waypoint_time(from),
                            waypoint_time(from),
                            waypoint_time(to),
                            kind,
                            .index = tracker->entity,
                            .entity = entity->id,
                            .has_pos = true,
                            .pos = axes_to_world(match->axes, place.at, place.height),
                            .text = text};
    const char *area = area_name_at(match, finding.pos);
    const char *joint = kind == MOMENT_STALL ? " in " : " from ";
    char name[48], where[48];
    text_copy(name, sizeof name, entity_nearest_life(entity, finding.start)->description.name);
    if (!name[0]) text_format(name, sizeof name, "Entity %" PRIu32, entity->id);
    text_copy(where, sizeof where, area);
    text_format(text, sizeof text, "%s %s%s%s", name, what, area ? joint : "", where);
    return moments_add(tracker->findings, finding);
}

static bool end_linger(Tracker *tracker, Waypoint next) {
    const Linger ended = tracker->linger;
    tracker->linger = (Linger){next, next, next};
    if (ended.to.ms - ended.from.ms < STALL_MS) return true;
    char what[48];
    text_format(what, sizeof what, "stalled for %s s",
                number_fixed((ended.to.ms - ended.from.ms) / 1000, 0).text);
    return add_finding(tracker, MOMENT_STALL, ended.from, ended.to, ended.center, what);
}

static bool watch_for_stall(Tracker *tracker, Waypoint next) {
    Linger *linger = &tracker->linger;
    if (plane_distance(linger->center.at, next.at) > tracker->pace) return end_linger(tracker, next);
    const Leg toward = {.from = linger->center, .to = next};
    if (next.ms > linger->to.ms)
        linger->center = leg_waypoint(&toward, (next.ms - linger->to.ms) / (next.ms - linger->from.ms));
    linger->to = next;
    return true;
}

static Crumb *crumb_at(Tracker *tracker, size_t number) {
    return &tracker->crumbs[number % REMEMBERED_PACES];
}

/* Finds the nearest of the `count` crumbs before `end` that `crumb` passes in the opposite direction. */
static bool find_retraced(Tracker *tracker, const Crumb *crumb, size_t end, size_t count) {
    double best = tracker->pace * RETRACE_WIDTH_PACES;
    bool found = false;
    for (size_t back = 1; back <= count && back <= end; back++) {
        const size_t number = end - back;
        if (number < tracker->first_free_crumb || tracker->crumb_count - number >= REMEMBERED_PACES) break;
        const Crumb *earlier = crumb_at(tracker, number);
        const double agreement =
            earlier->direction.a * crumb->direction.a + earlier->direction.b * crumb->direction.b;
        const double distance = plane_distance(earlier->point.at, crumb->point.at);
        if (agreement > 0.1 || distance > best) continue;
        best = distance;
        tracker->retraced = number;
        found = true;
    }
    return found;
}

static bool end_retrace(Tracker *tracker) {
    const size_t paces = tracker->retraced_paces;
    tracker->retraced_paces = 0;
    if (paces < BACKTRACK_PACES) return true;
    tracker->first_free_crumb = tracker->crumb_count;
    const double length = (double)paces * tracker->pace;
    char what[96], unit[24];
    text_copy(unit, sizeof unit, tracker->match->unit);
    text_format(what, sizeof what, "backtracked %s %s", number_rounded(length, length < 10 ? 2 : 0).text,
                unit[0] ? unit : "units");
    const Waypoint last = crumb_at(tracker, tracker->crumb_count - 1)->point;
    return add_finding(tracker, MOMENT_BACKTRACK, tracker->turn, last, tracker->turn, what);
}

static bool watch_for_backtrack(Tracker *tracker, Waypoint next) {
    const Waypoint last = crumb_at(tracker, tracker->crumb_count - 1)->point;
    const double length = plane_distance(last.at, next.at);
    if (length < tracker->pace) return true;
    const PlanePoint direction = {(next.at.a - last.at.a) / length, (next.at.b - last.at.b) / length};
    Crumb crumb = {next, direction};
    crumb.point.at = plane_lerp(last.at, next.at, length < 2 * tracker->pace ? tracker->pace / length : 1);
    if (tracker->retraced_paces > 0 && find_retraced(tracker, &crumb, tracker->retraced + 1, 4)) {
        tracker->retraced_paces++;
    } else if (!end_retrace(tracker)) {
        return false;
    } else if (find_retraced(tracker, &crumb, tracker->crumb_count, TURN_PACES)) {
        tracker->turn = last;
        tracker->retraced_paces = 1;
    }
    *crumb_at(tracker, tracker->crumb_count++) = crumb;
    return true;
}

static bool start_afresh(Tracker *tracker, Waypoint start) {
    if (!end_linger(tracker, start) || !end_retrace(tracker)) return false;
    tracker->crumbs[0] = (Crumb){.point = start};
    tracker->crumb_count = 1;
    tracker->first_free_crumb = 0;
    return true;
}

static bool follow(Tracker *tracker, const Scope *scope, const Entity *entity) {
    Route route = route_of(scope, entity);
    for (Leg leg; route_next(&route, &leg);) {
        if (!leg.continues && !start_afresh(tracker, leg.from)) return false;
        /* In pieces, so that findings do not depend on how often the game took samples. */
        const int32_t pieces =
            (int32_t)clamp(ceil(leg_length(&leg) * 4 / tracker->pace), 1, MOST_PIECES_OF_A_LEG);
        for (int32_t i = 1; i <= pieces; i++) {
            const Waypoint next = leg_waypoint(&leg, (double)i / pieces);
            if (!watch_for_stall(tracker, next) || !watch_for_backtrack(tracker, next)) return false;
        }
    }
    return start_afresh(tracker, (Waypoint){0});
}

static int compare_findings(const void *left, const void *right) {
    const Moment *p = left, *q = right;
    if (p->start != q->start) return COMPARE(p->start, q->start);
    return p->index != q->index ? COMPARE(p->index, q->index) : COMPARE(p->kind, q->kind);
}

bool findings_find_in_routes(Moments *findings, const Match *match, const Filter *filter, Progress progress) {
    moments_free(findings);
    const Scope scope = scope_of(filter, match);
    const size_t count = scope.fit == MATCH_COUNTS ? match->replay.entities.count : 0;
    Tracker tracker = {findings, match,
                       .pace = greater(box_width(match->bounds), box_height(match->bounds)) * PACE_SHARE};
    for (; tracker.entity < count; tracker.entity++) {
        if (!progress_report(progress, tracker.entity / (double)count)) return false;
        if (!follow(&tracker, &scope, &match->replay.entities.items[tracker.entity])) return false;
    }
    ARRAY_SORT(*findings, compare_findings);
    return true;
}

/* Some height that lies on the floor, whose range may be open at either end. */
static double height_on(const MapFloor *floor) {
    if (floor->min_height <= 0 && floor->max_height > 0) return 0;
    if (floor->min_height > 0) return floor->min_height;
    return greater(floor->min_height, floor->max_height - 1);
}

Moment finding_of_unvisited(const Match *match, const AreaFigures *area, Arena *texts) {
    const double height = area->floor == NO_FLOOR ? 0 : height_on(&match->map.floors.items[area->floor]);
    char text[160];
    text_format(text, sizeof text, "Nobody entered %s", area->name);
    return (Moment){.end = match->replay.duration,
                    .kind = MOMENT_UNVISITED,
                    .entity = NOBODY,
                    .has_pos = true,
                    .pos = axes_to_world(match->axes, area->inside, height),
                    .text = arena_copy_text(texts, text)};
}

bool findings_find(Moments *findings, const Match *match, const Filter *filter, Progress progress) {
    Moments in_routes = {0};
    Figures figures = {0};
    moments_free(findings);
    bool going = findings_find_in_routes(&in_routes, match, filter, progress) &&
                 figures_measure(&figures, match, filter, progress);
    const Scope scope = scope_of(filter, match);
    const bool has_anyone = census_of(&scope).has_anyone;
    for (size_t i = 0; going && has_anyone && i < figures.areas.count; i++) {
        const AreaFigures *area = &figures.areas.items[i];
        if (area->arrivals.count > 0) continue;
        const Moment unvisited = finding_of_unvisited(match, area, &findings->texts);
        going = unvisited.text && ARRAY_PUSH(*findings, unvisited);
    }
    for (size_t i = 0; going && i < in_routes.count; i++) going = moments_add(findings, in_routes.items[i]);
    moments_free(&in_routes);
    figures_free(&figures);
    return going;
}

const char *finding_kind_name(MomentKind kind) {
    static const char *const NAMES[] = {
        [MOMENT_STALL] = "stall", [MOMENT_BACKTRACK] = "backtrack", [MOMENT_UNVISITED] = "unvisited"};
    return NAMES[kind];
}
