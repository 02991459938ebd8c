/* How large the people are who walk on a mesh, which says what is a step, a wall or a ceiling. */
#pragma once

#include "maps/mesh/height_field.h"

/* Where people were. */
typedef struct {
    const Spot *spots;
    size_t count;
    double speed;     /* typical, in units a second, when on the move; 0 if unknown */
    const char *unit; /* may be NULL */
} Footsteps;

typedef struct {
    double height;
    double step; /* the most that it goes up or down in its stride */
    double
        chest;   /* what stands this high above the floor is a wall, and what lies lower leaves no headroom */
    double lift; /* how far above the floor its recorded position is */
} Body;

/* `extent` is the longer side of the whole mesh. */
Body body_estimate(const HeightField *field, const Footsteps *footsteps, double extent);
