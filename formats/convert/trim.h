/* Passes on the records of one stretch of a match, with what it takes to make them a replay of their own. */
#pragma once

#include "formats/convert/clip_standings.h"
#include "formats/replay/record_parse.h"
#include "formats/replay/replay.h"

/* Set the first five, and zero the rest. */
typedef struct {
    const Replay *replay; /* built from the very records that will come */
    Millis from, to;      /* within its duration; `from` becomes zero */
    RecordSink sink;
    Problems *problems;
    bool *is_described; /* for each entity, whether the clip has said all that carries over to its lives */
    double full_health[KIND_COUNT];
    Standings standings;
    size_t standings_sent, events_seen;
    Millis latest;
    RecordRoom room;
} Trim;

/* Borrows `trim`. */
RecordSink trim_sink(Trim *trim);
/* Call after the last record. */
bool trim_finish(Trim *trim);
void trim_free(Trim *trim);
