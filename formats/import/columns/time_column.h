/* Where a row says when it was: in one column, or in several such as `minute` and `second`. */
#pragma once

#include "formats/import/rows/row_source.h"
#include "formats/import/rows/time_cell.h"

#define TIME_MOST_PARTS 4

/* `columns` run from the coarsest unit to the finest. There are none if the time is in one column. */
typedef struct {
    uint32_t columns[TIME_MOST_PARTS];
    size_t count;
    bool has_date; /* the one column is a time of day, and `date` says which day */
    uint32_t date;
} TimeParts;

/* Which way a column's first rows run, as a rule. Neither holds for NO_COLUMN. */
bool time_column_rises(const RowSource *rows, uint32_t column);
bool time_column_falls(const RowSource *rows, uint32_t column);
/* Whole numbers that rise, and are not just those of the rows. */
bool time_column_counts_frames(const RowSource *rows, uint32_t column);
/* The first column whose times of day advance, whatever its name, or NO_COLUMN. */
uint32_t time_column_by_content(const RowSource *rows);
/* If `*column` is one part of a time, finds the others and moves `*column` to the seconds. */
TimeParts time_column_find_parts(const RowSource *rows, uint32_t *column);
/* Finds the date that goes with the times of day in `column`, if there is one. */
void time_column_find_date(const RowSource *rows, uint32_t column, TimeParts *parts);
/* False, having skipped the row or failed the row source, if the row has no usable time. */
bool time_column_read(RowSource *rows, const Row *row, uint32_t column, const TimeParts *parts,
                      TimeCell *time_cell);
