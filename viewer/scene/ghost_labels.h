/* What ghosts are called on the map. Their own names repeat, so they go by their matches' files. */
#pragma once

#include "viewer/analysis/ghosts.h"

/* A zeroed one is empty. */
typedef struct {
    ARRAY(const char *) list; /* numbered as the ghosts are */
    Names texts;
} GhostLabels;

/* `merged` and `sources` are the ghosts' own. False when memory ran out. */
bool ghost_labels_build(GhostLabels *labels, const Ghosts *ghosts, const Replay *merged, const Match *sources,
                        size_t source_count);
void ghost_labels_free(GhostLabels *labels);
