/* Imports other programs' position logs: delimited text, JSON Lines and nested JSON. */
#pragma once

#include "formats/import/rows/import_options.h"
#include "formats/json/source.h"
#include "formats/replay/record.h"

/* Reads `source` from the top into `sink`, and notes in `problems` how it read it. `*is_whole` is false if
 * any of it had to be skipped. */
bool import_log(Source *source, const ImportOptions *options, size_t max_samples, RecordSink sink,
                Progress progress, Problems *problems, bool *is_whole);
