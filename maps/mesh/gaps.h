/* A lift or a trapdoor moves, so it is not in a level's mesh, and leaves a gap in the floor. */
#pragma once

#include "maps/mesh/body.h"

/* Lays floor over each small, enclosed gap that someone stood in. False when memory ran out. */
bool gaps_fill(HeightField *field, const Footsteps *footsteps, const Body *body);
