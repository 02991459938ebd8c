#include "formats/import/rows/row_source.h"

#include <stdarg.h>
#include <stdio.h>

#include "formats/base/hash.h"
#include "formats/import/rows/delimited.h"
#include "formats/import/rows/header.h"
#include "formats/import/rows/json_rows.h"
#include "formats/import/rows/row_text.h"
#include "formats/import/rows/time_cell.h"
#include "formats/json/ldtk.h"

#define HEAD_BYTES ((size_t)256 * 1024)

static const struct {
    const char *start, *what;
} OTHER_FILES[] = {
    {"PK\x03\x04", "a zip archive or a spreadsheet; unpack it, or save the sheet as CSV"},
    {"\xd0\xcf\x11\xe0", "a spreadsheet; save the sheet as CSV"},
    {"PAR1\x15", "a Parquet file; export it as CSV"},
    {"SQLite format 3", "a database; export the table as CSV"},
    {"\x28\xb5\x2f\xfd", "compressed with zstd; unpack it, or use gzip"},
    {"\xfd\x37zXZ", "compressed with xz; unpack it, or use gzip"},
    {"\x89PNG", "an image; to lay it under a replay, give it to --map"},
    {"\xff\xd8\xff", "an image; to lay it under a replay, give it to --map"},
    {"<?xml", "XML; a Tiled map goes to --map, and a log must be delimited text or JSON"},
};

bool row_source_out_of_memory(RowSource *rows) {
    return row_source_fail(rows, 0, "out of memory");
}

void row_source_doubt(RowSource *rows, Flaw flaw, const char *cause, ...) {
    if (rows->flaw.kind != FLAW_NONE) return;
    rows->flaw = flaw;
    rows->flaw.is_of_events = rows->purpose == ROWS_OF_EVENTS;
    char text[2 * sizeof flaw.cause];
    va_list values;
    va_start(values, cause);
    vsnprintf(text, sizeof text, cause, values);
    va_end(values);
    text_copy(rows->flaw.cause, sizeof flaw.cause, text);
}

bool column_is_noise(const Column *column) {
    const Sample *spread = &column->profile.spread;
    return spread->count >= 12 && column->profile.travel > spread->squares;
}

bool row_source_skip(RowSource *rows, int64_t line, const char *format, ...) {
    if (rows->skipped.count++ > 0) return true;
    rows->skipped.first_line = line;
    va_list values;
    va_start(values, format);
    vsnprintf(rows->skipped.first_cause, sizeof rows->skipped.first_cause, format, values);
    va_end(values);
    return true;
}

bool row_source_reject_cell(RowSource *rows, const Row *row, uint32_t column, CellResult result,
                            const char *wanted) {
    const char *name = row_source_column(rows, column)->name;
    if (result != CELL_UNDECIDED && rows->skipped.count > 0)
        return row_source_skip(rows, row->line, "%s", wanted);
    const CellExcerpt found = cell_excerpt(row_cell(row, column));
    if (result != CELL_UNDECIDED) {
        return row_source_skip(rows, row->line, "%.60s is \"%s\", which is not %s", name, found.text, wanted);
    }
    if (rows->options->decimal_mark) {
        return row_source_fail(
            rows, row->line,
            "the commas of \"%s\" in %s both part numbers and mark decimals, which no --decimal can "
            "undo; write the log again with decimal points",
            found.text, name);
    }
    return row_source_stop(rows, FLAW_DECIMAL_MARK, row->line, "--decimal MARK says which it is",
                           "cannot tell the decimal mark of \"%s\" in %s", found.text, name);
}

void row_source_warn_of_losses(RowSource *rows) {
    const char *file = source_name(rows->source);
    const SkippedRows *skipped = &rows->skipped;
    if (skipped->count == 1) {
        problems_warn(rows->problems, file, skipped->first_line, "skipped 1 row: %s", skipped->first_cause);
    } else if (skipped->count > 1) {
        problems_warn(rows->problems, file, skipped->first_line, "skipped %zu rows; in this, the first, %s",
                      skipped->count, skipped->first_cause);
    }
    if (source_is_corrupt(rows->source)) {
        problems_warn(rows->problems, file, rows->cut_line,
                      "its gzip stream is damaged, so rows may be wrong or missing");
    } else if (rows->cut_line) {
        problems_warn(rows->problems, file, rows->cut_line,
                      "the file is cut off here; the rows before were read");
    }
}

bool row_source_add_column(RowSource *rows, const char *name) {
    if (rows->columns.count == ROWS_MOST_COLUMNS) {
        return row_source_fail(rows, rows->header_line, "more than the limit of %d columns",
                               ROWS_MOST_COLUMNS);
    }
    Column column = {.name = arena_copy_text(&rows->storage, name), .mark = rows->options->decimal_mark};
    title_parse(name, &column.title);
    return (column.name && ARRAY_PUSH(rows->columns, column)) || row_source_out_of_memory(rows);
}

uint32_t row_source_find_column(const RowSource *rows, Cell choice) {
    const size_t number = choice_number(choice);
    if (number >= 1 && number <= rows->columns.count && !rows->is_json) return (uint32_t)number - 1;
    uint32_t alike = NO_COLUMN, without_unit = NO_COLUMN;
    for (uint32_t i = 0; i < rows->columns.count; i++) {
        const Column *column = row_source_column(rows, i);
        if (strlen(column->name) == choice.length && memcmp(column->name, choice.text, choice.length) == 0)
            return i;
        if (alike == NO_COLUMN && choice_matches(choice, column->name)) alike = i;
        if (without_unit == NO_COLUMN && choice_matches(choice, column->title.key)) without_unit = i;
    }
    return alike != NO_COLUMN ? alike : without_unit;
}

bool row_source_need_column(RowSource *rows, Cell choice, const char *flag, uint32_t *column) {
    *column = row_source_find_column(rows, choice);
    return *column != NO_COLUMN ||
           row_source_fail(rows, rows->header_line, "%s names \"%s\", but the columns are %s", flag,
                           cell_excerpt(choice).text, row_source_list_columns(rows).text);
}

ColumnList row_source_list_columns(const RowSource *rows) {
    ColumnList out = {""};
    for (size_t i = 0, used = 0; i < rows->columns.count; i++, used = strlen(out.text)) {
        const Column *column = &rows->columns.items[i];
        if (column->is_made_up || !*column->name) continue;
        const bool is_full = used + sizeof(CellExcerpt) + 8 > sizeof out.text;
        text_format(out.text + used, sizeof out.text - used, "%s%s", used ? ", " : "",
                    is_full ? "..." : cell_excerpt(cell_of(column->name)).text);
        if (is_full) break;
    }
    return *out.text ? out : (ColumnList){"none"};
}

bool row_source_scan(RowSource *rows, RowVisitor *visit, void *context) {
    rows->skipped = (SkippedRows){0};
    rows->cut_line = 0;
    (rows->is_json ? json_rows_scan : delimited_scan)(rows, visit, context);
    return !rows->failed;
}

bool row_source_peek(RowSource *rows, RowVisitor *visit, void *context) {
    const SkippedRows skipped = rows->skipped;
    const int64_t cut_line = rows->cut_line;
    const bool scanned = row_source_scan(rows, visit, context);
    rows->skipped = skipped;
    rows->cut_line = cut_line;
    return scanned;
}

static void profile_number(ColumnProfile *profile, Cell cell, double number) {
    const char mark = cell_decimal_mark(cell);
    profile->proven_points += mark == '.';
    profile->proven_commas += mark == ',';
    profile->count_ups += profile->numbers > 0 && number == profile->last_number + 1;
    profile->padded += cell.length > 1 && cell.text[0] == '0' && ascii_is_digit(cell.text[1]);
    profile->fractions += number != floor(number);
    if (fabs(number) > profile->largest) profile->largest = fabs(number);
    profile->past_poles += fabs(number) > 90;
    profile->wide_angles += fabs(remainder(number, 360)) > 90;
    if (profile->spread.count > 0)
        profile->travel += (number - profile->last_number) * (number - profile->last_number);
    sample_add(&profile->spread, number);
    profile->last_number = number;
    profile->numbers++;
}

static void profile_time(ColumnProfile *profile, double time) {
    profile->rises += profile->times > 0 && time > profile->last_time;
    profile->falls += profile->times > 0 && time < profile->last_time;
    profile->last_time = time;
    profile->times++;
}

static void profile_hash(ColumnProfile *profile, uint64_t hash) {
    bool recurs = false;
    for (size_t i = 0; i < profile->filled && i < COUNT_OF(profile->first_hashes); i++)
        recurs |= hash == profile->first_hashes[i];
    if (profile->filled < COUNT_OF(profile->first_hashes)) profile->first_hashes[profile->filled] = hash;
    profile->recurrences += recurs;
    profile->like_first += hash == profile->first_hashes[0];
    profile->changes += profile->filled++ > 0 && hash != profile->last_hash;
    profile->last_hash = hash;
}

static void profile_cell(ColumnProfile *profile, Cell cell) {
    if (cell_is_missing(cell)) return;
    profile_hash(profile, hash_bytes(HASH_START, cell.text, cell.length));

    double number = 0;
    TimeCell time_cell;
    CellVector vector;
    bool truth = false;
    const CellResult result = cell_number(cell, 0, &number);
    if (result == CELL_READ) profile_number(profile, cell, number);
    profile->undecided += result == CELL_UNDECIDED;
    profile->numbers += result == CELL_UNDECIDED;
    if (result != CELL_BAD) {
        profile_time(profile, result == CELL_READ ? number : profile->last_time);
    } else if (time_cell_read(cell, 0, &time_cell) == CELL_READ) {
        profile_time(profile, time_cell.value);
        profile->clocks += memchr(cell.text, ':', cell.length) != NULL;
    }
    profile->truths += result == CELL_READ || cell_truth(cell, &truth) == CELL_READ;
    const bool may_be_vector = result == CELL_BAD || memchr(cell.text, ',', cell.length);
    profile->vectors += may_be_vector && cell_vector(cell, 0, &vector) != CELL_BAD;
}

typedef struct {
    RowSource *rows;
    size_t most_rows;
} Profiling;

static bool profile_row(void *context, const Row *row) {
    const Profiling *profiling = context;
    RowSource *rows = profiling->rows;
    for (size_t i = 0; i < row->count && i < rows->columns.count; i++) {
        if (row->cells[i].length > 0) profile_cell(&rows->columns.items[i].profile, row->cells[i]);
    }
    return ++rows->profiled_rows < profiling->most_rows;
}

/* A column's own cells decide. If they cannot, the other columns do, as long as they agree. */
static void choose_marks(RowSource *rows) {
    bool any_points = false, any_commas = false;
    for (size_t i = 0; i < rows->columns.count; i++) {
        any_points |= rows->columns.items[i].profile.proven_points > 0;
        any_commas |= rows->columns.items[i].profile.proven_commas > 0;
    }
    for (size_t i = 0; i < rows->columns.count && !rows->options->decimal_mark; i++) {
        Column *column = &rows->columns.items[i];
        const ColumnProfile *profile = &column->profile;
        column->mark = 0;
        if (profile->proven_points != profile->proven_commas) {
            column->mark = profile->proven_points > profile->proven_commas ? '.' : ',';
        } else if (any_points != any_commas && profile->undecided > 0) {
            column->mark = any_points ? '.' : ',';
        } else if (any_commas && !any_points) {
            column->mark = MARK_IN_DOUBT;
        }
    }
}

bool row_source_profile(RowSource *rows, size_t most_rows) {
    for (size_t i = 0; i < rows->columns.count; i++) rows->columns.items[i].profile = (ColumnProfile){0};
    rows->profiled_rows = 0;
    rows->is_profiling = true;
    const bool scanned = row_source_scan(rows, profile_row, &(Profiling){rows, most_rows});
    rows->is_profiling = false;
    if (!scanned) return false;
    choose_marks(rows);
    if (rows->profiled_rows > 0 || rows->purpose == ROWS_OF_EVENTS) return true;
    if (rows->skipped.count > 0)
        return row_source_fail(rows, rows->skipped.first_line, "%s", rows->skipped.first_cause);
    if (rows->cut_line)
        return row_source_fail(rows, rows->cut_line, "the file is cut off before its first whole row");
    if (rows->is_json) {
        return row_source_stop(rows, FLAW_NO_POSITION, 1, NULL,
                               "this JSON is not a replay, and has no records with a time and a position");
    }
    return row_source_fail(rows, rows->header_line, "there is a header but no rows of numbers under it");
}

static bool check_is_text(RowSource *rows, const char *text, size_t length) {
    for (size_t i = 0; i < COUNT_OF(OTHER_FILES); i++) {
        if (text_after(text, OTHER_FILES[i].start)) {
            return row_source_fail(rows, 0, "not a replay or a log: it is %s", OTHER_FILES[i].what);
        }
    }
    if (ldtk_is_project(text, length))
        return row_source_fail(rows, 0, "not a replay or a log: %s", LDTK_ADVICE);
    const Cell content = cell_trimmed((Cell){text, (uint32_t)length, QUOTING_NONE});
    if (content.length == 0 && source_is_cut_short(rows->source)) {
        return row_source_fail(rows, 0, "the gzip stream is cut off or damaged at its start");
    }
    if (content.length == 0 && !memchr(text, '\0', length))
        return row_source_fail(rows, 0, "the file is empty");
    size_t controls = 0;
    const size_t looked_at = content.length < 4096 ? content.length : 4096;
    for (size_t i = 0; i < looked_at; i++) {
        controls += (uint8_t)content.text[i] < ' ' && content.text[i] &&
                    !ascii_is_among(content.text[i], "\t\n\r\x1b");
    }
    return (content.length > 0 && controls * 50 <= looked_at) ||
           row_source_fail(rows, 1, "not a replay or a log: it holds binary data, not text");
}

bool row_source_open(RowSource *rows) {
    const char *file = source_name(rows->source);
    if (!choices_parse(rows->options->columns, &rows->choices, file, rows->problems)) return false;
    source_set_encoding(rows->source, rows->options->encoding);
    TextWindow window;
    bool good = row_text_open(&window, rows, 0);
    while (good && !window.is_last && text_window_size(&window) < HEAD_BYTES) good = row_text_extend(&window);
    /* A header of thousands of columns needs a few whole rows under it. */
    while (good && !window.is_last && text_window_size(&window) <= (size_t)LIMIT_RECORD_BYTES &&
           !json_rows_may_start(window.at) && text_count_lines(window.at, window.end) < 8) {
        good = row_text_extend(&window);
    }
    good = good && check_is_text(rows, window.at, text_window_size(&window)) && header_find(rows, &window);
    text_window_close(&window);
    /* A flaw of the header waits for the profile, by which its rivals are chosen. */
    return good && row_source_profile(rows, ROWS_FIRST_PROFILED) &&
           (rows->flaw.kind == FLAW_NONE || row_source_end_at_flaw(rows));
}

void row_source_close(RowSource *rows) {
    ARRAY_FREE(rows->columns);
    names_free(&rows->column_names);
    names_free(&rows->passed_lists);
    roster_free(&rows->roster);
    arena_free(&rows->storage);
}
