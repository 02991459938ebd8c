/* How the teams stand at one time, cut down to what a bar or a lane has room for. */
#pragma once

#include "viewer/analysis/standings.h"
#include "viewer/player/viewing.h"

#define SCORELINE_MOST_TEAMS 4

typedef struct {
    uint32_t team;
    double value;
} ScorelineSide;

typedef struct {
    ScorelineSide sides[SCORELINE_MOST_TEAMS]; /* the best, in the replay's order */
    size_t count;
    uint32_t leader; /* NO_INDEX in a tie */
    Caption all;     /* `Amber: 2, Azure: 1`, with those that were left out too */
} Scoreline;

/* By whatever the standings tally: the score, else kills, else who is alive. */
Scoreline scoreline_at(const Viewing *viewing, const Standings *standings, Millis t);
/* `2 – 1`. */
Caption scoreline_text(const Scoreline *scoreline);
