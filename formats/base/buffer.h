/* Text that grows: JSON, CSV, a shell command. Needs libc alone. */
#pragma once

#include <stdbool.h>

#include "formats/base/allocator.h"

/* A zeroed one is empty. */
typedef struct {
    char *text; /* terminated; NULL until something is written */
    size_t length, capacity;
    bool failed; /* memory ran out, and all writing since has been skipped: check once, at the end */
    Allocator allocator;
} TextBuffer;

void buffer_add(TextBuffer *buffer, const char *text);
void buffer_add_bytes(TextBuffer *buffer, const char *bytes, size_t length);
/* For hot loops: reserve room (NULL on failure), write into it, and commit up to where the writing ended. */
char *buffer_reserve(TextBuffer *buffer, size_t bytes);
void buffer_commit(TextBuffer *buffer, char *end);
/* Empties the text and keeps the memory. A failure stays. */
void buffer_clear(TextBuffer *buffer);
/* Ends a buffer that uses malloc, and returns its text for the caller to free. NULL when memory ran out. */
char *buffer_take(TextBuffer *buffer);
void buffer_free(TextBuffer *buffer);
