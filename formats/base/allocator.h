/* Where memory comes from, for code that runs inside a game. A zeroed one is the C library's. */
#pragma once

#include <stdlib.h>

typedef struct {
    void *(*reallocate)(void *context, void *block, size_t size); /* a size of 0 frees */
    void *context;
} Allocator;

/* As realloc, for a size above 0. */
static inline void *allocator_resize(Allocator allocator, void *block, size_t size) {
    return allocator.reallocate ? allocator.reallocate(allocator.context, block, size) : realloc(block, size);
}

static inline void allocator_release(Allocator allocator, void *block) {
    if (!allocator.reallocate) {
        free(block);
    } else if (block) {
        allocator.reallocate(allocator.context, block, 0);
    }
}
