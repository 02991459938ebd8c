/* Many small allocations that never move and are freed together. A zeroed arena is empty. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

typedef struct {
    struct ArenaBlock *newest;
} Arena;

/* All return NULL when memory ran out. */
void *arena_allocate(Arena *arena, size_t size);
void *arena_copy(Arena *arena, const void *bytes, size_t size);
/* Adds the terminator. */
char *arena_copy_span(Arena *arena, const char *text, size_t length);
char *arena_copy_text(Arena *arena, const char *text);
/* Swaps `*text` for a copy, unless it is NULL. False when memory ran out. */
bool arena_keep_text(Arena *arena, const char **text);
/* Forgets all that it holds, and keeps its latest block to use again. */
void arena_clear(Arena *arena);
void arena_free(Arena *arena);
