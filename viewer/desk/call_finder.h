/* Finds a long match's close calls in the background, and hands them to its viewing as they come. */
#pragma once

#include "viewer/player/viewing.h"

/* A zeroed one is idle. The search reads the match's tracks, lives, cameras, shapes and walls, none of which
 * changes unless the match is live. */
typedef struct {
    CallSearch *search;
    Job *job;
    double started_s;
} CallFinder;

/* Keeps the search going while the viewing's calls are partial. True if those have changed. */
bool call_finder_poll(CallFinder *finder, Viewing *viewing, Problems *problems);

/* For work that cannot go on without them all: halt it, finish it on any thread, and poll. */
void call_finder_halt(CallFinder *finder);
bool call_finder_finish(CallFinder *finder, const Viewing *viewing, Progress progress);

void call_finder_free(CallFinder *finder);
