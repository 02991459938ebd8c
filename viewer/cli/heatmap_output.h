/* What `heatmap` writes. Both leave an existing file as it was if they fail. */
#pragma once

#include "viewer/analysis/batch/batch.h"
#include "viewer/analysis/comparison.h"
#include "viewer/cli/arguments.h"

typedef struct {
    const Heat *heat;             /* one of these two, */
    const Comparison *comparison; /* finished */
    const Match *first;           /* for its map */
    BatchTally tally;
} Heatmap;

/* `-` is standard output. */
bool heatmap_write_csv(const Heatmap *heatmap, const char *path, Problems *problems);
bool heatmap_write_png(const Heatmap *heatmap, const Arguments *arguments, Problems *problems);
