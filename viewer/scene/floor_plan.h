/* For a match with no map: the outline of everywhere that anyone walked. */
#pragma once

#include "viewer/playback/match.h"

/* Loose edges, each a start and an end, with the floor always on the same side. A zeroed plan is empty. */
typedef struct {
    Outline ends;
    size_t point_count; /* how many the replay had */
} FloorPlan;

/* Leaves the plan empty if memory runs out. */
void floor_plan_trace(FloorPlan *plan, const Match *match);
void floor_plan_free(FloorPlan *plan);
