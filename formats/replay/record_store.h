/* The records of a file that is not in order of time, kept as text until they can be handed on sorted. */
#pragma once

#include "formats/base/arena.h"
#include "formats/base/array.h"
#include "formats/base/problems.h"
#include "formats/replay/record.h"

/* Set the first two, and zero the rest. */
typedef struct {
    const char *file;
    size_t max_samples; /* 0 for the default limit */
    size_t sample_count;
    ARRAY(struct StoredRecord) records;
    Arena texts;
} RecordStore;

/* `record` came from a replay reader. False at the limit on samples or when memory ran out. */
bool record_store_add(RecordStore *store, const Record *record, Problems *problems);
/* Hands every record to the sink, in order of time and then of arrival. Does not call `begin`. */
bool record_store_play(RecordStore *store, RecordSink sink, Progress progress, Problems *problems);
void record_store_free(RecordStore *store);
