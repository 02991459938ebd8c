/* What to do about a flawed reading: its rivals are tried on a sample, and only those that pass are offered.
 */
#pragma once

#include "formats/import/reading/rivals.h"

#define MOST_ADVICE 2

typedef struct {
    Rival rival;
    Outcome outcome;
} Answer;

typedef struct {
    Answer answers[MOST_ADVICE]; /* the best first */
    size_t count;
    bool is_clear;    /* the first is backed by names, and no other comes near it */
    bool is_of_start; /* they were tried on the start of the log alone */
} Advice;

/* For a reading of `source` with `options` that has this flaw. False on a failure, which has been reported.
 */
bool advice_seek(Advice *advice, Source *source, const ImportOptions *options, const Flaw *flaw,
                 Progress progress, Problems *problems);
/* Appends `give FLAGS (4 entities over 1.4 s), or FLAGS (...)`. There must be an answer. */
void advice_spell(TextBuffer *text, const Advice *advice);
