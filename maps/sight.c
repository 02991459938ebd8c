#include "maps/sight.h"

#include <assert.h>

#include "maps/wall_index.h"

/* A point on a wall is not behind it. */
#define ALL_BUT_THE_END (1 - 1e-9)
#define ROUNDING 1e-9
/* How far to either side of a corner a ray looks to learn which wall is there. */
#define NUDGE_RAD 1e-7
#define ARC_STEP_RAD (PI / 180)
#define SAME_SHARE 1e-6
#define MOST_SPLITS 20

typedef struct {
    const WallIndex *common, *own, *blockers;
} Walls;

static Walls walls_of(Obstacles obstacles) {
    const Map *map = obstacles.map;
    const int32_t floor = obstacles.floor;
    const bool has_floor = floor >= 0 && (size_t)floor < map->floors.count;
    return (Walls){map->common.wall_index, has_floor ? map->floors.items[floor].layer.wall_index : NULL,
                   obstacles.blockers ? obstacles.blockers->wall_index : NULL};
}

static bool is_engulfed(Obstacles obstacles, PlanePoint point) {
    for (size_t i = 0; obstacles.blockers && i < obstacles.blockers->walls.count; i++) {
        const MapShape *blocker = &obstacles.blockers->walls.items[i];
        if (blocker->closed && box_contains(blocker->bounds, point) &&
            plane_polygon_contains(blocker->points, blocker->count, point)) {
            return true;
        }
    }
    return false;
}

static RayHit first_hit(Walls walls, Ray ray, double most_share) {
    RayHit hit = {NULL, most_share};
    wall_index_cast(walls.common, ray, &hit);
    wall_index_cast(walls.own, ray, &hit);
    wall_index_cast(walls.blockers, ray, &hit);
    return hit;
}

bool sight_is_clear(Obstacles obstacles, PlanePoint from, PlanePoint to) {
    return !is_engulfed(obstacles, from) &&
           !first_hit(walls_of(obstacles), (Ray){from, plane_minus(to, from)}, ALL_BUT_THE_END).piece;
}

bool sight_sees(Obstacles obstacles, Cone cone, PlanePoint point) {
    const double distance = plane_distance(cone.apex, point);
    if (!(distance <= cone.range)) return false;
    if (distance == 0) return !is_engulfed(obstacles, point);
    const double bearing_deg = degrees(atan2(point.b - cone.apex.b, point.a - cone.apex.a));
    return fabs(heading_turn(cone.heading_deg, bearing_deg)) <= cone.fov_deg / 2 + ROUNDING &&
           sight_is_clear(obstacles, cone.apex, point);
}

/* The outline is found by turning a ray through the cone. It stops wherever a wall in plain view ends or
 * leaves the range. Between two stops the far edge is an arc, one wall, or walls that cross. */
typedef struct {
    Walls walls;
    PlanePoint apex;
    double range, start_rad, width_rad;
    ARRAY(double) stops; /* turns from `start_rad` */
    Outline *outline;
    const WallPiece *last_piece;  /* the wall that the outline's last side runs along */
    const WallPiece *last_screen; /* the wall that last hid a corner, and so likely hides the next */
} Sweep;

static Ray ray_at(const Sweep *sweep, double turn) {
    const double angle = sweep->start_rad + turn;
    return (Ray){sweep->apex, {cos(angle) * sweep->range, sin(angle) * sweep->range}};
}

static double turn_toward(const Sweep *sweep, PlanePoint way) {
    const double turn = atan2(way.b, way.a) - sweep->start_rad;
    return turn - 2 * PI * floor(turn / (2 * PI));
}

static bool stop_at(Sweep *sweep, PlanePoint way) {
    const Ray ray = {sweep->apex, way};
    RayHit hit = {NULL, 1 - SAME_SHARE};
    if (sweep->last_screen) wall_piece_cast(sweep->last_screen, &ray, &hit);
    if (hit.piece) return true;
    const double turn = turn_toward(sweep, way);
    if (turn >= sweep->width_rad) return true;
    sweep->last_screen = first_hit(sweep->walls, ray, hit.share).piece;
    return sweep->last_screen || ARRAY_PUSH(sweep->stops, turn);
}

/* Stops at both ends of the part of `piece` that is in range. */
static bool stop_at_ends(void *context, const WallPiece *piece) {
    Sweep *sweep = context;
    const PlanePoint from = plane_minus(piece->from, sweep->apex), to = plane_minus(piece->to, sweep->apex);
    const PlanePoint along = plane_minus(to, from);
    const double length_squared = plane_dot(along, along), nearest = -plane_dot(from, along) / length_squared;
    const PlanePoint foot = plane_lerp(from, to, nearest);
    const double reach = sqrt((sweep->range * sweep->range - plane_dot(foot, foot)) / length_squared);
    if (!(nearest - reach < 1 && nearest + reach > 0)) return true;
    return stop_at(sweep, plane_lerp(from, to, greater(nearest - reach, 0))) &&
           stop_at(sweep, plane_lerp(from, to, lesser(nearest + reach, 1)));
}

/* How far along its range the ray meets the line through `piece`; all the way if there is no piece. */
static double edge_share(Ray ray, const WallPiece *piece) {
    if (!piece) return 1;
    const PlanePoint along = plane_minus(piece->to, piece->from);
    return plane_cross(plane_minus(piece->from, ray.origin), along) / plane_cross(ray.way, along);
}

static PlanePoint edge_point(const Sweep *sweep, double turn, const WallPiece *piece) {
    const Ray ray = ray_at(sweep, turn);
    const double share = clamp(edge_share(ray, piece), 0, 1);
    return (PlanePoint){ray.origin.a + ray.way.a * share, ray.origin.b + ray.way.b * share};
}

static bool add_point(Sweep *sweep, PlanePoint point) {
    assert(sweep->outline->count > 0);
    Outline *outline = sweep->outline;
    const bool repeats = plane_distance(ARRAY_LAST(*outline), point) < sweep->range * ROUNDING;
    return (repeats && outline->count > 1) || ARRAY_PUSH(*outline, point);
}

static bool add_arc(Sweep *sweep, double from, double to) {
    const int32_t steps = (int32_t)greater(ceil((to - from) / ARC_STEP_RAD - ROUNDING), 1);
    sweep->last_piece = NULL;
    for (int32_t i = 0; i <= steps; i++) {
        if (!add_point(sweep, edge_point(sweep, lerp(from, to, (double)i / steps), NULL))) return false;
    }
    return true;
}

static bool add_side(Sweep *sweep, double from, double to, const WallPiece *piece) {
    if (!piece) return add_arc(sweep, from, to);
    if (piece == sweep->last_piece) {
        ARRAY_LAST(*sweep->outline) = edge_point(sweep, to, piece);
        return true;
    }
    sweep->last_piece = piece;
    return add_point(sweep, edge_point(sweep, from, piece)) &&
           ARRAY_PUSH(*sweep->outline, edge_point(sweep, to, piece));
}

/* NaN if the two are parallel. */
static double turn_to_crossing(const Sweep *sweep, const WallPiece *p, const WallPiece *q) {
    const PlanePoint along_q = plane_minus(q->to, q->from);
    const double share = plane_cross(plane_minus(q->from, p->from), along_q) /
                         plane_cross(plane_minus(p->to, p->from), along_q);
    if (!isfinite(share)) return NAN;
    const PlanePoint from = plane_minus(p->from, sweep->apex), to = plane_minus(p->to, sweep->apex);
    return turn_toward(sweep, plane_lerp(from, to, share));
}

static const WallPiece *piece_at(const Sweep *sweep, double turn) {
    return first_hit(sweep->walls, ray_at(sweep, turn), 1).piece;
}

static bool meet_at(const Sweep *sweep, double turn, const WallPiece *p, const WallPiece *q) {
    return p == q ||
           fabs(edge_share(ray_at(sweep, turn), p) - edge_share(ray_at(sweep, turn), q)) < SAME_SHARE;
}

/* Splits the stretch until each part has one edge. Walls that overlap in a line count as one. */
static bool add_stretch(Sweep *sweep, double from, double to, int32_t depth) {
    assert(depth <= MOST_SPLITS);
    if (to - from < 2 * NUDGE_RAD) return true;
    const WallPiece *first = piece_at(sweep, from + NUDGE_RAD), *last = piece_at(sweep, to - NUDGE_RAD);
    /* Over half a turn, the same wall at both ends need not be the one between. */
    const bool is_wide = to - from >= PI;
    if (first == last && !(first && is_wide)) return add_side(sweep, from, to, first);
    const WallPiece *middle = piece_at(sweep, (from + to) / 2);
    const bool is_one_edge =
        !is_wide && meet_at(sweep, from, first, middle) && meet_at(sweep, to, middle, last);
    if (is_one_edge || depth == MOST_SPLITS) return add_side(sweep, from, to, middle);
    const double crossing = first && last ? turn_to_crossing(sweep, first, last) : NAN;
    const double split =
        crossing > from + NUDGE_RAD && crossing < to - NUDGE_RAD ? crossing : (from + to) / 2;
    return add_stretch(sweep, from, split, depth + 1) && add_stretch(sweep, split, to, depth + 1);
}

/* The box around the apex, both edges, and whichever compass points lie between them. */
static PlaneBox swept_box(const Sweep *sweep) {
    static const PlanePoint compass[] = {{1, 0}, {0, 1}, {-1, 0}, {0, -1}};
    PlaneBox box = box_include((PlaneBox){sweep->apex, sweep->apex}, edge_point(sweep, 0, NULL));
    for (size_t i = 0; i < COUNT_OF(compass); i++) {
        const double turn = turn_toward(sweep, compass[i]);
        if (turn < sweep->width_rad) box = box_include(box, edge_point(sweep, turn, NULL));
    }
    return box_include(box, edge_point(sweep, sweep->width_rad, NULL));
}

bool sight_outline(Obstacles obstacles, Cone cone, Outline *outline) {
    const double fov_deg = clamp(cone.fov_deg, 0, 360);
    Sweep sweep = {.walls = walls_of(obstacles),
                   .apex = cone.apex,
                   .range = greater(cone.range, 0),
                   .start_rad = radians(heading_normalize(cone.heading_deg - fov_deg / 2)),
                   .width_rad = radians(fov_deg),
                   .outline = outline};
    const PlaneBox box = swept_box(&sweep);
    outline->count = 0;
    if (is_engulfed(obstacles, cone.apex)) return ARRAY_PUSH(*outline, cone.apex);
    bool done = ARRAY_PUSH(*outline, cone.apex) && ARRAY_PUSH(sweep.stops, 0) &&
                ARRAY_PUSH(sweep.stops, sweep.width_rad) &&
                wall_index_visit(sweep.walls.common, box, stop_at_ends, &sweep) &&
                wall_index_visit(sweep.walls.own, box, stop_at_ends, &sweep) &&
                wall_index_visit(sweep.walls.blockers, box, stop_at_ends, &sweep);
    ARRAY_SORT(sweep.stops, compare_doubles);
    for (size_t i = 1; done && i < sweep.stops.count; i++) {
        done = add_stretch(&sweep, sweep.stops.items[i - 1], sweep.stops.items[i], 0);
    }
    ARRAY_FREE(sweep.stops);
    return done;
}
