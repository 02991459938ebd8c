/* The rows of delimited text, once header_find has found where they start. */
#pragma once

#include "formats/import/rows/row_text.h"

typedef struct DelimitedScan {
    RowSource *rows;
    RowVisitor *visit;
    void *context;
    TextWindow window; /* at the next row */
    int64_t line;      /* of that row */
    RowCut cut;
} DelimitedScan;

typedef enum { ROW_TAKEN, ROW_NEEDS_MORE_TEXT, ROW_STOPPED } RowOutcome;

/* row_source_scan, for delimited text. */
void delimited_scan(RowSource *rows, RowVisitor *visit, void *context);
/* Visits, skips or passes over the next row. */
RowOutcome delimited_take_row(DelimitedScan *scan);
