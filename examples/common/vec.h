/* Points and directions on the floor, in metres. x is east, y is north, and angles run from +x toward +y. */
#ifndef EXAMPLES_VEC_H
#define EXAMPLES_VEC_H

#include <math.h>

#define RADIANS_PER_DEGREE 0.017453292519943295

typedef struct {
    double x, y;
} Vec;

static inline double clamped(double value, double low, double high) {
    return value < low ? low : value > high ? high : value;
}

static inline Vec vec_add(Vec a, Vec b) {
    return (Vec){a.x + b.x, a.y + b.y};
}

static inline Vec vec_sub(Vec a, Vec b) {
    return (Vec){a.x - b.x, a.y - b.y};
}

static inline Vec vec_scale(Vec a, double factor) {
    return (Vec){a.x * factor, a.y * factor};
}

static inline Vec vec_mix(Vec from, Vec to, double part) {
    return vec_add(from, vec_scale(vec_sub(to, from), part));
}

static inline double vec_dot(Vec a, Vec b) {
    return a.x * b.x + a.y * b.y;
}

/* Positive when `b` points to the left of `a`. */
static inline double vec_cross(Vec a, Vec b) {
    return a.x * b.y - a.y * b.x;
}

static inline double vec_length(Vec a) {
    return sqrt(vec_dot(a, a));
}

static inline double vec_distance(Vec a, Vec b) {
    return vec_length(vec_sub(a, b));
}

/* Of length 1, or 0 if `a` is. */
static inline Vec vec_unit(Vec a) {
    const double length = vec_length(a);
    return length > 0 ? vec_scale(a, 1 / length) : a;
}

static inline Vec vec_toward(Vec from, Vec to) {
    return vec_unit(vec_sub(to, from));
}

/* A quarter turn to the left. */
static inline Vec vec_left(Vec a) {
    return (Vec){-a.y, a.x};
}

static inline Vec vec_polar(double heading_deg, double length) {
    return (Vec){length * cos(heading_deg * RADIANS_PER_DEGREE),
                 length * sin(heading_deg * RADIANS_PER_DEGREE)};
}

static inline double vec_heading_deg(Vec a) {
    return atan2(a.y, a.x) / RADIANS_PER_DEGREE;
}

/* The point of the segment from `a` to `b` that is nearest to `point`. */
static inline Vec vec_nearest(Vec a, Vec b, Vec point) {
    const Vec along = vec_sub(b, a);
    const double squared = vec_dot(along, along);
    return squared > 0 ? vec_mix(a, b, clamped(vec_dot(vec_sub(point, a), along) / squared, 0, 1)) : a;
}

/* The shorter turn from one heading to another, from -180 to 180. */
static inline double turn_deg(double from_deg, double to_deg) {
    return remainder(to_deg - from_deg, 360);
}

#endif
