/* How far each place in the picture of a difference can be told from noise. */
#pragma once

#include "viewer/analysis/comparison.h"
#include "viewer/scene/heat_field.h"

/* It takes two batches in each group to tell. */
bool heat_clarity_can_tell(const Comparison *comparison);
/* An opacity from 0 to 255 for each sample of the frame: whole where its 95% interval leaves out zero, and
 * faint well short of that. `means` are the two groups' samples, per match. For the caller to free; NULL when
 * memory ran out. */
uint8_t *heat_clarity(const HeatFrame *frame, const Comparison *comparison, const float *const means[2]);
