/* Follows a replay that is still being recorded, reading only what is new. */
#pragma once

#include "formats/convert/load.h"

typedef struct LiveFile LiveFile;

typedef enum {
    LIVE_UNCHANGED, /* also while the file is missing, empty or has only part of its header */
    LIVE_GREW,      /* records were added, or the document was closed */
    LIVE_RESTARTED, /* the replay was built anew: the first header arrived, or another match took the name */
    LIVE_FAILED /* reported; the replay keeps what it had, and a later file of that name is still noticed */
} LiveChange;

/* Reads nothing yet. NULL when memory ran out. */
LiveFile *live_open(const char *path, const LoadOptions *options);
/* Brings `replay` up to date. Pass the same one each time, empty at first; it may have moved in memory. */
LiveChange live_poll(LiveFile *live, Replay *replay, Problems *problems);
/* Whether the last poll met records out of order, and so rebuilt the replay, perhaps renumbered. */
bool live_was_rebuilt(const LiveFile *live);
void live_close(LiveFile *live);
