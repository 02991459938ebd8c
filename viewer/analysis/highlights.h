/* The moments of a match, ranked by what they meant. docs/viewing.md says how. */
#pragma once

#include "viewer/analysis/moment.h"

#define HIGHLIGHT_MOST_CAST 8

typedef enum {
    MEANING_EVENT,
    MEANING_CLOSE_CALL,
    MEANING_DEATH,
    MEANING_FIRST_DEATH,
    MEANING_LAST_DEATH,
    MEANING_MULTI_KILL,
    MEANING_SCORE,
    MEANING_LEVELS,
    MEANING_GO_AHEAD,
    MEANING_COMEBACK,
    MEANING_DECIDES,
    MEANING_COUNT
} Meaning;

typedef struct {
    Moment moment; /* a multi-kill's is its last death, and starts at its first */
    Meaning meaning;
    uint32_t event; /* the game's own highlight that it is, or that came with the score; or NO_INDEX */
    uint32_t kills; /* of a multi-kill */
} Highlight;

typedef ARRAY(Highlight) Highlights;

/* Everything is borrowed. */
typedef struct {
    const Match *match;
    const CloseCalls *calls;
    const Story *story;
} Telling;

/* Who took part: first whoever did it. */
typedef struct {
    EntityId ids[HIGHLIGHT_MOST_CAST];
    size_t count;
} HighlightCast;

/* Lists them, the best first. False when memory ran out. */
bool highlights_rank(Highlights *highlights, const Telling *telling);

HighlightCast highlight_cast(const Highlight *highlight, const Telling *telling);
/* `Double kill` and `Vex → Kilo, Wren`. */
MomentWords highlight_words(const Highlight *highlight, const Telling *telling);
/* As a record would give it. */
const char *highlight_icon(const Highlight *highlight, const Telling *telling);
