/* Readings that are tried in silence, on the start of a log. */
#pragma once

#include "formats/import/reading/flags.h"
#include "formats/import/reading/reading.h"

/* Pointed into, so it must not move. */
typedef struct {
    char *bytes;
    size_t size;
    bool is_whole; /* it holds all of the log */
    Source *source;
    ImportOptions base; /* the user's, less what a trial has no need of */
    bool is_decoded;    /* by the user's --encoding, which is not to be applied again */
    Problems unheard;
} LogSample;

/* False on failure, reported to the source's problems or to `problems`. Close it either way. */
bool log_sample_take(LogSample *sample, Source *source, const ImportOptions *options, Problems *problems);
void log_sample_close(LogSample *sample);

/* What came of a reading. */
typedef struct {
    bool was_read; /* to the end, though perhaps with a flaw */
    FlawKind flaw;
    size_t entity_count, used_count;
    Millis duration;
    LogMotion motion;
    size_t skipped_count;
    double span_s;                         /* of the positions alone */
    size_t event_count, stray_event_count; /* the strays fall outside that span */
} Outcome;

/* Large, and pointed into. */
typedef struct {
    ImportFlags flags;
    ImportOptions options;
    Problems problems;
    Reading reading;
    Flaw flaw;
    Outcome outcome;
} Trial;

/* On the sample, or on `whole` if that is not NULL. Close it afterwards. */
void trial_run(Trial *trial, LogSample *sample, Source *whole, const ImportFlags *flags, Progress progress);
void trial_close(Trial *trial);

typedef struct {
    char text[96];
} OutcomeText;

/* `4 entities over 1.4 s`, and perhaps `, with 2 events`. */
OutcomeText outcome_text(const Outcome *outcome);
