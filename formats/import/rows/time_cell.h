/* A log's time cell: a bare number, a clock or a date. */
#pragma once

#include "formats/base/date.h"
#include "formats/import/rows/cell.h"

typedef enum {
    TIME_FORM_NUMBER,     /* in the column's own unit */
    TIME_FORM_CLOCK,      /* 1:24.2 or 14:05:03; this and the rest are in seconds */
    TIME_FORM_LOCAL_DATE, /* since 1970, in a zone that it does not name */
    TIME_FORM_UTC_DATE
} TimeForm;

typedef struct {
    double value;
    TimeForm form;
    double day_first_shift_s; /* to add if a date such as 01/02/2024 has its day first after all */
} TimeCell;

CellResult time_cell_read(Cell cell, char mark, TimeCell *time_cell);
