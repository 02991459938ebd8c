/* One cell of a log, and the ways people and engines spell text, numbers, vectors and truth in it. */
#pragma once

#include <string.h>

#include "formats/base/limits.h"
#include "formats/base/text.h"

#define MARK_IN_DOUBT '?'

typedef enum { QUOTING_NONE, QUOTING_CSV, QUOTING_JSON } Quoting;

/* Borrowed bytes, without their quotes but with their escapes. A zeroed cell is empty. */
typedef struct {
    const char *text;
    uint32_t length;
    Quoting quoting;
} Cell;

typedef enum {
    CELL_READ,
    CELL_MISSING,  /* empty, NaN, null and the like */
    CELL_BAD,      /* something else than was asked for */
    CELL_UNDECIDED /* its commas can be read in two ways */
} CellResult;

typedef struct {
    char text[LIMIT_NAME_BYTES + 1];
    bool too_long, is_windows_1252;
} CellText;

typedef struct {
    char text[48];
} CellExcerpt;

typedef struct {
    double values[4];
    uint8_t count;
    bool is_unreal; /* X=1 Y=2 Z=3 */
} CellVector;

static inline bool ascii_is_among(char letter, const char *letters) {
    return letter != '\0' && strchr(letters, letter);
}

static inline bool byte_is_in_word(char letter) {
    return ascii_is_letter(letter) || ascii_is_digit(letter) || (uint8_t)letter >= 0x80;
}

/* The place of a word in a list such as "red blue", from 0 and ignoring case; -1 if it is not there. */
int32_t word_place(const char *word, size_t length, const char *list);

static inline bool word_is_in(const char *word, const char *list) {
    return word_place(word, strlen(word), list) >= 0;
}

static inline Cell cell_of(const char *text) {
    return (Cell){text, (uint32_t)strlen(text), QUOTING_NONE};
}

Cell cell_trimmed(Cell cell);
bool cell_is_in(Cell cell, const char *list);
bool cell_is_missing(Cell cell);

/* As UTF-8 with its escapes undone. Bytes that are not UTF-8 are taken for Windows-1252. */
void cell_text_verbatim(Cell cell, CellText *out);
/* The same, trimmed and with accents composed, so that one name has one spelling. */
void cell_text(Cell cell, CellText *out);
/* Its start, for a message. */
CellExcerpt cell_excerpt(Cell cell);

/* `mark` is the decimal mark, which matters only to cells such as 1,234 and 1.234. With 0 the first of those
 * is undecided, and with MARK_IN_DOUBT both are. */
CellResult cell_number(Cell cell, char mark, double *value);
/* The decimal mark that a number proves, or 0. */
char cell_decimal_mark(Cell cell);
/* Two to four numbers. A missing one is NAN. */
CellResult cell_vector(Cell cell, char mark, CellVector *vector);
CellResult cell_truth(Cell cell, bool *truth);
