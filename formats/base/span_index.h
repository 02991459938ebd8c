/* Finds, among numbered spans of time, those that last beyond a moment, at a cost that follows how many do
 * and not how many there are. It grows a span at a time. A zeroed one is empty. */
#pragma once

#include "formats/base/millis.h"

typedef struct {
    Millis *latest; /* a binary tree of the latest end below each node: 1 is the root, and `room` the first
                       leaf */
    size_t room;
} SpanIndex;

/* Makes room for the spans numbered below `count`, which end at 0 until they are set. False when memory ran
 * out. */
bool span_index_reserve(SpanIndex *index, size_t count);
void span_index_set_end(SpanIndex *index, size_t span, Millis end);
/* The first span, from `first` on, that ends after both `t` and 0. SIZE_MAX if none does. */
size_t span_index_next(const SpanIndex *index, size_t first, Millis t);
void span_index_free(SpanIndex *index);
