/* Finds how a file is laid out: as JSON, or as text with some separator, preamble and header. */
#pragma once

#include "formats/import/rows/row_text.h"

/* Sets the row source's layout and, unless it is JSON, its columns. */
bool header_find(RowSource *rows, const TextWindow *head);
