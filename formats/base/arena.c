#include "formats/base/arena.h"

#include <stdalign.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>

#define FIRST_BLOCK_BYTES 128
#define LARGEST_BLOCK_BYTES ((size_t)1024 * 1024)

typedef struct ArenaBlock {
    struct ArenaBlock *older;
    size_t size, used;
    alignas(8) char bytes[];
} ArenaBlock;

static ArenaBlock *add_block(Arena *arena, size_t wanted) {
    size_t size = arena->newest ? arena->newest->size * 2 : FIRST_BLOCK_BYTES;
    if (size > LARGEST_BLOCK_BYTES) size = LARGEST_BLOCK_BYTES;
    if (size < wanted) size = wanted;
    ArenaBlock *block = malloc(sizeof *block + size);
    if (!block) return NULL;
    block->older = arena->newest;
    block->size = size;
    block->used = 0;
    arena->newest = block;
    return block;
}

void *arena_allocate(Arena *arena, size_t size) {
    if (size > PTRDIFF_MAX / 2) return NULL;
    const size_t aligned = (size + 7) & ~(size_t)7;
    ArenaBlock *block = arena->newest;
    if (!block || block->size - block->used < aligned) block = add_block(arena, aligned);
    if (!block) return NULL;
    block->used += aligned;
    return block->bytes + block->used - aligned;
}

void *arena_copy(Arena *arena, const void *bytes, size_t size) {
    void *copy = arena_allocate(arena, size);
    if (copy && size > 0) memcpy(copy, bytes, size);
    return copy;
}

char *arena_copy_span(Arena *arena, const char *text, size_t length) {
    char *copy = arena_allocate(arena, length + 1);
    if (!copy) return NULL;
    if (length > 0) memcpy(copy, text, length);
    copy[length] = '\0';
    return copy;
}

char *arena_copy_text(Arena *arena, const char *text) {
    return arena_copy_span(arena, text, strlen(text));
}

bool arena_keep_text(Arena *arena, const char **text) {
    return !*text || (*text = arena_copy_text(arena, *text)) != NULL;
}

void arena_clear(Arena *arena) {
    if (!arena->newest) return;
    arena_free(&(Arena){arena->newest->older});
    arena->newest->older = NULL;
    arena->newest->used = 0;
}

void arena_free(Arena *arena) {
    while (arena->newest) {
        ArenaBlock *older = arena->newest->older;
        free(arena->newest);
        arena->newest = older;
    }
}
