/* The part of a sheet's text that is in memory. It slides forward, and grows to hold a long row. */
#ifndef FORMATS_IMPORT_ROWS_ROW_TEXT_H
#define FORMATS_IMPORT_ROWS_ROW_TEXT_H

#include "formats/import/rows/row_source.h"

typedef struct {
    RowSource *sheet;
    char *buffer;
    size_t capacity;
    const char *at;  /* what lies before has been used, and the user moves it on */
    const char *end; /* followed by a line feed and some zeros, so a scanner may look ahead */
    bool is_last;    /* the file ends at `end` */
} RowText;

/* These two fail the sheet when they fail. Close the window whatever the result. */
bool row_text_open(RowText *window, RowSource *sheet, size_t offset);
/* Keeps the text from `at`, which moves, and reads at least as much again. */
bool row_text_extend(RowText *window);
void row_text_close(RowText *window);

static inline size_t row_text_size(const RowText *window) {
    return (size_t)(window->end - window->at);
}

/* How many lines end in [from, to), with LF, CRLF or CR. Reads `*to`. */
int64_t text_count_lines(const char *from, const char *to);

#endif
