/* Who is playing whom, and how they stand: what the score bar, the team cards and the end card share. */
#pragma once

#include "viewer/analysis/story.h"
#include "viewer/playback/match.h"

#define MOST_SIDES 8

/* The first teams that have a score or a player, as indices in the replay's. */
typedef struct {
    uint32_t teams[MOST_SIDES];
    size_t count;
} Sides;

typedef struct {
    char text[96];
} ScoreText;

/* What the sides can be compared by. */
typedef enum { TALLY_NONE, TALLY_SCORE, TALLY_KILLS, TALLY_ALIVE } Tally;

typedef struct {
    uint32_t occupant;
    size_t side; /* the count of sides, for a player on none of them */
} Contender;

/* A zeroed one is empty. */
typedef struct {
    Sides sides;
    ARRAY(Contender) players; /* by side, then in order of arrival */
    Tally tally;              /* the most telling that the match has */

    bool has_fates; /* a player has health, kills or dies */
} Standings;

Sides sides_of(const Replay *replay, const Story *story);
/* `sides->count` if the team is not among them. */
size_t sides_find(const Sides *sides, uint32_t team);
/* The team's score less the best of the others'. */
double sides_lead(const Sides *sides, const Story *story, uint32_t team, Millis t);
/* `3 – 2`, with that team's first and the others' from the highest down. */
ScoreText sides_score_text(const Sides *sides, const Story *story, uint32_t team, Millis t);

/* Replaces what `standings` held. False when memory ran out. */
bool standings_build(Standings *standings, const Replay *replay, const Story *story);
void standings_free(Standings *standings);
double standings_tally(const Standings *standings, const Replay *replay, const Story *story, Tally tally,
                       size_t side, Millis t);
/* The occupant's present or last life, unless it has not arrived yet or its id has passed to another. */
const Life *occupant_life_at(const Replay *replay, uint32_t occupant, Millis t);

/* Names as a sentence wants them: `Red` for `red`, and `Team 2` and `Player 7` for bare numbers. */
EntityLabel team_title(const Match *match, uint32_t team);
EntityLabel shown_name(const Match *match, EntityId id, Millis t);
EntityLabel round_title(const Match *match, const Round *round);
