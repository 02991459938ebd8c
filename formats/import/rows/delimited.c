#include "formats/import/rows/delimited.h"

#include <assert.h>

#define NAMES_COMPARED 32

/* A row may start with a name such as #7, where the first column holds names. */
static bool is_comment(const DelimitedScan *scan, const char *start) {
    const size_t mark = dialect_comment_mark(start);
    if (mark == 0) return false;
    const ColumnTitle *first = &row_source_column(scan->rows, 0)->title;
    const bool holds_names = title_has_role(first, ROLE_NAME) || title_has_role(first, ROLE_TEAM) ||
                             title_has_role(first, ROLE_COLOR) ||
                             (title_has_role(first, ROLE_ID) && !text_ends_with_folded(first->key, "id"));
    return !holds_names || start[mark] == ' ' || scan->cut.count != scan->rows->columns.count;
}

/* As when a game appends each run to one file. */
static bool repeats_header(const DelimitedScan *scan) {
    const RowSource *rows = scan->rows;
    for (uint32_t i = 0; i < 2; i++) {
        if (i >= scan->cut.count || i >= rows->columns.count || !rows->header_line) return false;
        if (!choice_matches(scan->cut.cells[i], row_source_column(rows, i)->name)) return false;
    }
    return true;
}

/* As when a later build appends to the file. Its rows would be read into the wrong columns. */
static bool reorders_header(const DelimitedScan *scan) {
    const RowSource *rows = scan->rows;
    const size_t held = scan->cut.count < scan->cut.capacity ? scan->cut.count : scan->cut.capacity;
    for (size_t i = 0; i < held; i++) {
        const Cell cell = cell_trimmed(scan->cut.cells[i]);
        if (cell.length > 0 && (ascii_is_digit(cell.text[0]) || cell.text[0] == '-')) return false;
    }
    size_t kept = 0, moved = 0;
    for (uint32_t i = 0; rows->header_line && i < held && i < NAMES_COMPARED; i++) {
        const Cell cell = cell_trimmed(scan->cut.cells[i]);
        if (cell.length == 0) continue;
        const bool is_kept = choice_matches(cell, row_source_column(rows, i)->name);
        kept += is_kept;
        moved += !is_kept && row_source_find_column(rows, cell) != NO_COLUMN;
    }
    return moved > 0 && kept + moved >= 3;
}

/* False if a cell's key is not that of its column. */
static bool drop_keys(DelimitedScan *scan) {
    for (uint32_t i = 0; i < scan->cut.count && i < scan->cut.capacity; i++) {
        const Cell cell = cell_trimmed(scan->cut.cells[i]);
        const uint32_t key = (uint32_t)dialect_key_length(cell);
        const char *name = row_source_column(scan->rows, i)->name;
        if (!ascii_is_letter(*name)) continue;
        if (!choice_matches((Cell){cell.text, key, QUOTING_NONE}, name)) return false;
        const bool ends_in_comma = cell.length > key && cell.text[cell.length - 1] == ',';
        scan->cut.cells[i] = (Cell){cell.text + key, cell.length - key - ends_in_comma, cell.quoting};
    }
    return true;
}

static bool take_row(DelimitedScan *scan, const char *start) {
    RowSource *rows = scan->rows;
    const RowCut *cut = &scan->cut;
    const size_t width = rows->columns.count;
    if (cut->filled_count == 0) return true;
    if (!ascii_is_digit(*start)) {
        if (is_comment(scan, start)) return true;
        if (reorders_header(scan)) {
            return row_source_fail(rows, scan->line,
                                   "a second header puts the columns in another order; split the file here");
        }
        if (repeats_header(scan)) return true;
    }
    if (!cut->is_ended && (source_is_cut_short(rows->source) || scan->window.end[-1] == '\0')) {
        rows->cut_line = scan->line;
        return true;
    }
    /* Where spaces separate, nothing shows which cell a short row lacks. */
    const bool is_short = cut->count < width && (rows->dialect.separator == ' ' || !cut->is_ended) &&
                          *row_source_column(rows, (uint32_t)cut->count)->name;
    if (is_short || cut->filled_count > width) {
        return row_source_skip(rows, scan->line, "the row has %zu cell%s, but the table has %zu columns",
                               cut->count, cut->count == 1 ? "" : "s", width);
    }
    if (rows->has_keys && !drop_keys(scan))
        return row_source_skip(rows, scan->line, "its keys are not those of the first row");
    return scan->visit(scan->context,
                       &(Row){cut->cells, cut->count < width ? cut->count : width, scan->line});
}

RowOutcome delimited_take_row(DelimitedScan *scan) {
    TextWindow *window = &scan->window;
    const char *start = window->at;
    if (start == window->end) return ROW_NEEDS_MORE_TEXT;
    const char *next = dialect_cut_row(scan->rows->dialect, start, window->end, window->is_last, &scan->cut);
    if ((next ? next : window->end) - start > LIMIT_RECORD_BYTES) {
        row_source_fail(scan->rows, scan->line, "the row is longer than the limit of %d MiB",
                        LIMIT_RECORD_BYTES >> 20);
        return ROW_STOPPED;
    }
    if (!next) return ROW_NEEDS_MORE_TEXT;
    assert(next > start && next <= window->end);
    if (!take_row(scan, start)) return ROW_STOPPED;
    window->at = next;
    scan->line += scan->cut.lines;
    return ROW_TAKEN;
}

static bool scan_window(DelimitedScan *scan) {
    const Shortcut shortcut = scan->rows->shortcut;
    if (shortcut.take_rows && !shortcut.take_rows(shortcut.context, scan)) return false;
    RowOutcome outcome = ROW_TAKEN;
    while (outcome == ROW_TAKEN) outcome = delimited_take_row(scan);
    return outcome != ROW_STOPPED;
}

void delimited_scan(RowSource *rows, RowVisitor *visit, void *context) {
    DelimitedScan scan = {rows, visit, context, .line = rows->data_line};
    scan.cut.capacity = rows->columns.count;
    scan.cut.cells = calloc(scan.cut.capacity + 1, sizeof(Cell));
    bool going = scan.cut.cells ? row_text_open(&scan.window, rows, rows->data_offset)
                                : row_source_out_of_memory(rows);
    while (going && (going = scan_window(&scan)) && !scan.window.is_last)
        going = row_text_extend(&scan.window);
    if (going && source_is_cut_short(rows->source) && !rows->cut_line) rows->cut_line = scan.line;
    text_window_close(&scan.window);
    free(scan.cut.cells);
}
