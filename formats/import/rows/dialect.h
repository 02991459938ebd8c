/* One way of delimiting text, and the cutting of a row into cells by it. */
#pragma once

#include "formats/import/rows/cell.h"

typedef struct {
    char separator;      /* a space stands for any run of spaces and tabs */
    bool keeps_vectors;  /* an unquoted (1, 2, 3), X=1 Y=2 Z=3 or date and time is one cell */
    bool decimal_commas; /* a comma between digits does not separate: `0,5, 1,25` */
} Dialect;

typedef struct {
    Cell *cells;
    size_t capacity;
    size_t count;        /* up to the last cell, which may be past `capacity` */
    size_t filled_count; /* up to the last cell that is not blank */
    int64_t lines;       /* how many the row takes up */
    bool is_ended;       /* by a line end, and not by the end of the text */
} RowCut;

/* Cuts the row at `at` and returns where the next starts. A line feed must follow `end`. NULL if the row may
 * go on past `end`, unless the file ends there (`is_last`). */
const char *dialect_cut_row(Dialect dialect, const char *at, const char *end, bool is_last, RowCut *cut);
/* The length of the `x=` or `x:` that a trimmed cell starts with, or 0. */
size_t dialect_key_length(Cell cell);
/* The length of the mark that makes this line a comment, or 0. */
size_t dialect_comment_mark(const char *line);
/* As in "separated by commas". */
const char *dialect_name(Dialect dialect);
