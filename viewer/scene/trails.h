/* Turns tracks into strokes. */
#pragma once

#include "viewer/scene/scene.h"

/* How much of an entity shows while it is on another floor. */
#define OTHER_FLOOR_OPACITY 0.25

/* The tapering, fading trails that lead up to the scene's time. */
void trails_add_recent(Strokes *strokes, const Scene *scene, const Lens *lens);
/* Even, muted lines for where everyone went between two times. */
void trails_add_history(Strokes *strokes, const Scene *scene, const Lens *lens, Millis from, Millis to);
/* The index of the entity whose trail passes nearest to `at`, within `reach`, or NO_INDEX. `*t` is when. */
uint32_t trails_pick(const Scene *scene, PlanePoint at, double reach, Millis *t);
