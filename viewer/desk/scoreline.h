/* How the teams stand at one time, cut down to what a bar or a lane has room for. */
#pragma once

#include "viewer/player/viewing.h"

#define SCORELINE_MOST_TEAMS 4

typedef struct {
    uint32_t teams[SCORELINE_MOST_TEAMS]; /* the best of those with a score, in the replay's order */
    size_t count;
    uint32_t leader; /* NO_INDEX in a tie */
} Scoreline;

Scoreline scoreline_at(const Viewing *viewing, Millis t);
/* `2 – 1`. */
Caption scoreline_text(const Viewing *viewing, const Scoreline *scoreline, Millis t);
/* `Amber 2, Azure 1`, for as many teams as fit. */
Caption scoreline_explain(const Viewing *viewing, Millis t);
