/* Names each route after the stops of its typical way, or with too few, by the compass. */
#include "viewer/analysis/playtest/playtest.h"

#define USUAL_STOPS 3
#define MOST_STOPS_NAMED 5

typedef struct {
    const char *stops[WAY_MOST_STOPS];
    size_t count;
    const char *landmark; /* a lone stop, which says too little of the way */
} Stops;

PlaneBox routes_bounds(const Playtest *playtest, uint32_t map) {
    PlaneBox box = PLANE_BOX_EMPTY;
    for (size_t r = 0; r < playtest->routes.count; r++) {
        const Way *way = &playtest->routes.items[r].typical;
        for (size_t i = 0; way->map == map && i < WAY_POINTS; i++)
            box = box_include(box, (PlanePoint){way->points[i].a, way->points[i].b});
    }
    /* Or a slight wobble would be called north. */
    const double least = greater(box_width(box), box_height(box)) / 6;
    return box_union(box, box_grow((PlaneBox){box_center(box), box_center(box)}, least));
}

static const char *compass_name(PlaneBox box, WayPoint point, Axes axes) {
    static const char *const NAMES[3][3] = {{"South-west", "South", "South-east"},
                                            {"West", "Middle", "East"},
                                            {"North-west", "North", "North-east"}};
    const size_t column = (size_t)clamp(3 * (point.a - box.min.a) / box_width(box), 0, 2);
    const size_t row = (size_t)clamp(3 * (point.b - box.min.b) / box_height(box), 0, 2);
    return NAMES[axes_b_points_down(axes) ? 2 - row : row][column];
}

static Stops stops_of(const Playtest *playtest, const Way *way) {
    Stops stops = {.count = 0};
    while (stops.count < WAY_MOST_STOPS && way->stops[stops.count]) {
        stops.stops[stops.count] = way->stops[stops.count];
        stops.count++;
    }
    if (stops.count > 1) return stops;
    stops = (Stops){.landmark = way->stops[0]};
    const PlaneBox box = routes_bounds(playtest, way->map);
    for (size_t quarter = 0; quarter <= 4; quarter++) {
        const char *name = compass_name(box, way->points[(WAY_POINTS - 1) * quarter / 4],
                                        playtest->maps.items[way->map].axes);
        if (stops.count == 0 || stops.stops[stops.count - 1] != name) stops.stops[stops.count++] = name;
    }
    return stops;
}

/* How many stops it takes to tell it from every route that differs at all. */
static size_t telling_count(const Playtest *playtest, size_t index, const Stops *own) {
    size_t count = playtest->routes.items[index].typical.stops[1] ? USUAL_STOPS : MOST_STOPS_NAMED;
    for (size_t r = 0; r < playtest->routes.count; r++) {
        const Stops other = stops_of(playtest, &playtest->routes.items[r].typical);
        size_t shared = 0;
        while (shared < own->count && shared < other.count &&
               text_equal(own->stops[shared], other.stops[shared]))
            shared++;
        if (r != index && shared < own->count && shared >= count) count = shared + 1;
    }
    return count < own->count ? count : own->count;
}

static bool is_taken(const Playtest *playtest, size_t end, const char *name) {
    for (size_t r = 0; r < end; r++) {
        if (text_equal(playtest->routes.items[r].name, name)) return true;
    }
    return false;
}

bool routes_name(Playtest *playtest) {
    for (size_t r = 0; r < playtest->routes.count; r++) {
        RouteGroup *route = &playtest->routes.items[r];
        const Stops stops = stops_of(playtest, &route->typical);
        const size_t count = telling_count(playtest, r, &stops);
        char plain[400] = "", name[sizeof plain + 32];
        if (stops.landmark) text_format(plain, sizeof plain, "%.60s: ", stops.landmark);
        for (size_t i = 0; i < count; i++) {
            /* What tells it apart is at the end, so a long list loses its middle. */
            const bool is_dropped = count > MOST_STOPS_NAMED && i >= 2 && i + 2 < count;
            if (!is_dropped || i == 2)
                text_append(plain, sizeof plain, "%s%.60s", i > 0 ? " → " : "",
                            is_dropped ? "…" : stops.stops[i]);
        }
        text_copy(name, sizeof name, plain);
        for (size_t number = 2; is_taken(playtest, r, name); number++)
            text_format(name, sizeof name, "%s (%zu)", plain, number);
        route->name = name;
        if (!names_keep(&playtest->texts, &route->name)) return false;
    }
    return true;
}
