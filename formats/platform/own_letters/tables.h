#pragma once

#include <stddef.h>
#include <stdint.h>

typedef struct {
    uint32_t letter, accent, result;
} LetterRow;

/* Sorted by letter, then by accent. */
typedef struct {
    const LetterRow *rows;
    size_t count;
} LetterTable;

extern const LetterTable FOLDED_LETTERS, COMPOSED_LETTERS;
