/* Writes a replay or an imported log out again: repaired, sorted, perhaps trimmed, perhaps as a table. */
#pragma once

#include "formats/convert/convert_output.h"
#include "formats/convert/icon_reference.h"
#include "formats/convert/load.h"
#include "formats/replay/mends.h"

typedef struct {
    const char *output; /* a path, or `-` for standard output */
    bool as_csv, gzip;
    bool trims;
    Millis from, to; /* for a trim; they are clamped to the match */
    Axes axes;       /* if stated, it replaces the header's */
    /* At most one of these replaces the header's map. */
    const char *map;            /* a name, or a path from the working folder */
    const PlaneBox *map_bounds; /* where the map lies, if it is a bare image */
    const char *map_object;     /* JSON that needs no other file */
    const Mending *mending;     /* what was laid over the replay, to be written too; may be NULL */
    LoadOptions load;
} ConvertOptions;

/* Sets `as_csv` and `gzip` by the name of `output`. False if the name does not tell. */
bool convert_choose_format(ConvertOptions *options);
/* False, reported, for a trim that lies outside the match. */
bool convert_check_range(const Replay *replay, const ConvertOptions *options, const char *input,
                         Problems *problems);
/* `replay` was loaded from `source`, which is read again without repeating its warnings. On failure the
 * output is left as it was. A clip takes its notes along, and one that replaces its match leaves a copy. */
bool convert_source(Source *source, const Replay *replay, const ConvertOptions *options, Problems *problems);

/* For a replay that is to travel without the files around it. */
typedef struct {
    ReplayHeader header; /* written as it is */
    IconRenamer *rename_icon;
    void *icon_context;
    LoadOptions load;
} Repacking;

/* Reads `source` again as convert_source does, and leaves `output` for the caller to end. */
bool convert_repack(Source *source, const Replay *replay, const Repacking *repacking, ConvertOutput *output);
