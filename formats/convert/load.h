/* Opens a replay or an importable log, whichever the file turns out to be. Safe on several threads. */
#pragma once

#include "formats/import/reading/import.h"
#include "formats/replay/replay.h"

typedef enum { CONTENT_REPLAY, CONTENT_MAP, CONTENT_NOTES, CONTENT_OTHER } Content;

typedef struct {
    ImportOptions import;
    size_t max_samples; /* 0 for the default limit */
    Axes fallback_axes; /* for two-number positions when the header states no axes */
    Progress progress;
    const Lookup *cast; /* if not NULL, the only ids that a replay takes in */
} LoadOptions;

typedef struct {
    bool is_replay;      /* rather than an imported log */
    bool complete;       /* the document was closed and no record was damaged */
    size_t damage_count; /* stretches of a replay that were skipped, a torn last line aside */
} LoadOutcome;

/* Which of Trailback's own documents this is, by its `format`. Leaves the source at the top. */
Content load_identify(Source *source);
/* Reads from the top. */
bool load_records(Source *source, const LoadOptions *options, RecordSink sink, LoadOutcome *outcome,
                  Problems *problems);
/* On failure the replay is left empty. A cancelled load fails with an error that says so. */
bool load_replay(Replay *replay, Source *source, const LoadOptions *options, Problems *problems);
