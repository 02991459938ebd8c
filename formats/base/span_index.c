#include "formats/base/span_index.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

static void gather_children(SpanIndex *index, size_t node) {
    index->latest[node] = millis_max(index->latest[2 * node], index->latest[2 * node + 1]);
}

bool span_index_reserve(SpanIndex *index, size_t count) {
    if (count <= index->room) return true;
    SpanIndex grown = {.room = 16};
    while (grown.room < count) grown.room *= 2;
    grown.latest = calloc(2 * grown.room, sizeof *grown.latest);
    if (!grown.latest) return false;
    if (index->latest)
        memcpy(grown.latest + grown.room, index->latest + index->room, index->room * sizeof *grown.latest);
    for (size_t node = grown.room - 1; node > 0; node--) gather_children(&grown, node);
    free(index->latest);
    *index = grown;
    return true;
}

void span_index_set_end(SpanIndex *index, size_t span, Millis end) {
    assert(span < index->room);
    index->latest[index->room + span] = end;
    for (size_t node = (index->room + span) / 2; node > 0; node /= 2) gather_children(index, node);
}

size_t span_index_next(const SpanIndex *index, size_t first, Millis t) {
    if (first >= index->room) return SIZE_MAX;
    const Millis after = millis_max(t, 0);
    size_t node = index->room + first;
    while (index->latest[node] <= after) {
        while (node % 2 == 1) node /= 2;
        if (node == 0) return SIZE_MAX;
        node++;
    }
    while (node < index->room) node = 2 * node + (index->latest[2 * node] <= after);
    return node - index->room;
}

void span_index_free(SpanIndex *index) {
    free(index->latest);
    *index = (SpanIndex){0};
}
