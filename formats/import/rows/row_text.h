/* Fills a window with a row source's text. A line feed follows its end, so that every row has one. */
#pragma once

#include "formats/base/text_window.h"
#include "formats/import/rows/row_source.h"

/* These two fail the row source when they fail. Close the window whatever the result. */
bool row_text_open(TextWindow *window, RowSource *rows, size_t offset);
/* Keeps the text from `at`, which moves, and reads at least as much again. */
bool row_text_extend(TextWindow *window);

/* How many lines end in [from, to), with LF, CRLF or CR. Reads `*to`. */
int64_t text_count_lines(const char *from, const char *to);
