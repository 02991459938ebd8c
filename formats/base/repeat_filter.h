/* A file that is read again yields the same warnings in the same order. This passes on only the new ones. */
#pragma once

#include "formats/base/problems.h"

/* A zeroed one has passed nothing on. It must not move while `inlet` is in use. */
typedef struct {
    Problems inlet, *outlet;
    size_t heard, passed_on;
} RepeatFilter;

/* Starts a reading from the top, and returns where it should report. Errors always reach `outlet`. */
Problems *repeat_filter_rewind(RepeatFilter *filter, Problems *outlet);
