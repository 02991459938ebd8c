#include "route.h"

enum { COST_OPEN = 2, COST_BY_A_WALL = 3, COST_BY_THE_VIEW = 6, COST_IN_VIEW = 24, SMOOTHING_PASSES = 10 };

static const struct {
    int offset, length;
} STEPS[] = {{1, 10},
             {-1, 10},
             {GRID_COLUMNS, 10},
             {-GRID_COLUMNS, 10},
             {GRID_COLUMNS + 1, 14},
             {GRID_COLUMNS - 1, 14},
             {-GRID_COLUMNS + 1, 14},
             {-GRID_COLUMNS - 1, 14}};
enum { STEP_COUNT = sizeof STEPS / sizeof *STEPS };

static Vec place_of(int point) {
    const int column = point % GRID_COLUMNS, row = point / GRID_COLUMNS;
    return (Vec){column, row};
}

static bool touches_a_wall(Vec place, double radius) {
    for (const Wall *wall = WALLS; wall < WALLS + WALL_COUNT; wall++)
        if (vec_distance(vec_nearest(wall->from, wall->to, place), place) < radius) return true;
    return false;
}

static uint8_t cost_at(int point, const Cone *avoided) {
    const Vec place = place_of(point);
    /* The front door counts as a wall too, so that no step leaves the grid. */
    if (point < GRID_COLUMNS || touches_a_wall(place, 0.6)) return 0;
    if (avoided && museum_in_view(avoided, place)) return COST_IN_VIEW;
    for (int i = 0; avoided && i < STEP_COUNT; i++)
        if (museum_in_view(avoided, place_of(point + STEPS[i].offset))) return COST_BY_THE_VIEW;
    return touches_a_wall(place, 1.6) ? COST_BY_A_WALL : COST_OPEN;
}

void terrain_survey(Terrain *terrain, const Cone *avoided) {
    for (int point = 0; point < GRID_POINTS; point++) terrain->cost[point] = cost_at(point, avoided);
}

static int nearest_point(const Terrain *terrain, Vec place) {
    int best = 0;
    double best_distance = INFINITY;
    for (int point = 0; point < GRID_POINTS; point++) {
        const double distance = vec_distance(place_of(point), place);
        if (!terrain->cost[point] || distance >= best_distance) continue;
        best = point;
        best_distance = distance;
    }
    return best;
}

/* Spreads out from `goal` and leaves in `onward` each point's next step on its cheapest way there. */
static void flood(const Terrain *terrain, int goal, int onward[GRID_POINTS]) {
    int total[GRID_POINTS], queue[GRID_POINTS] = {goal};
    bool queued[GRID_POINTS] = {false};
    for (int point = 0; point < GRID_POINTS; point++) {
        total[point] = point == goal ? 0 : INT32_MAX;
        onward[point] = goal;
    }
    for (int head = 0, tail = 1; head < tail; head++) {
        const int point = queue[head % GRID_POINTS];
        queued[point] = false;
        for (int i = 0; i < STEP_COUNT; i++) {
            const int beside = point + STEPS[i].offset;
            const int cost = total[point] + terrain->cost[beside] * STEPS[i].length;
            if (!terrain->cost[beside] || cost >= total[beside]) continue;
            total[beside] = cost;
            onward[beside] = point;
            if (!queued[beside]) queue[tail++ % GRID_POINTS] = beside;
            queued[beside] = true;
        }
    }
}

static void smooth(Route *route) {
    for (int pass = 0; pass < SMOOTHING_PASSES; pass++) {
        for (Vec *point = route->points + 1; point < route->points + route->count - 1; point++)
            *point = museum_keep_off_walls(vec_mix(*point, vec_mix(point[-1], point[1], 0.5), 0.5), 0.9);
    }
}

void route_plan(Route *route, const Terrain *terrain, Vec from, Vec to) {
    int onward[GRID_POINTS];
    const int goal = nearest_point(terrain, to);
    flood(terrain, goal, onward);
    *route = (Route){.points = {from}, .count = 1};
    for (int point = nearest_point(terrain, from); point != goal && route->count < ROUTE_MAX - 1;) {
        route->points[route->count++] = place_of(point);
        point = onward[point];
    }
    route->points[route->count++] = to;
    smooth(route);
}

Vec route_follow(Route *route, Vec place) {
    const int last = route->count - 1;
    while (route->next < last && vec_distance(place, route->points[route->next]) < 1.5 &&
           museum_is_clear(place, route->points[route->next + 1]))
        route->next++;
    if (route->next == last && vec_distance(place, route->points[last]) < 0.4) route->next++;
    if (route_is_done(route)) return (Vec){0, 0};
    const Vec aim = route->points[route->next];
    return vec_scale(vec_toward(place, aim), fmin(1, vec_distance(place, aim)));
}

bool route_is_done(const Route *route) {
    return route->next >= route->count;
}
