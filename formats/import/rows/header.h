/* Works out from the top of a file how it is laid out: JSON, or text with some separator, preamble and
 * header.
 */
#ifndef FORMATS_IMPORT_ROWS_HEADER_H
#define FORMATS_IMPORT_ROWS_HEADER_H

#include "formats/import/rows/row_text.h"

#define HEADER_MOST_ROWS_ABOVE 4

typedef struct {
    Cell *cells;
    size_t count;
} HeaderRow;

/* The row that names the columns, and those around it. */
typedef struct {
    HeaderRow names;
    HeaderRow above[HEADER_MOST_ROWS_ABOVE]; /* nearest first */
    size_t above_count;
    HeaderRow below; /* may hold units */
} HeaderRows;

/* Sets the sheet's layout and, unless it is JSON, its columns. */
bool header_find(RowSource *sheet, const TextWindow *head);
/* Gives the sheet `width` columns, each with one name made from all the rows. */
bool header_name_columns(RowSource *sheet, const HeaderRows *rows, size_t width);

#endif
