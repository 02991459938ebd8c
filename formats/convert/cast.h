/* Who takes part in a stretch of a match, so that the stretch can be cut from a match with too many entities
 * to hold. */
#pragma once

#include "formats/convert/load.h"

/* Fills `cast` with the ids that the stretch needs, if the whole match is past the limit on entities; else
 * leaves it empty. Faults in the file are left for loading it to report. False when memory ran out. */
bool cast_find(Lookup *cast, Source *source, const LoadOptions *options, Millis from, Millis to);

/* Passes on only what concerns the cast. Set the first three, and free `rows` afterwards. */
typedef struct {
    const Lookup *cast;
    RecordSink sink;
    Problems *problems;
    ARRAY(SampleRow) rows;
} CastFilter;

/* Borrows `filter`. */
RecordSink cast_filter_sink(CastFilter *filter);
