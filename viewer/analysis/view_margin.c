#include "viewer/analysis/view_margin.h"

#include "formats/base/array.h"

/* As shares of the range. A point on the very edge of the view may lie on a wall, where sight is undecidable,
 * so each is tried a little inside the view and a little off the edge's ends. */
#define INWARD 1e-7
#define OFF_THE_ENDS 1e-4
/* How far a line of sight swings to get past a corner: well over what the step inward can swing it back. */
#define SWING_RAD 3e-4

/* The outline's arcs are chords, which lie at most this far inside the true edge. */
#define CHORD_DEPTH 1e-4

typedef struct {
    ViewMargin *view;
    PlanePoint point;
    double best;
    bool found;
} MarginSearch;

static PlanePoint between(PlanePoint from, PlanePoint to) {
    return (PlanePoint){to.a - from.a, to.b - from.b};
}

static double cross(PlanePoint p, PlanePoint q) {
    return p.a * q.b - p.b * q.a;
}

double view_margin_at_least(Cone cone, PlanePoint point) {
    const PlanePoint offset = between(cone.apex, point);
    const double distance = plane_distance(cone.apex, point);
    const double turn_deg = heading_turn(cone.heading_deg, degrees(atan2(offset.b, offset.a)));
    const double outside_rad = radians(fabs(turn_deg) - cone.fov_deg / 2);
    if (outside_rad <= 0) return greater(distance - cone.range, 0);
    const double along = distance * cos(outside_rad), aside = distance * sin(outside_rad);
    const double beyond = along - clamp(along, 0, cone.range);
    return sqrt(aside * aside + beyond * beyond);
}

static Obstacles obstacles_of(const ViewMargin *view) {
    return (Obstacles){view->map, view->floor, &view->blockers.layer};
}

static bool gather_corners(ViewMargin *view, const MapShapes *walls) {
    const PlaneBox about = view->about;
    for (size_t i = 0; i < walls->count; i++) {
        const MapShape *wall = &walls->items[i];
        if (!box_overlaps(wall->bounds, about)) continue;
        for (size_t j = 0; j < wall->count; j++) {
            if (box_contains(about, wall->points[j]) && !ARRAY_PUSH(view->corners, wall->points[j]))
                return false;
        }
    }
    return true;
}

/* They take a pass over every wall, and most margins are found without them. */
static const Outline *corners_of(ViewMargin *view) {
    if (view->has_corners) return &view->corners;
    const Map *map = view->map;
    view->has_corners = true;
    view->corners.count = 0;
    view->out_of_memory |=
        !gather_corners(view, &map->common.walls) || !gather_corners(view, &view->blockers.layer.walls) ||
        (view->floor != NO_FLOOR && !gather_corners(view, &map->floors.items[view->floor].layer.walls));
    return &view->corners;
}

/* The slice of the cone that comes within `reach` of `point`. */
static Cone slice_toward(Cone cone, PlanePoint point, double reach) {
    const PlanePoint offset = between(cone.apex, point);
    const double distance = plane_distance(cone.apex, point);
    const double spread_deg = distance > reach ? degrees(asin(reach / distance)) + 1 : 180;
    const double turn_deg = heading_turn(cone.heading_deg, degrees(atan2(offset.b, offset.a)));
    const double first_deg = greater(turn_deg - spread_deg, -cone.fov_deg / 2);
    const double last_deg = lesser(turn_deg + spread_deg, cone.fov_deg / 2);
    if (fabs(turn_deg) + spread_deg > 180 || first_deg >= last_deg) return cone;
    return (Cone){cone.apex, cone.heading_deg + (first_deg + last_deg) / 2, last_deg - first_deg, cone.range};
}

/* A cone that is asked about twice is standing still, and worth outlining whole. */
static bool look_through(ViewMargin *view, Cone cone, int32_t floor, PlanePoint point, double reach) {
    const Cone last = view->cone;
    const bool is_still = floor == view->floor && cone.apex.a == last.apex.a && cone.apex.b == last.apex.b &&
                          cone.heading_deg == last.heading_deg && cone.fov_deg == last.fov_deg &&
                          cone.range == last.range && view->blockers.hash == view->outlined_blockers;
    if (is_still && view->is_whole) return !view->out_of_memory;
    view->about = is_still ? box_grow((PlaneBox){cone.apex, cone.apex}, 2 * cone.range)
                           : box_grow((PlaneBox){point, point}, reach);
    view->cone = cone;
    view->floor = floor;
    view->outlined_blockers = view->blockers.hash;
    view->is_whole = is_still;
    view->has_corners = false;
    view->out_of_memory |= !sight_outline(obstacles_of(view),
                                          is_still ? cone : slice_toward(cone, point, reach), &view->outline);
    return !view->out_of_memory;
}

/* Tries the point `share` of the way along an edge of the outline, whose inside is on its left. */
static bool try_point(MarginSearch *search, PlanePoint from, PlanePoint to, double share) {
    const ViewMargin *view = search->view;
    const PlanePoint edge = between(from, to);
    const double scale = view->cone.range / plane_distance(from, to);
    const double end_share = lesser(OFF_THE_ENDS * scale, 0.5);
    const PlanePoint on_edge = plane_lerp(from, to, clamp(share, end_share, 1 - end_share));
    const PlanePoint inside = {on_edge.a - edge.b * INWARD * scale, on_edge.b + edge.a * INWARD * scale};
    const double distance = plane_distance(search->point, plane_lerp(from, to, clamp(share, 0, 1)));
    if (distance > search->best || !sight_is_clear(obstacles_of(view), search->point, inside) ||
        !sight_sees(obstacles_of(view), view->cone, inside)) {
        return false;
    }
    search->best = distance;
    search->found = true;
    return true;
}

/* When a wall hides an edge's nearest point, the nearest that shows is just past one of the walls' corners.
 */
static void try_past_corners(MarginSearch *search, PlanePoint from, PlanePoint to) {
    const Outline *corners = corners_of(search->view);
    const PlanePoint edge = between(from, to), start = between(search->point, from);
    for (size_t i = 0; i < corners->count; i++) {
        const PlanePoint ray = between(search->point, corners->items[i]);
        if (ray.a * ray.a + ray.b * ray.b > search->best * search->best) continue;
        for (int32_t side = -1; side <= 1; side += 2) {
            const PlanePoint swung = {ray.a - ray.b * SWING_RAD * side, ray.b + ray.a * SWING_RAD * side};
            const double slant = cross(swung, edge);
            const double share = slant != 0 ? cross(start, swung) / slant : 0;
            if (share > 0 && share < 1) try_point(search, from, to, share);
        }
    }
}

/* Nobody comes into view through a wall. An edge that is neither on a ray nor on the arc lies along one. */
static bool is_along_wall(Cone cone, PlanePoint from, PlanePoint to) {
    const PlanePoint middle = between(cone.apex, plane_lerp(from, to, 0.5));
    const double range_squared = cone.range * cone.range;
    return middle.a * middle.a + middle.b * middle.b < range_squared * (1 - 2 * CHORD_DEPTH) &&
           fabs(cross(middle, between(from, to))) > range_squared * INWARD;
}

static void try_edge(MarginSearch *search, PlanePoint from, PlanePoint to) {
    const PlaneBox around = box_grow(box_include((PlaneBox){from, from}, to), search->best);
    if (!box_contains(around, search->point) || is_along_wall(search->view->cone, from, to)) return;
    const PlanePoint edge = between(from, to), offset = between(from, search->point);
    const double length_squared = edge.a * edge.a + edge.b * edge.b;
    if (length_squared == 0) return;
    const double share = clamp((offset.a * edge.a + offset.b * edge.b) / length_squared, 0, 1);
    if (plane_distance(search->point, plane_lerp(from, to, share)) > search->best) return;
    if (!try_point(search, from, to, share)) try_past_corners(search, from, to);
}

double view_margin_of(ViewMargin *view, Cone cone, int32_t floor, PlanePoint point, double reach) {
    if (!look_through(view, cone, floor, point, reach)) return INFINITY;
    MarginSearch search = {view, point, reach, false};
    const Outline *outline = &view->outline;
    for (size_t i = 0; i < outline->count; i++) {
        try_edge(&search, outline->items[i], outline->items[i + 1 < outline->count ? i + 1 : 0]);
    }
    return search.found ? search.best : INFINITY;
}

double view_margin_leeway(ViewMargin *view, Cone cone, int32_t floor, PlanePoint point, double reach) {
    if (!look_through(view, cone, floor, point, reach) || !view->is_whole) return 0;
    const Outline *outline = &view->outline;
    double leeway = cone.range;
    for (size_t i = 0, last = outline->count - 1; i < outline->count && leeway > 0; last = i++) {
        const PlanePoint from = outline->items[last], to = outline->items[i];
        if (!box_contains(box_grow(box_include((PlaneBox){from, from}, to), leeway + reach), point)) continue;
        const double distance = plane_distance(point, plane_nearest_on_segment(point, from, to));
        leeway = lesser(leeway, is_along_wall(cone, from, to) ? distance : distance - reach);
    }
    return greater(leeway - cone.range * CHORD_DEPTH, 0);
}

void view_margin_free(ViewMargin *view) {
    blockers_free(&view->blockers);
    ARRAY_FREE(view->outline);
    ARRAY_FREE(view->corners);
}
