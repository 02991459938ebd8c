/* Points in the game's world, and in the plane that a view from above shows. */
#pragma once

#include <math.h>
#include <stdbool.h>
#include <stddef.h>

#define PI 3.14159265358979323846

typedef struct {
    double x, y, z;
} WorldPoint;

/* World x, and whichever of y and z lies in the plane. Never flipped: only the viewport knows which way is
 * up. */
typedef struct {
    double a, b;
} PlanePoint;

/* Empty when min > max. */
typedef struct {
    PlanePoint min, max;
} PlaneBox;

#define PLANE_BOX_EMPTY ((PlaneBox){{INFINITY, INFINITY}, {-INFINITY, -INFINITY}})

/* Which world axes point right and up on screen. Unstated behaves as `xy`. */
typedef enum { AXES_UNSTATED, AXES_XY, AXES_X_MINUS_Y, AXES_XZ, AXES_X_MINUS_Z } Axes;

/* `xy`, `x-y`, `xz` or `x-z`; unstated for anything else. */
Axes axes_parse(const char *name);
/* The same, or an engine's name in any case. */
Axes axes_parse_or_engine(const char *name);
const char *axes_name(Axes axes);

static inline bool axes_plane_has_z(Axes axes) {
    return axes == AXES_XZ || axes == AXES_X_MINUS_Z;
}

static inline bool axes_b_points_down(Axes axes) {
    return axes == AXES_X_MINUS_Y || axes == AXES_X_MINUS_Z;
}

static inline PlanePoint axes_to_plane(Axes axes, WorldPoint point) {
    return (PlanePoint){point.x, axes_plane_has_z(axes) ? point.z : point.y};
}

static inline double axes_height(Axes axes, WorldPoint point) {
    return axes_plane_has_z(axes) ? point.y : point.z;
}

static inline WorldPoint axes_to_world(Axes axes, PlanePoint point, double height) {
    return axes_plane_has_z(axes) ? (WorldPoint){point.a, height, point.b}
                                  : (WorldPoint){point.a, point.b, height};
}

static inline double radians(double angle_deg) {
    return angle_deg * (PI / 180);
}

static inline double degrees(double angle_rad) {
    return angle_rad * (180 / PI);
}

/* These three compile to single instructions, which fmin and fmax do not. A NaN `value` clamps to `low`. */
static inline double lesser(double a, double b) {
    return a < b ? a : b;
}

static inline double greater(double a, double b) {
    return a > b ? a : b;
}

static inline double clamp(double value, double low, double high) {
    return lesser(greater(value, low), high);
}

static inline double lerp(double from, double to, double share) {
    return from + (to - from) * share;
}

/* From 0 up to 360. */
double heading_normalize(double heading_deg);
/* The shorter turn between two headings: above -180, up to and including 180. */
double heading_turn(double from_deg, double to_deg);

static inline double plane_distance(PlanePoint p, PlanePoint q) {
    return sqrt((p.a - q.a) * (p.a - q.a) + (p.b - q.b) * (p.b - q.b));
}

static inline PlanePoint plane_lerp(PlanePoint from, PlanePoint to, double share) {
    return (PlanePoint){lerp(from.a, to.a, share), lerp(from.b, to.b, share)};
}

static inline PlanePoint plane_step(PlanePoint from, double heading_deg, double length) {
    return (PlanePoint){from.a + cos(radians(heading_deg)) * length,
                        from.b + sin(radians(heading_deg)) * length};
}

PlanePoint plane_nearest_on_segment(PlanePoint point, PlanePoint from, PlanePoint to);
/* By the even-odd rule. */
bool plane_polygon_contains(const PlanePoint *corners, size_t count, PlanePoint point);

static inline bool box_is_empty(PlaneBox box) {
    return box.min.a > box.max.a || box.min.b > box.max.b;
}

static inline PlaneBox box_union(PlaneBox p, PlaneBox q) {
    return (PlaneBox){{lesser(p.min.a, q.min.a), lesser(p.min.b, q.min.b)},
                      {greater(p.max.a, q.max.a), greater(p.max.b, q.max.b)}};
}

static inline PlaneBox box_include(PlaneBox box, PlanePoint point) {
    return box_union(box, (PlaneBox){point, point});
}

static inline PlaneBox box_grow(PlaneBox box, double margin) {
    return (PlaneBox){{box.min.a - margin, box.min.b - margin}, {box.max.a + margin, box.max.b + margin}};
}

static inline bool box_overlaps(PlaneBox p, PlaneBox q) {
    return p.min.a <= q.max.a && q.min.a <= p.max.a && p.min.b <= q.max.b && q.min.b <= p.max.b;
}

static inline bool box_contains(PlaneBox box, PlanePoint point) {
    return box_overlaps(box, (PlaneBox){point, point});
}

static inline double box_width(PlaneBox box) {
    return box.max.a - box.min.a;
}

static inline double box_height(PlaneBox box) {
    return box.max.b - box.min.b;
}

static inline PlanePoint box_center(PlaneBox box) {
    return plane_lerp(box.min, box.max, 0.5);
}
