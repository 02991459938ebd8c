/* Opens a replay or an importable log, whichever the file turns out to be. Safe on several threads at once.
 */
#ifndef FORMATS_LOAD_H
#define FORMATS_LOAD_H

#include "formats/replay.h"
#include "formats/table/table.h"

typedef enum { CONTENT_REPLAY, CONTENT_MAP, CONTENT_NOTES, CONTENT_OTHER } Content;

typedef struct {
    ImportOptions import;
    size_t max_samples; /* 0 for the default limit */
    Axes fallback_axes; /* for two-number positions when the header states no axes */
    Progress progress;
} LoadOptions;

/* Which of Trailback's own documents this is, by its `format`. Leaves the source at the top. */
Content load_identify(Source *source);
/* Reads from the top. `*complete` says whether the document was closed and no record was damaged. */
bool load_records(Source *source, const LoadOptions *options, RecordSink sink, bool *complete,
                  Problems *problems);
/* On failure the replay is left empty. A cancelled load fails with an error that says so. */
bool load_replay(Replay *replay, Source *source, const LoadOptions *options, Problems *problems);

#endif
