/* Writes a user's names and colours into the records on their way out. */
#pragma once

#include "formats/replay/mends.h"

/* Fill in the first five. */
typedef struct {
    const Replay *replay; /* the same records in memory, mended */
    const Mending *mending;
    RecordSink sink;
    Problems *problems;
    bool renames_teams; /* for an output with no place for a label */
    Lookup has_spawned; /* of each id that was mended: 1 or 0 */
} MendFilter;

/* Borrows `filter`. */
RecordSink mend_filter_sink(MendFilter *filter);
void mend_filter_free(MendFilter *filter);
