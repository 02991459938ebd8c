/* Heat's cells resampled into a smooth picture of values. */
#pragma once

#include "viewer/analysis/heat.h"

/* The block of cells that a field covers, and how they become samples. */
typedef struct {
    int64_t first_column, first_row;
    int32_t cells_per_bin; /* above 1 only when the cells are too many to show */
    int32_t columns, rows; /* of bins */
    int32_t samples_per_bin;
    bool blurs; /* else the middle of each bin keeps its exact value */
    PlaneBox box;
} HeatFrame;

/* Around the cells of `count` heats that share a grid. */
HeatFrame heat_frame_of(const Heat *const *heats, size_t count);
/* Each sample is a cell's value times `factor`, in rows by rising b. For the caller to free; NULL when memory
 * ran out. */
float *heat_field_sample(const HeatFrame *frame, const Heat *heat, double factor);

static inline int32_t heat_frame_width(const HeatFrame *frame) {
    return frame->columns * frame->samples_per_bin;
}

static inline int32_t heat_frame_height(const HeatFrame *frame) {
    return frame->rows * frame->samples_per_bin;
}
