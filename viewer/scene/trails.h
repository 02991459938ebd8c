/* Turns tracks into strokes. */
#pragma once

#include "viewer/scene/history_index.h"
#include "viewer/scene/scene.h"

/* How much of an entity shows while it is on another floor. */
#define OTHER_FLOOR_OPACITY 0.25

/* What a trail's looks take from the scene and the lens. */
typedef struct {
    int32_t floor;
    double scale, player_scale;
    bool is_route;
} TrailStyle;

TrailStyle trail_style(const Scene *scene, const Lens *lens);
/* The tapering, fading trails that lead up to the scene's time. */
void trails_add_recent(Strokes *strokes, const Scene *scene, const Lens *lens);
/* Even, muted lines for where everyone went between two times. */
void trails_add_history(Strokes *strokes, const Scene *scene, const Lens *lens, Millis from, Millis to);
/* The same for the chosen legs, which are of one slab and in order. Any thread may call it. */
void trails_add_legs(Strokes *strokes, const Scene *scene, const Viewport *viewport, const TrailStyle *style,
                     const HistoryLeg *legs, const uint32_t *chosen, size_t count);
/* How many pixels from its way such a line can reach. */
double trails_history_reach(const TrailStyle *style);
/* The index of the entity whose trail passes nearest to `at`, within `reach`, or NO_INDEX. `*t` is when. */
uint32_t trails_pick(const Scene *scene, PlanePoint at, double reach, Millis *t);
