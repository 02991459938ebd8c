#include "formats/import/rows/header.h"

#include "formats/import/rows/header_names.h"
#include "formats/import/rows/json_rows.h"
#include "formats/import/rows/preamble.h"
#include "formats/import/rows/time_cell.h"

#define MOST_PREAMBLE_LINES 2000
#define ROWS_COMPARED 40
/* Ends the search in a long text that is no table. */
#define MOST_NAMES_SCORED 4000
#define NAMES_SCORED_A_LINE 64
/* A header that names two things, such as a time and an id, or both coordinates. */
#define CONVINCING_SCORE 2

/* Of two that fit equally well, the earlier is taken. */
static const Dialect DIALECTS[] = {
    {'\t', false, false}, {';', true, false}, {',', true, false}, {',', false, false}, {',', true, true},
    {';', false, false},  {'|', true, false}, {' ', true, false}, {' ', false, false},
};

typedef struct {
    const char *start; /* NULL for no line */
    int64_t number;
} Line;

typedef struct {
    Dialect dialect;
    Line header, data;
    int32_t score; /* of the header's names */
    size_t header_width;
    size_t row_count, fitting_rows, wider_rows, values; /* among the first of the data */
    size_t least_width, most_width;
    Line first_wider;
    bool has_points, splits_brackets;
    size_t row_names; /* rows that start with their own number in quotes, as R writes them */
} HeaderLayout;

typedef struct {
    RowSource *rows;
    const TextWindow *head;
    RowCut cut;
} Finder;

static bool is_value(Cell cell) {
    TimeCell time_cell;
    CellVector vector;
    const CellResult result = time_cell_read(cell, '.', &time_cell);
    return result == CELL_READ || (result == CELL_BAD && cell_vector(cell, 0, &vector) != CELL_BAD);
}

static size_t held_cells(const RowCut *cut) {
    return cut->count < cut->capacity ? cut->count : cut->capacity;
}

/* Whether it has a cell such as x=1.5 or pos:(1, 2). */
static bool has_keyed_position(const RowCut *cut) {
    for (size_t i = 0; i < held_cells(cut) && i < NAMES_SCORED_A_LINE; i++) {
        Cell cell = cell_trimmed(cut->cells[i]);
        cell.length -= cell.length > 0 && cell.text[cell.length - 1] == ',';
        const uint32_t key = (uint32_t)dialect_key_length(cell);
        if (key == 0 || !is_value((Cell){cell.text + key, cell.length - key, QUOTING_NONE})) continue;
        CellText name;
        ColumnTitle title;
        cell_text((Cell){cell.text, key, QUOTING_NONE}, &name);
        title_parse(name.text, &title);
        if (title.axis != NO_AXIS || title.names_place) return true;
    }
    return false;
}

static size_t count_values(const RowCut *cut) {
    if (has_keyed_position(cut)) return cut->filled_count;
    size_t count = 0;
    for (size_t i = 0; i < held_cells(cut); i++) count += is_value(cut->cells[i]);
    return count;
}

/* Cuts a line, a comment without its mark, and moves on to the next. False past the last whole one. */
static bool cut_line(Finder *finder, Dialect dialect, Line *line) {
    const TextWindow *head = finder->head;
    if (!line->start || line->start >= head->end) return false;
    const size_t mark = dialect_comment_mark(line->start);
    const char *start = line->start + mark;
    if (mark) {
        const char *label = start + strspn(start, " ");
        const size_t length = strcspn(label, ": \r\n");
        if (label[length] == ':' && word_place(label, length, "columns fields format header") >= 0)
            start = label + length + 1;
    }
    const char *next = dialect_cut_row(dialect, start, head->end, true, &finder->cut);
    if (!finder->cut.is_ended && !head->is_last) return false;
    *line = (Line){next, line->number + finder->cut.lines};
    return true;
}

/* Where spaces separate, `time [s]` is still one name. */
static void mend_header(RowCut *cut, Dialect dialect) {
    const size_t held = held_cells(cut);
    size_t count = 0;
    for (size_t i = 0; i < held; i++) {
        const Cell cell = cut->cells[i];
        if (dialect.separator == ' ' && count > 0 && cell.length > 0 && ascii_is_among(cell.text[0], "[(")) {
            cut->cells[count - 1].length = (uint32_t)(cell.text + cell.length - cut->cells[count - 1].text);
        } else {
            cut->cells[count++] = cell;
        }
    }
    cut->count -= held - count;
    cut->filled_count -= cut->filled_count > held - count ? held - count : cut->filled_count;
}

static int32_t score_names(const Finder *finder) {
    static const Role TELLING[] = {ROLE_TIME, ROLE_FRAME, ROLE_ID, ROLE_NAME, ROLE_TEAM, ROLE_EVENT};
    bool seen[ROLE_COUNT + 1] = {false};
    for (size_t i = 0; i < held_cells(&finder->cut) && i < NAMES_SCORED_A_LINE; i++) {
        CellText name;
        ColumnTitle title;
        cell_text(finder->cut.cells[i], &name);
        if (strlen(name.text) > 64 || !*name.text) continue;
        title_parse(name.text, &title);
        Role role = choices_role_of(&finder->rows->choices, name.text);
        if (role == ROLE_COUNT && title.axis != NO_AXIS) role = title.axis == 0 ? ROLE_X : ROLE_Y;
        if (role == ROLE_COUNT && title.names_place) role = ROLE_POS;
        for (size_t k = 0; role == ROLE_COUNT && k < COUNT_OF(TELLING); k++) {
            if (title_rank(&title, TELLING[k]) != NO_RANK) role = TELLING[k];
        }
        seen[role] = true;
    }
    int32_t score = seen[ROLE_X] && seen[ROLE_Y] ? 2 : 0;
    for (Role role = 0; role < ROLE_COUNT; role++) score += seen[role];
    return score;
}

static bool is_json_line(const char *line) {
    for (const char *at = line; *at != '\n' && *at != '\r'; at++) {
        if ((at[0] == '"' || at[0] == '\'') && at[1] == ':') return true;
    }
    return json_rows_may_start(line) && !dialect_comment_mark(line) && *line != '\n' && *line != '\r';
}

/* The header is the line with the most telling names, and the data starts at the first values under it. */
static void find_header(Finder *finder, HeaderLayout *layout) {
    size_t names_scored = 0;
    const RowCut *cut = &finder->cut;
    Line next = {finder->head->at, 1};
    for (Line line = next; line.number < MOST_PREAMBLE_LINES && cut_line(finder, layout->dialect, &next);
         line = next) {
        if (cut->filled_count < 2 && (cut->count < 2 || layout->score < CONVINCING_SCORE)) continue;
        const bool is_comment = dialect_comment_mark(line.start) > 0;
        const size_t values = count_values(cut);
        if (values > 0 && !is_comment && !layout->data.start && cut->count * 2 >= layout->header_width) {
            layout->data = line;
            if (layout->score >= CONVINCING_SCORE) return;
        }
        if (values * 3 > cut->filled_count || cut->filled_count < 2 || is_json_line(line.start)) continue;
        if (values > 0 && layout->data.start && line.number > layout->data.number + ROWS_COMPARED) continue;
        mend_header(&finder->cut, layout->dialect);
        names_scored += cut->filled_count < NAMES_SCORED_A_LINE ? cut->filled_count : NAMES_SCORED_A_LINE;
        if (names_scored > MOST_NAMES_SCORED) return;
        const int32_t score = score_names(finder);
        if (values > 0 && score <= CONVINCING_SCORE) continue;
        const bool is_as_good = score == layout->score || (score > CONVINCING_SCORE && !is_comment);
        if (score > layout->score + (layout->data.start && score < CONVINCING_SCORE) ||
            (is_as_good && !layout->data.start)) {
            *layout = (HeaderLayout){layout->dialect, line, .score = score, .header_width = cut->count};
        }
    }
}

static void compare_rows(Finder *finder, HeaderLayout *layout) {
    const RowCut *cut = &finder->cut;
    layout->least_width = SIZE_MAX;
    Line next = layout->data;
    for (Line line = next; layout->row_count < ROWS_COMPARED && cut_line(finder, layout->dialect, &next);
         line = next) {
        if (cut->filled_count == 0 || dialect_comment_mark(line.start)) continue;
        if (layout->row_count++ == 0) layout->values = count_values(cut);
        const size_t width = layout->header.start ? layout->header_width : layout->most_width;
        layout->fitting_rows +=
            cut->filled_count <= width && cut->count + 1 >= width + (layout->dialect.separator == ' ');
        if (cut->filled_count > width && layout->wider_rows++ == 0) layout->first_wider = line;
        for (size_t i = 0; i < held_cells(cut) && layout->row_count == 1; i++) {
            const Cell cell = cut->cells[i];
            layout->splits_brackets |=
                memchr(cell.text, '(', cell.length) && !memchr(cell.text, ')', cell.length);
        }
        layout->row_names +=
            cut->cells[0].quoting == QUOTING_CSV && choice_number(cut->cells[0]) == layout->row_count;
        if (cut->count < layout->least_width) layout->least_width = cut->count;
        if (cut->count > layout->most_width) layout->most_width = cut->count;
        layout->has_points |= memchr(line.start, '.', (size_t)(next.start - line.start)) != NULL;
    }
}

static int64_t merit(const HeaderLayout *layout) {
    if (!layout->data.start) return layout->score;
    const bool fits = layout->fitting_rows * 2 >= layout->row_count;
    if (layout->score < CONVINCING_SCORE) {
        /* With no names to go by, commas come last: they may be decimal marks. */
        return 20 + (fits ? 10 : 0) + (layout->values > 1 ? 5 : 0) +
               (layout->dialect.separator == ',' ? 0 : 1) + (layout->values == layout->most_width ? 2 : 0) -
               (layout->splits_brackets ? 4 : 0) + layout->score * 3;
    }
    return 100 + layout->score + (fits ? 50 : 0) +
           (fits && layout->fitting_rows == layout->row_count ? 1 : 0);
}

static HeaderLayout best_layout(Finder *finder) {
    HeaderLayout best = {DIALECTS[2], .score = -1};
    const char chosen = finder->rows->options->separator;
    for (size_t i = 0; i < COUNT_OF(DIALECTS); i++) {
        Dialect dialect = DIALECTS[i];
        if (chosen && dialect.decimal_commas && chosen != ',') continue;
        if (chosen) dialect.separator = chosen;
        HeaderLayout layout = {.dialect = dialect};
        const char separator = dialect.separator;
        if (separator != ' ' && !memchr(finder->head->at, separator, text_window_size(finder->head)))
            continue;
        if (layout.dialect.decimal_commas && finder->rows->options->decimal_mark == '.') continue;
        find_header(finder, &layout);
        compare_rows(finder, &layout);
        /* A line of unknown words is a header only if it is as wide as the rows. */
        if (layout.score == 0 && layout.data.start && layout.fitting_rows * 2 < layout.row_count) {
            layout = (HeaderLayout){.dialect = dialect, .data = layout.data};
            compare_rows(finder, &layout);
        }
        if (merit(&layout) > merit(&best)) best = layout;
    }
    return best;
}

static bool keep_row(Finder *finder, Dialect dialect, Line line, HeaderRow *row) {
    cut_line(finder, dialect, &line);
    mend_header(&finder->cut, dialect);
    row->count = held_cells(&finder->cut);
    row->cells = arena_copy(&finder->rows->storage, finder->cut.cells, row->count * sizeof(Cell));
    return row->cells || row_source_out_of_memory(finder->rows);
}

static bool keep_header_rows(Finder *finder, const HeaderLayout *layout, HeaderRows *header) {
    Line above[HEADER_MOST_ROWS_ABOVE] = {{0}}, next = {finder->head->at, 1};
    for (Line line = next; line.start < layout->header.start && cut_line(finder, layout->dialect, &next);
         line = next) {
        if (finder->cut.filled_count < 2 || finder->cut.count + 3 < layout->header_width) continue;
        memmove(above + 1, above, sizeof above - sizeof above[0]);
        above[0] = line;
    }
    for (size_t i = 0; i < HEADER_MOST_ROWS_ABOVE && above[i].start; i++) {
        if (!keep_row(finder, layout->dialect, above[i], &header->above[header->above_count++])) return false;
    }
    next = layout->header;
    cut_line(finder, layout->dialect, &next);
    if (next.start < layout->data.start && !keep_row(finder, layout->dialect, next, &header->below))
        return false;
    if (!keep_row(finder, layout->dialect, layout->header, &header->names)) return false;
    if (layout->row_names == layout->row_count && layout->wider_rows == layout->row_count &&
        header->names.count + 1 == layout->most_width) {
        Cell *cells = arena_allocate(&finder->rows->storage, layout->most_width * sizeof(Cell));
        if (!cells) return row_source_out_of_memory(finder->rows);
        cells[0] = (Cell){0};
        memcpy(cells + 1, header->names.cells, header->names.count * sizeof(Cell));
        header->names = (HeaderRow){cells, layout->most_width};
    }
    /* A comment's mark, and then a separator before the first name. */
    if (dialect_comment_mark(layout->header.start) && header->names.count == layout->most_width + 1 &&
        cell_trimmed(header->names.cells[0]).length == 0) {
        header->names = (HeaderRow){header->names.cells + 1, header->names.count - 1};
    }
    return true;
}

/* Most rows may have more cells than the header has names. Unless that is harmless, cells may have shifted.
 */
static void check_wider_rows(RowSource *rows, const HeaderLayout *layout, size_t *width) {
    const char separator = layout->dialect.separator;
    const bool may_be_decimal = separator == ',' && !layout->has_points && rows->options->decimal_mark != '.';
    const int64_t line = layout->first_wider.number;
    if (layout->wider_rows * (may_be_decimal ? 4 : 2) <= layout->row_count || *width >= layout->most_width)
        return;
    const size_t named = *width;
    *width = layout->most_width;
    if (choice_number(rows->choices.of[ROLE_X]) > 0 || choice_number(rows->choices.of[ROLE_POS]) > 0) return;
    if (may_be_decimal) {
        row_source_doubt(
            rows,
            (Flaw){FLAW_SPLIT_NUMBERS, line,
                   .hint = "if any comma is a decimal mark, write the file again with points or semicolons; "
                           "if none is, the header can name every column"},
            "the row has more cells than the header's %zu, so some commas may be decimal marks", named);
    } else if (separator == ' ' || (separator == ',' && layout->least_width != layout->most_width)) {
        row_source_doubt(rows, (Flaw){FLAW_SPLIT_TEXT, line, .hint = "quotes keep a cell whole"},
                         "the row has more cells than the header's %zu, so some cells may hold %s", named,
                         dialect_name(layout->dialect));
    } else {
        problems_warn(rows->problems, source_name(rows->source), line,
                      "the header names only the first %zu of %zu columns; if it means others, --columns "
                      "ROLE=N chooses by number",
                      named, *width);
    }
}

/* With no header, the first row's keys name the columns, if it has keys. */
static bool keep_keys(Finder *finder, const HeaderLayout *layout, HeaderRow *names) {
    Line line = layout->data;
    cut_line(finder, layout->dialect, &line);
    size_t keyed = 0;
    for (size_t i = 0; i < held_cells(&finder->cut); i++)
        keyed += dialect_key_length(cell_trimmed(finder->cut.cells[i])) > 0;
    finder->rows->has_keys = keyed > 1 && has_keyed_position(&finder->cut);
    if (!finder->rows->has_keys) return true;
    if (!keep_row(finder, layout->dialect, layout->data, names)) return false;
    for (size_t i = 0; i < names->count; i++) {
        const Cell cell = cell_trimmed(names->cells[i]);
        const size_t key = dialect_key_length(cell);
        names->cells[i] = (Cell){cell.text, key ? (uint32_t)key - 1 : 0, QUOTING_NONE};
    }
    return true;
}

static bool apply_layout(Finder *finder, const HeaderLayout *layout) {
    RowSource *rows = finder->rows;
    const TextWindow *head = finder->head;
    /* Any sentence has a few words that could name a column. */
    char room[2];
    if (rows->options->separator && !layout->data.start)
        return row_source_fail(rows, 1, "with --separator %s, it has no rows of numbers",
                               separator_name(rows->options->separator, room));
    if (!layout->data.start &&
        layout->score < CONVINCING_SCORE * (layout->dialect.separator == ' ' ? 2 : 1)) {
        if (!head->is_last && text_count_lines(head->at, head->end) < 8) {
            return row_source_fail(rows, text_count_lines(head->at, head->end) + 1,
                                   "the row is longer than the limit of %d MiB", LIMIT_RECORD_BYTES >> 20);
        }
        const Cell first = {head->at, (uint32_t)strcspn(head->at, "\r\n"), QUOTING_NONE};
        return row_source_stop(
            rows, FLAW_NO_TABLE, 1, NULL,
            "not a replay or a log: it starts \"%s\" and has no rows of numbers, such as time,id,x,y",
            cell_excerpt(first).text);
    }
    Line data = layout->data.start ? layout->data : layout->header;
    if (!layout->data.start) cut_line(finder, layout->dialect, &data);
    rows->dialect = layout->dialect;
    rows->header_line = layout->header.number;
    rows->data_line = data.number;
    rows->data_offset = (size_t)(data.start - head->at);
    rows->stated_rate_hz = preamble_rate_hz(head->at, data.start);
    HeaderRows header = {0};
    if (!layout->header.start) {
        return keep_keys(finder, layout, &header.names) &&
               header_name_columns(rows, &header, rows->has_keys ? header.names.count : layout->most_width);
    }
    if (!keep_header_rows(finder, layout, &header)) return false;
    size_t width = layout->header_width > ROWS_MOST_COLUMNS ? layout->header_width : header.names.count;
    check_wider_rows(rows, layout, &width);
    return header_name_columns(rows, &header, width);
}

bool header_find(RowSource *rows, const TextWindow *head) {
    Finder finder = {
        rows, head, {.cells = malloc(ROWS_MOST_COLUMNS * sizeof(Cell)), .capacity = ROWS_MOST_COLUMNS}};
    if (!finder.cut.cells) return row_source_out_of_memory(rows);
    const HeaderLayout layout = best_layout(&finder);
    /* A table may have JSON for a preamble. */
    const bool is_table = layout.data.start && layout.score > CONVINCING_SCORE &&
                          !is_json_line(layout.data.start) &&
                          !json_rows_cover(head->at, head->end, layout.data.start);
    const bool has_json_lines = strstr(head->at, "\n{\"") && layout.score < CONVINCING_SCORE;
    rows->is_json = (json_rows_may_start(head->at) || has_json_lines) && !is_table;
    const bool good = rows->is_json || apply_layout(&finder, &layout);
    free(finder.cut.cells);
    return good;
}
