/* The last seconds of a recording: their records, and the world as it stood before them. */
#pragma once

#include "formats/base/buffer.h"
#include "recorder/backlog.h"
#include "recorder/past.h"

/* A zeroed one keeps nothing. */
typedef struct {
    Millis keep_ms;
    Millis from; /* on the recording's clock; unless it is 0, records up to and at it are in the past */
    Backlog backlog;
    Past past;
    bool is_broken; /* memory ran out, so that it lacks something */
} Tail;

/* tail.c. Both are false when memory ran out. */
bool tail_add(Tail *tail, const Record *record, int32_t decimals);
/* Lets go of what is too old at `now`. */
bool tail_advance(Tail *tail, Millis now, double interval_ms);
void tail_free(Tail *tail);

/* tail_spell.c. Where a tail's records are spelled to, on a clock that starts at `from`. */
typedef struct {
    TextBuffer text;
    int32_t decimals;
    /* Optional. Takes the text whenever there is a good deal of it, so that it need not all be held. */
    void (*drain)(void *context, const char *bytes, size_t size);
    void *context;
} TailOutput;

/* Spells the world at the tail's start, its records and then `closing`, each with a separator after it. */
void tail_spell(Tail *tail, const Backlog *closing, TailOutput *output);
