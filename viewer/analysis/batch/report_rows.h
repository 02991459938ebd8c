/* A report's rows. Each is written once, field by field, and comes out as JSON or a line of a table. */
#pragma once

#include "formats/base/geometry.h"
#include "formats/base/millis.h"
#include "formats/json/json_writer.h"

#define REPORT_MOST_COLUMNS 12
/* In a table's line each cell is its side, heading, a tab, its text and a tab. Printable text has no tabs. */
#define REPORT_CELL_BYTES 512
#define FLUSH_LEFT "<"
#define FLUSH_RIGHT ">"

/* Start from `(ReportRows){.as_json = ...}`. */
typedef struct {
    bool as_json;
    TextBuffer text; /* a row to a line */
    bool in_row;
} ReportRows;

/* Where a field shows: under `key` in JSON, under `heading` in a table. NULL leaves it out. */
typedef struct {
    const char *key, *heading;
} ReportColumn;

typedef struct {
    const char *name;
    double value;
} NamedNumber;

/* NULL is null, or a blank. */
void rows_text(ReportRows *rows, ReportColumn column, const char *text);
/* To three decimals in JSON and `decimals` in a table. NAN is null, or a dash. */
void rows_number(ReportRows *rows, ReportColumn column, double value, int32_t decimals);
/* The same, but a blank in a table unless `is_shown`. */
void rows_count(ReportRows *rows, ReportColumn column, size_t count, bool is_shown);
/* Numbers by name: an object in JSON, a list in one cell of a table. */
void rows_numbers(ReportRows *rows, ReportColumn column, const NamedNumber *numbers, size_t count);
/* As `rows_number`, with a sign in a table. */
void rows_change(ReportRows *rows, ReportColumn column, double value, int32_t decimals);
/* Seconds in JSON, a clock in a table. */
void rows_time(ReportRows *rows, ReportColumn column, double seconds);
/* World coordinates in JSON, the plane's in a table. */
void rows_place(ReportRows *rows, ReportColumn column, WorldPoint pos, Axes axes);
/* For JSON alone: begins a member, whose value the caller spells into the buffer. NULL for a table. */
TextBuffer *rows_json(ReportRows *rows, const char *key);
void rows_end(ReportRows *rows);
void rows_free(ReportRows *rows);
