/* A replay's wall-clock start, as ISO 8601 text. */
#pragma once

#include "formats/base/millis.h"

typedef struct {
    char text[64];
} Started;

/* `started` made later by `delay`, in the same time zone. False unless it starts like `2026-03-01T14:05`. */
bool started_shift(const char *started, Millis delay, Started *shifted);
