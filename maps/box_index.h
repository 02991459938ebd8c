/* Finds, among numbered boxes, those that touch another, at a cost that follows how many do. */
#pragma once

#include "formats/base/arena.h"
#include "formats/base/geometry.h"
#include "formats/base/lookup.h"

/* A tree, with each node ahead of those below it. */
typedef struct {
    PlaneBox box;
    uint32_t number; /* of a leaf; else NO_INDEX */
    uint32_t after;  /* the first node that is not below it */
} BoxNode;

/* A zeroed one is empty. */
typedef struct {
    const BoxNode *nodes;
    uint32_t count;
} BoxIndex;

/* Of `count` boxes that lie `stride` bytes apart. It lives in `arena`. False when memory ran out. */
bool box_index_build(BoxIndex *index, const PlaneBox *first, size_t stride, size_t count, Arena *arena);

/* The number of the next box that touches `box`, in no order, or NO_INDEX. `*node` starts at 0. */
static inline uint32_t box_index_next(const BoxIndex *index, PlaneBox box, uint32_t *node) {
    while (*node < index->count) {
        const BoxNode *own = &index->nodes[*node];
        const bool touches = box_overlaps(own->box, box);
        *node = touches ? *node + 1 : own->after;
        if (touches && own->number != NO_INDEX) return own->number;
    }
    return NO_INDEX;
}

/* How far along a Z-order curve through `all` a point is. Sorting by that keeps neighbours together. */
uint32_t place_on_curve(PlanePoint point, PlaneBox all);
