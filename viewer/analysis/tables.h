/* What happened in a match as tidy CSV, for other tools. docs/formats.md lists the columns. */
#pragma once

#include "formats/convert/convert_output.h"
#include "viewer/analysis/filter.h"

/* The points are written by formats/convert. */
typedef enum { TABLE_POINTS, TABLE_EVENTS, TABLE_STATES, TABLE_DEATHS } TableKind;
extern const char *const TABLE_KEYWORDS[];

/* The rows within `range`, timed from its start as a clip is. Starts the output and commits it. */
bool table_write(TableKind kind, const Replay *replay, TimeRange range, ConvertOutput *output);
