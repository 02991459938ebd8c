/* Why a reading of a log cannot be right, or is in doubt, where other flags might give a better one. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

typedef enum {
    FLAW_NONE,
    /* The reading cannot go on. */
    FLAW_NO_TABLE,
    FLAW_DECIMAL_MARK,
    FLAW_SPLIT_NUMBERS, /* rows are wider than the header, perhaps for decimal commas */
    FLAW_SPLIT_TEXT,    /* the same, perhaps for a separator in a text */
    FLAW_NO_POSITION,
    FLAW_NO_TIME,
    FLAW_NO_RATE,
    FLAW_NO_ROWS,
    FLAW_TOO_LONG,
    FLAW_ALL_DEAD,
    FLAW_OTHER_CLOCK,
    /* The check finds these. */
    FLAW_PLAYS,
    FLAW_TWO_PLACES,
    FLAW_TIME_UNIT,
    FLAW_HEIGHT_AXIS,
    /* And these, which a log that is read rightly may have too: they count only against a better reading. */
    FLAW_FEW_ROWS,
    FLAW_STILL,
    FLAW_ROUGH,
    FLAW_LEAPS
} FlawKind;

typedef struct {
    FlawKind kind;
    int64_t line;
    char cause[400];  /* which names no flag */
    const char *hint; /* how to settle it by hand, or NULL */
    /* Two rows that show it, by their place among all from 1; 0 if there are none. */
    uint32_t rows[2];
    bool is_of_plays;  /* they are more likely of two plays than of two entities */
    uint32_t column;   /* that tells the plays apart, for FLAW_PLAYS */
    bool is_of_events; /* it is in the table of events, not in the log */
} Flaw;

static inline bool flaw_is_suspicion(FlawKind kind) {
    return kind >= FLAW_FEW_ROWS;
}
