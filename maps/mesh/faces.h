/* The triangles of several meshes, as seen from above. */
#pragma once

#include "formats/replay/record.h"

/* The upward part of a normal from which a face is level enough to stand on: a slope of 50 degrees. */
#define LEVEL_ENOUGH 0.64

typedef struct {
    const LevelMesh *parts;
    size_t count;
    Axes axes;
} Meshes;

/* A place in the plane, with its height. */
typedef struct {
    double a, b, height;
} Spot;

typedef struct {
    Spot corners[3];
    Spot normal; /* as long as the face is large, and of either sign */
    double area;
} Face;

/* Starts zeroed but for `meshes`. */
typedef struct {
    const Meshes *meshes;
    size_t part, triangle;
} FaceWalk;

static inline Spot spot_of(Axes axes, WorldPoint point) {
    const PlanePoint flat = axes_to_plane(axes, point);
    return (Spot){flat.a, flat.b, axes_height(axes, point)};
}

static inline PlanePoint spot_in_plane(Spot spot) {
    return (PlanePoint){spot.a, spot.b};
}

static inline Spot spot_lerp(Spot from, Spot to, double share) {
    return (Spot){lerp(from.a, to.a, share), lerp(from.b, to.b, share), lerp(from.height, to.height, share)};
}

static inline bool face_is_level(const Face *face) {
    return fabs(face->normal.height) >= LEVEL_ENOUGH * face->area;
}

/* The next face that has any area. False after the last. */
bool face_next(FaceWalk *walk, Face *face);
PlaneBox meshes_bounds(const Meshes *meshes);
