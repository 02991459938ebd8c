/* Writes records as a replay. One that was read from a replay keeps its own spelling, unknown keys and all.
 */
#pragma once

#include "formats/convert/convert_output.h"
#include "formats/replay/record.h"

/* Set the first two, and zero the rest. */
typedef struct {
    ConvertOutput *output;
    Axes flat_axes; /* the plane of two-number positions */
    bool has_records;
} ReplayWriter;

/* Borrows `writer`. */
RecordSink replay_writer_sink(ReplayWriter *writer);
/* Closes the document. */
void replay_writer_finish(ReplayWriter *writer);
