/* Makes one name for each column from a header of several rows. */
#pragma once

#include "formats/import/rows/row_source.h"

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

/* Gives the row source `width` columns, each with one name made from all the rows. */
bool header_name_columns(RowSource *rows, const HeaderRows *header, size_t width);
