/* Where everyone went, as short legs with a box around each, so that a part of the map can be drawn without
 * going through the whole match. */
#pragma once

#include "viewer/playback/match.h"

/* Old trails are laid down in slabs of time, in order. Playing on adds a slab now and then, and the result is
 * the same as drawing them all afresh. */
#define HISTORY_MOST_SLABS 64

/* A life's way between two times within one slab. */
typedef struct {
    uint32_t entity, life; /* indices */
    int32_t from, to;
    Color color; /* the life's own, which is slow to work out */
    float least_a, least_b, most_a, most_b;
} HistoryLeg;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(HistoryLeg) legs;                /* in the order in which they are drawn */
    size_t firsts[HISTORY_MOST_SLABS + 2]; /* of each slab's legs, and then their end */
    int32_t slab_count;
} HistoryIndex;

Millis history_slab_ms(const Match *match);
/* Adds the slabs that it lacks of the first `count`. False, leaving it empty, when memory ran out. */
bool history_index_extend(HistoryIndex *index, const Match *match, int32_t count);
void history_index_free(HistoryIndex *index);
