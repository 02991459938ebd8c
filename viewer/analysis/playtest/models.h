/* Chooses the few ways that the rest are most like. */
#pragma once

#include "viewer/analysis/playtest/way.h"

#define MOST_MODELS 8

/* Distances are as shares of `size`. */
typedef struct {
    size_t count;
    size_t indices[MOST_MODELS]; /* among the ways */
    double reaches[MOST_MODELS]; /* beyond which a way is no member */
    double size;                 /* of a usual way, in world units */
} Models;

/* The same ways always give the same models. It takes time and memory in the square of `count`. False when
 * memory ran out or `progress` cancelled. */
bool models_choose(Models *models, const Way *ways, size_t count, Progress progress);
/* Whether a way went too little distance to be compared. */
bool models_pass_over(const Models *models, const Way *way);
