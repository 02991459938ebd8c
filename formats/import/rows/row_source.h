/* A log as named columns and rows of cells, whether it was saved as delimited text or as JSON. Rows are not
 * kept: each scan reads the file again. */
#pragma once

#include <assert.h>

#include "formats/base/lookup.h"
#include "formats/base/statistics.h"
#include "formats/import/rows/choices.h"
#include "formats/import/rows/dialect.h"
#include "formats/import/rows/flaw.h"
#include "formats/import/rows/import_options.h"
#include "formats/import/rows/roster.h"
#include "formats/json/source.h"

#define ROWS_MOST_COLUMNS 16384
#define ROWS_FIRST_PROFILED 1000
#define NO_COLUMN UINT32_MAX

/* What the first rows hold. */
typedef struct {
    size_t filled, numbers, times, vectors, truths; /* how many cells can be read as each */
    size_t changes, count_ups;                      /* cells unlike the one before; cells one more than it */
    size_t rises, falls;                            /* numbers or times more than the one before, and less */
    size_t recurrences;                             /* cells that are the same as one of the first few */
    size_t like_first;                              /* and as the very first */
    size_t fractions, clocks;                       /* numbers that are not whole; times with a colon */
    size_t padded;                                  /* numbers such as 05 */
    size_t proven_points, proven_commas, undecided;
    size_t wide_angles; /* numbers that, as degrees, are too far round to be a pitch */
    size_t past_poles;  /* and those too large to be a latitude */
    Sample spread;      /* of its numbers */
    double travel;      /* the sum of the squared steps between them */
    double last_number, largest, last_time;
    uint64_t last_hash, first_hashes[8];
} ColumnProfile;

/* As a frame number does: it is whole, and most of its rises are by one. */
static inline bool profile_counts_by_one(const ColumnProfile *profile) {
    return profile->fractions == 0 && profile->count_ups * 2 > profile->rises;
}

/* As the rows' own numbers are. */
static inline bool profile_is_serial(const ColumnProfile *profile) {
    return profile->count_ups + 1 == profile->filled;
}

typedef struct {
    const char *name;
    const char *group; /* a label over it in the header, such as a team, or NULL */
    bool is_made_up;   /* says where in a JSON document a row was found */
    char mark;         /* for cell_number */
    ColumnTitle title;
    ColumnProfile profile;
} Column;

typedef struct {
    const Cell *cells;
    size_t count;
    int64_t line;
} Row;

/* Returns false to end the scan. */
typedef bool RowVisitor(void *context, const Row *row);

struct DelimitedScan;

/* Is offered each stretch of delimited text first, and may take some of its rows. False ends the scan. */
typedef struct {
    bool (*take_rows)(void *context, struct DelimitedScan *scan);
    void *context;
} Shortcut;

typedef enum { ROWS_OF_POSITIONS, ROWS_OF_EVENTS } RowPurpose;

typedef struct {
    size_t count;
    int64_t first_line;
    char first_cause[256];
} SkippedRows;

typedef struct {
    Source *source;
    const ImportOptions *options;
    Problems *problems;
    Progress progress;
    RowPurpose purpose;
    ColumnChoices choices;

    bool is_json;
    Dialect dialect;
    bool has_keys;       /* each cell names its column, as in t=0 x=1 y=2 */
    int64_t header_line; /* 0 if there is no header */
    int64_t data_line;
    size_t data_offset;
    double stated_rate_hz;  /* from a preamble, or 0 */
    CellText stated_winner; /* at the top level of JSON; empty if there is none */
    bool states_several_winners;
    Roster roster;
    Names passed_lists; /* of JSON: they hold positions, but by their names not of entities */
    bool is_day_first;  /* 01/02/2024 is in February */

    ARRAY(Column) columns; /* a scan of JSON adds those that it meets */
    Names column_names;    /* of JSON, numbered as `columns` is */
    Arena storage;
    size_t profiled_rows;

    Shortcut shortcut;     /* optional */
    SkippedRows skipped;   /* by the last scan */
    int64_t cut_line;      /* where the last scan found the file cut off, or 0 */
    bool has_windows_1252; /* some text that was kept was not UTF-8 */
    bool is_profiling, failed;
    Flaw flaw; /* the first that was found */
} RowSource;

/* Finds the layout and profiles the first rows. The caller fills the members down to `purpose`, zeroes the
 * rest, and closes the row source whatever the result. */
bool row_source_open(RowSource *rows);
void row_source_close(RowSource *rows);
/* Profiles up to `most_rows` afresh. */
bool row_source_profile(RowSource *rows, size_t most_rows);
/* From the first row. False if the row source has failed, in the scan or in the visitor. */
bool row_source_scan(RowSource *rows, RowVisitor *visit, void *context);
/* The same, but the tally of what the last scan lost is kept. */
bool row_source_peek(RowSource *rows, RowVisitor *visit, void *context);

/* Both return false, having reported an error. */
#define row_source_fail(rows, line, ...)                                                                     \
    ((rows)->failed = true, problems_fail((rows)->problems, source_name((rows)->source), line, __VA_ARGS__))
/* Notes a flaw, unless there is one already. */
PRINTF_LIKE(3, 4) void row_source_doubt(RowSource *rows, Flaw flaw, const char *cause, ...);
/* The same for one that ends the reading. It returns false, and whoever runs the reading reports the flaw. */
#define row_source_stop(rows, kind, line, advice, ...)                                                       \
    (row_source_doubt(rows, (Flaw){kind, line, .hint = (advice)}, __VA_ARGS__), row_source_end_at_flaw(rows))
static inline bool row_source_end_at_flaw(RowSource *rows) {
    rows->failed = true;
    return false;
}
bool row_source_out_of_memory(RowSource *rows);
/* Counts a row that cannot be used. Returns true, so that a visitor goes on. */
PRINTF_LIKE(3, 4) bool row_source_skip(RowSource *rows, int64_t line, const char *format, ...);
/* Skips the row for a cell that is not `wanted`, or fails if the cell's commas are to blame. */
bool row_source_reject_cell(RowSource *rows, const Row *row, uint32_t column, CellResult result,
                            const char *wanted);
void row_source_warn_of_losses(RowSource *rows);

bool row_source_add_column(RowSource *rows, const char *name);
/* By name or 1-based number; NO_COLUMN if there is none. */
uint32_t row_source_find_column(const RowSource *rows, Cell choice);
/* The same, but failing with a message that names `flag`. */
bool row_source_need_column(RowSource *rows, Cell choice, const char *flag, uint32_t *column);

/* Whether from row to row its numbers jump about as noise does. It takes a dozen to tell. */
bool column_is_noise(const Column *column);

typedef struct {
    char text[320];
} ColumnList;

/* The first names, for a message. */
ColumnList row_source_list_columns(const RowSource *rows);

static inline Cell row_cell(const Row *row, uint32_t column) {
    return column < row->count ? row->cells[column] : (Cell){0};
}

static inline const Column *row_source_column(const RowSource *rows, uint32_t column) {
    assert(column < rows->columns.count);
    return &rows->columns.items[column];
}
