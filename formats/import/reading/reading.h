/* One way of reading a log, from its text to its lives:
 * text -> row source (rows of cells) -> plan (the columns' parts) -> log (sightings, lives). */
#pragma once

#include "formats/import/log/log.h"

/* Pointed into, so it must not move. A step that fails has either reported an error or left a flaw. */
typedef struct {
    RowSource rows;
    RowSource events; /* zeroed until they are read; it owns its source */
    Log log;
} Reading;

/* As far as the check. Everything is borrowed. Close it whatever the result. */
bool reading_open(Reading *reading, Source *source, const ImportOptions *options, size_t max_samples,
                  Progress progress, Problems *problems);
/* The same again, with options that differ only in their columns and conditions. */
bool reading_redo(Reading *reading, const ImportOptions *options);
/* The rest, up to the records, whatever the check found. */
bool reading_finish(Reading *reading);
void reading_close(Reading *reading);

static inline const Flaw *reading_flaw(const Reading *reading) {
    return reading->events.flaw.kind != FLAW_NONE ? &reading->events.flaw : &reading->rows.flaw;
}

/* Those that have the flaw. */
static inline RowSource *reading_flawed_rows(Reading *reading) {
    return reading_flaw(reading)->is_of_events ? &reading->events : &reading->rows;
}
