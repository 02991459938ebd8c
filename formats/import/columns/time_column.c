#include "formats/import/columns/time_column.h"

#include <math.h>

/* A clock turns back at each new entity or round, but much less often than it goes on. */
#define STEPS_FOR_EACH_TURN 4

bool time_column_rises(const RowSource *rows, uint32_t column) {
    const ColumnProfile *profile = column == NO_COLUMN ? NULL : &row_source_column(rows, column)->profile;
    return profile && profile->rises > profile->falls * STEPS_FOR_EACH_TURN;
}

bool time_column_falls(const RowSource *rows, uint32_t column) {
    const ColumnProfile *profile = column == NO_COLUMN ? NULL : &row_source_column(rows, column)->profile;
    return profile && profile->falls > profile->rises * STEPS_FOR_EACH_TURN;
}

bool time_column_counts_frames(const RowSource *rows, uint32_t column) {
    const ColumnProfile *profile = &row_source_column(rows, column)->profile;
    return time_column_rises(rows, column) && profile->numbers == profile->filled &&
           profile->fractions == 0 && !profile_is_serial(profile);
}

uint32_t time_column_by_content(const RowSource *rows) {
    for (uint32_t i = 0; i < rows->columns.count; i++) {
        const ColumnProfile *profile = &row_source_column(rows, i)->profile;
        if (row_source_column(rows, i)->is_made_up) continue;
        if (profile->clocks * 2 > profile->filled && profile->rises > profile->falls) return i;
    }
    return NO_COLUMN;
}

/* 0 unless its name has a unit of time and its cells are plain numbers. */
static double unit_s_of(const Column *column) {
    const ColumnUnit *unit = column->title.unit;
    const bool is_numbers = column->profile.filled > 0 && column->profile.numbers == column->profile.filled;
    return unit && unit->measure == MEASURES_TIME && is_numbers ? unit->size : 0;
}

static bool differ_only_in_unit(const Column *a, const Column *b) {
    return text_equal(a->title.key, b->title.key) ||
           (column_unit_parse(a->name) && column_unit_parse(b->name));
}

static uint32_t find_part(const RowSource *rows, uint32_t like, double least_s, double most_s) {
    for (uint32_t i = 0; i < rows->columns.count; i++) {
        const Column *column = row_source_column(rows, i);
        const double unit_s = unit_s_of(column);
        if (unit_s >= least_s && unit_s <= most_s &&
            differ_only_in_unit(column, row_source_column(rows, like)))
            return i;
    }
    return NO_COLUMN;
}

/* Two columns that each hold the whole time, in different units, do not. */
static bool carries_into(const RowSource *rows, uint32_t fine, uint32_t coarse) {
    if (fine == NO_COLUMN || coarse == NO_COLUMN) return false;
    const Column *part = row_source_column(rows, fine), *whole = row_source_column(rows, coarse);
    return whole->profile.fractions == 0 && part->profile.largest * unit_s_of(part) < unit_s_of(whole);
}

TimeParts time_column_find_parts(const RowSource *rows, uint32_t *column) {
    TimeParts parts = {0};
    if (*column == NO_COLUMN || unit_s_of(row_source_column(rows, *column)) == 0) return parts;
    const uint32_t hours = find_part(rows, *column, 3600, 3600), minutes = find_part(rows, *column, 60, 60),
                   seconds = find_part(rows, *column, 1, 1), fraction = find_part(rows, *column, 1e-9, 1e-3);
    const bool has_minutes = carries_into(rows, seconds, minutes),
               has_fraction = carries_into(rows, fraction, seconds);
    if (!has_minutes && !has_fraction) return parts;
    if (has_minutes && carries_into(rows, minutes, hours)) parts.columns[parts.count++] = hours;
    if (has_minutes) parts.columns[parts.count++] = minutes;
    parts.columns[parts.count++] = *column = seconds;
    if (has_fraction) parts.columns[parts.count++] = fraction;
    return parts;
}

void time_column_find_date(const RowSource *rows, uint32_t column, TimeParts *parts) {
    const ColumnProfile *clock = column == NO_COLUMN ? NULL : &row_source_column(rows, column)->profile;
    if (!clock || clock->clocks == 0 || clock->last_time >= DAY_S) return;
    for (uint32_t i = 0; i < rows->columns.count && !parts->has_date; i++) {
        const Column *date = row_source_column(rows, i);
        const ColumnProfile *profile = &date->profile;
        const bool holds_dates = word_is_in(date->title.key, "date day datum") && profile->times > 0 &&
                                 profile->filled == clock->filled && profile->numbers + profile->clocks == 0;
        /* Beside one date, a clock in its first hour is likelier the match's own than the time of day. */
        parts->has_date = holds_dates && (profile->changes > 0 || clock->last_time >= HOUR_S);
        parts->date = i;
    }
}

static bool read_parts(RowSource *rows, const Row *row, const TimeParts *parts, double *seconds) {
    double coarser_s = INFINITY;
    *seconds = 0;
    for (size_t i = 0; i < parts->count; i++) {
        const uint32_t index = parts->columns[i];
        const Column *column = row_source_column(rows, index);
        double value = 0;
        const CellResult result = cell_number(row_cell(row, index), column->mark, &value);
        value *= column->title.unit->size;
        if (result != CELL_READ || !isfinite(value))
            return row_source_reject_cell(rows, row, index, result, "a time") && false;
        /* Past the rows that were profiled, a part may turn out to hold the whole time. */
        *seconds += fmod(value, coarser_s);
        coarser_s = column->title.unit->size;
    }
    return true;
}

bool time_column_read(RowSource *rows, const Row *row, uint32_t column, const TimeParts *parts,
                      TimeCell *time_cell) {
    *time_cell = (TimeCell){0};
    if (parts->count > 0) return read_parts(rows, row, parts, &time_cell->value);
    const CellResult result =
        time_cell_read(row_cell(row, column), row_source_column(rows, column)->mark, time_cell);
    if (result != CELL_READ) return row_source_reject_cell(rows, row, column, result, "a time") && false;
    if (parts->has_date) {
        const double time_of_day_s = time_cell->value;
        const CellResult dated = time_cell_read(row_cell(row, parts->date), 0, time_cell);
        if (dated != CELL_READ)
            return row_source_reject_cell(rows, row, parts->date, dated, "a date") && false;
        time_cell->value += time_of_day_s;
    }
    if (rows->is_day_first) time_cell->value += time_cell->day_first_shift_s;
    return true;
}
