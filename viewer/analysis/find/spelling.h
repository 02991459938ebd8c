/* Names as people type them: in any case, in any alphabet, and not always right. */
#pragma once

#include <stdbool.h>
#include <stddef.h>

/* NULL equals nothing. */
bool spelling_equal(const char *a, const char *b);
bool spelling_starts_with(const char *text, const char *start);
bool spelling_contains(const char *text, const char *part);

/* Finds the name nearest to what was typed. Start from `(Nearest){.typed = ...}`. Texts are borrowed. */
typedef struct {
    const char *typed;
    const char *name; /* NULL until one has been offered */
    size_t slips;     /* letters to add, drop, change or swap */
} Nearest;

/* True if it is the nearest so far. */
bool nearest_offer(Nearest *nearest, const char *name);
/* Whether what was typed looks like a slip for that name. */
bool nearest_is_close(const Nearest *nearest);
