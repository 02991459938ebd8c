/* What the library shows of a file: its facts, and a sketch of its walls and trails. */
#pragma once

#include "viewer/playback/match.h"

/* In a square from 0 to 1, y down. A line runs to each point from the last, unless it has a colour, which
 * starts one. */
typedef struct {
    float x, y;
    Color starts;
} SketchPoint;

typedef enum { PREVIEW_WAITING, PREVIEW_READY, PREVIEW_BROKEN, PREVIEW_UNRELATED } PreviewState;

/* A zeroed one is waiting. */
typedef struct {
    PreviewState state;
    char title[160];
    char outcome[200]; /* the result, or why it cannot be read */
    TimeText started;  /* empty unless the file says */
    Millis duration;
    double shape; /* the map's width over its height */
    ARRAY(SketchPoint) sketch;
} Preview;

/* Reads the whole file, so it belongs on another thread. */
Preview preview_make(const char *path, const MatchOptions *options);
void preview_free(Preview *preview);
