/* Splits a line into runs of one font, script and direction, because SDL_ttf detects none of these. */
#pragma once

#include <stddef.h>

#include "viewer/raster/desktop/faces.h"

#define MOST_TEXT_RUNS 64

typedef struct {
    size_t start, length; /* in bytes */
    int32_t font;
    const char *script; /* ISO 15924 */
    bool right_to_left;
} TextRun;

/* `text` is valid UTF-8. Returns how many runs, in the order they appear from left to right. */
size_t text_runs_split(Faces *faces, FontWeight weight, const char *text, TextRun runs[MOST_TEXT_RUNS]);
