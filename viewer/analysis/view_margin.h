/* How near a point is to what a camera sees, by a straight line that no wall or blocker crosses. */
#pragma once

#include "viewer/playback/blockers.h"

/* Start from `(ViewMargin){.map = ...}`. It keeps the last cone's outline, so a still camera costs little. */
typedef struct {
    const Map *map;
    Blockers blockers;          /* the caller keeps them up to date for the cone that it asks about */
    uint64_t outlined_blockers; /* their hash when the outline was made */
    Cone cone;
    int32_t floor;
    Outline outline;
    PlaneBox about;  /* the cone */
    bool is_whole;   /* else both are only of the part near the last point */
    Outline corners; /* of the walls in `about`, once they have been needed */
    bool has_corners;
    bool out_of_memory;
} ViewMargin;

/* The distance to the cone with no regard for walls: 0 inside it, and never more than the margin. */
double view_margin_at_least(Cone cone, PlanePoint point);
/* For a point that the cone does not see. INFINITY if it is more than `reach`, which is at most the range. */
double view_margin_of(ViewMargin *view, Cone cone, int32_t floor, PlanePoint point, double reach);
/* A distance that the point can move without crossing the view's edge, or coming within `reach` of where it
 * is open. May be 0 when more is true. */
double view_margin_leeway(ViewMargin *view, Cone cone, int32_t floor, PlanePoint point, double reach);
void view_margin_free(ViewMargin *view);
