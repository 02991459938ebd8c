#include "viewer/analysis/areas.h"

#define INSIDE_TRIES 16

static bool is_named_region(const MapShape *shape) {
    return shape->name && shape->name[0] && shape->count >= 3;
}

/* The map's own areas, and then the zones. */
static const MapShape *nth_shape(const Map *map, const MapLayer *layer, int32_t floor, size_t index) {
    if (index < layer->areas.count) return &layer->areas.items[index];
    const Zone *zone = &map->zones.list.items[index - layer->areas.count];
    return zone_floor(zone, map) == floor ? &zone->shape : NULL;
}

static bool gather_layer(Areas *areas, const MapLayer *layer, int32_t floor) {
    const size_t first = areas->list.count;
    Names names = {0};
    bool going = true;
    for (size_t i = 0; going && i < layer->areas.count + areas->map->zones.list.count; i++) {
        const MapShape *shape = nth_shape(areas->map, layer, floor, i);
        if (!shape || !is_named_region(shape)) continue;
        const uint32_t index = names_add(&names, shape->name);
        const Area fresh = {.name = shape->name, .floor = floor, .bounds = PLANE_BOX_EMPTY};
        going = index != NO_INDEX && (first + index < areas->list.count || ARRAY_PUSH(areas->list, fresh));
        if (!going) break;
        Area *area = &areas->list.items[first + index];
        area->bounds = box_union(area->bounds, shape->bounds);
        going = ARRAY_PUSH(area->shapes, shape);
    }
    names_free(&names);
    return going;
}

bool areas_gather(Areas *areas, const Map *map, int32_t floor) {
    areas->map = map;
    bool going = gather_layer(areas, &map->common, NO_FLOOR);
    for (int32_t i = 0; going && (size_t)i < map->floors.count; i++) {
        if (floor == NO_FLOOR || floor == i) going = gather_layer(areas, &map->floors.items[i].layer, i);
    }
    return going;
}

bool areas_index(Areas *areas) {
    const Area *list = areas->list.items;
    return areas->list.count == 0 ||
           box_index_build(&areas->index, &list->bounds, sizeof *list, areas->list.count, &areas->storage);
}

void areas_free(Areas *areas) {
    for (size_t i = 0; i < areas->list.count; i++) ARRAY_FREE(areas->list.items[i].shapes);
    ARRAY_FREE(areas->list);
    ARRAY_FREE(areas->crossings);
    arena_free(&areas->storage);
    areas->index = (BoxIndex){0};
}

static bool shape_contains(const MapShape *shape, PlanePoint point) {
    return box_contains(shape->bounds, point) && plane_polygon_contains(shape->points, shape->count, point);
}

bool area_contains(const Area *area, PlanePoint point) {
    for (size_t i = 0; i < area->shapes.count; i++) {
        if (shape_contains(area->shapes.items[i], point)) return true;
    }
    return false;
}

static bool add_crossings(Areas *areas, const MapShape *shape, const Leg *leg) {
    const PlanePoint from = leg->from.at, way = {leg->to.at.a - from.a, leg->to.at.b - from.b};
    for (size_t i = 0, last = shape->count - 1; i < shape->count; last = i++) {
        const PlanePoint p = shape->points[last], q = shape->points[i];
        const double side_of_p = way.a * (p.b - from.b) - way.b * (p.a - from.a);
        const double side_of_q = way.a * (q.b - from.b) - way.b * (q.a - from.a);
        if (side_of_p * side_of_q > 0 || side_of_p == side_of_q) continue;
        const double share =
            ((p.a - from.a) * (q.b - p.b) - (p.b - from.b) * (q.a - p.a)) / (side_of_q - side_of_p);
        if (share > 0 && share < 1 && !ARRAY_PUSH(areas->crossings, share)) return false;
    }
    return true;
}

bool areas_measure_stay(Areas *areas, size_t area, Leg leg, AreaStay *stay) {
    const Area *measured = &areas->list.items[area];
    *stay = (AreaStay){0};
    if (measured->floor != NO_FLOOR && !leg_keep_floor(&leg, &areas->map->floors.items[measured->floor]))
        return true;
    areas->crossings.count = 0;
    const PlaneBox around = box_include((PlaneBox){leg.from.at, leg.from.at}, leg.to.at);
    for (size_t i = 0; i < measured->shapes.count; i++) {
        const MapShape *shape = measured->shapes.items[i];
        if (box_overlaps(shape->bounds, around) && !add_crossings(areas, shape, &leg)) return false;
    }
    ARRAY_SORT(areas->crossings, compare_doubles);
    double from = 0;
    for (size_t i = 0; i <= areas->crossings.count; i++) {
        const double to = i < areas->crossings.count ? areas->crossings.items[i] : 1;
        /* Rounding leaves slivers where a leg touches a corner or ends on an edge, and they are no visit. */
        if (to - from > 1e-9 && area_contains(measured, leg_waypoint(&leg, (from + to) / 2).at)) {
            if (stay->seconds == 0) stay->first_ms = leg_waypoint(&leg, from).ms;
            stay->seconds += leg_seconds(&leg) * (to - from);
        }
        from = to;
    }
    return true;
}

PlanePoint area_inside(const Area *area) {
    const MapShape *shape = area->shapes.items[0];
    const PlanePoint center = box_center(shape->bounds);
    PlanePoint best = shape->points[0];
    double best_distance = INFINITY;
    if (shape_contains(shape, center)) return center;
    for (int32_t row = 0; row < INSIDE_TRIES; row++) {
        for (int32_t column = 0; column < INSIDE_TRIES; column++) {
            const PlanePoint point = {
                lerp(shape->bounds.min.a, shape->bounds.max.a, (column + 0.5) / INSIDE_TRIES),
                lerp(shape->bounds.min.b, shape->bounds.max.b, (row + 0.5) / INSIDE_TRIES)};
            if (plane_distance(point, center) >= best_distance || !shape_contains(shape, point)) continue;
            best = point;
            best_distance = plane_distance(point, center);
        }
    }
    return best;
}

static double box_size(PlaneBox box) {
    return box_width(box) * box_height(box);
}

/* Of equals, the first. */
static const MapShape *smallest_around(const MapLayer *layer, PlanePoint point) {
    const MapShape *best = NULL;
    const PlaneBox at = {point, point};
    for (uint32_t node = 0, i; (i = box_index_next(&layer->area_index, at, &node)) != NO_INDEX;) {
        const MapShape *shape = &layer->areas.items[i];
        if (!is_named_region(shape) || !shape_contains(shape, point)) continue;
        const int order = best ? COMPARE(box_size(shape->bounds), box_size(best->bounds)) : -1;
        if (order < 0 || (order == 0 && shape < best)) best = shape;
    }
    return best;
}

const char *area_name_at(const Match *match, WorldPoint pos) {
    const PlanePoint point = match_plane(match, pos);
    const int32_t floor = match_floor(match, pos);
    const MapShape *shape = smallest_around(&match->map.common, point);
    const MapShape *own =
        floor != NO_FLOOR ? smallest_around(&match->map.floors.items[floor].layer, point) : NULL;
    if (own && (!shape || box_size(own->bounds) < box_size(shape->bounds))) shape = own;
    return shape ? shape->name : NULL;
}
