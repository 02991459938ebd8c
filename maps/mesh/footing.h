/* Which of a mesh's surfaces are floor. Those that people stood on are, with all that can be walked to from
 * there. So are rooms that nobody entered, and the tops of low things. Ceilings and roofs are neither. */
#pragma once

#include "maps/mesh/body.h"

#define MOST_STOREYS 8

typedef struct {
    size_t standing_count; /* of the footsteps, those that are on a surface */
    size_t storey_count;   /* at least 1 */
    /* Storey i holds the surfaces from splits[i] up to splits[i + 1]. The outermost are infinite. */
    double splits[MOST_STOREYS + 1];
} Footing;

/* Sets the use of every surface. The field has been blocked for this body. False when memory ran out. */
bool footing_find(Footing *footing, HeightField *field, const Footsteps *footsteps, const Body *body);
/* Fills `heights`, one for each cell, with the floor that shows between two heights; NAN where none does. */
void footing_heights(const HeightField *field, double from, double to, float *heights);
