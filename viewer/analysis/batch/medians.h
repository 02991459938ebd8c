/* Exact medians of many sets of times, in memory that does not grow with how many times there are. */
#pragma once

#include <stdio.h>

#include "formats/base/millis.h"

/* A zeroed one is empty. */
typedef struct {
    FILE *scratch;
} Medians;

/* Both are false on failure, with the reason in errno. `t` is within the limit on a replay's duration. */
bool medians_add(Medians *medians, uint32_t set, Millis t);
/* Fills `seconds` for sets 0 to `count` - 1, which are all there are. NAN for an empty one. */
bool medians_find(Medians *medians, double *seconds, size_t count);
void medians_free(Medians *medians);
