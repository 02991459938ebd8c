/* The players of a match, ranked within their sides, under the columns that the match has. */
#pragma once

#include "viewer/analysis/recap.h"
#include "viewer/analysis/standings.h"

#define SCOREBOARD_MOST_COLUMNS 9

typedef enum {
    COLUMN_KILLS,
    COLUMN_DEATHS,
    COLUMN_STAT,
    COLUMN_EVENT,
    COLUMN_SURVIVED,
    COLUMN_SEEN,
    COLUMN_CLOSEST,
    COLUMN_DISTANCE
} ScoreColumnKind;

typedef struct {
    ScoreColumnKind kind;
    const char *heading; /* borrowed from the replay, or from its words */
    uint32_t name;       /* index in the replay's stat names or event kinds */
} ScoreColumn;

typedef struct {
    Contender player;
    size_t side_rank;                       /* 0 for the side that did best */
    double values[SCOREBOARD_MOST_COLUMNS]; /* NAN for none; of the closest call, its index in the recap's */
    double merits[SCOREBOARD_MOST_COLUMNS]; /* the same, turned so that more is better */
} ScoreRow;

/* A zeroed one is empty. */
typedef struct {
    ScoreColumn columns[SCOREBOARD_MOST_COLUMNS]; /* the most telling first; distance is always last */
    size_t column_count;
    ARRAY(ScoreRow) rows; /* the winners first, and each side's best first */
    size_t best_row;      /* the one player who did best in the first column, or the count of rows */
    double distance;      /* everyone's */
} Scoreboard;

/* Replaces what `board` held. False when memory ran out. */
bool scoreboard_build(Scoreboard *board, const Match *match, const Story *story, const Standings *standings,
                      const Recap *recap);
void scoreboard_free(Scoreboard *board);
