#include "formats/import/rows/header_names.h"

#define NAME_BYTES (2 * LIMIT_NAME_BYTES + 32)

static Cell cell_at(const HeaderRow *row, size_t column) {
    return column < row->count ? cell_trimmed(row->cells[column]) : (Cell){0};
}

/* A label written once over several columns, as merged cells are saved. */
static Cell label_over(const HeaderRow *row, size_t column) {
    for (size_t back = 0; back < 8 && back <= column; back++) {
        if (cell_at(row, column - back).length > 0) return cell_at(row, column - back);
    }
    return (Cell){0};
}

static bool same_cells(Cell a, Cell b) {
    return a.length == b.length && (a.length == 0 || memcmp(a.text, b.text, a.length) == 0);
}

static bool rename_column(RowSource *rows, size_t index, const char *name) {
    Column *column = &rows->columns.items[index];
    column->name = arena_copy_text(&rows->storage, name);
    title_parse(name, &column->title);
    return column->name || row_source_out_of_memory(rows);
}

static bool add_named(RowSource *rows, const HeaderRows *header, size_t index) {
    CellText name, unit;
    cell_text(cell_at(&header->names, index), &name);
    cell_text(cell_at(&header->below, index), &unit);
    rows->has_windows_1252 |= name.is_windows_1252 || unit.is_windows_1252;
    for (size_t i = 0; !*name.text && i < header->above_count; i++) {
        ColumnTitle title;
        cell_text(cell_at(&header->above[i], index), &name);
        title_parse(name.text, &title);
        bool has_role = false;
        for (Role role = 0; role <= ROLE_TEAM; role++) has_role |= title_has_role(&title, role);
        if (!has_role) name.text[0] = '\0';
    }
    char whole[NAME_BYTES];
    const ColumnUnit *known = *name.text ? column_unit_parse(unit.text) : NULL;
    text_format(whole, sizeof whole, "%s%s%s%s", name.text, known ? " [" : "", known ? known->name : "",
                known ? "]" : "");
    if (header->names.count == 0 || (rows->has_keys && !*whole))
        text_format(whole, sizeof whole, "%zu", index + 1);
    return row_source_add_column(rows, whole);
}

static bool is_first_axis(const RowSource *rows, size_t column) {
    return rows->columns.items[column].title.axis == 0;
}

/* How often the label changes from one x column to the next. */
static size_t count_changes(const RowSource *rows, const HeaderRow *row) {
    size_t changes = 0;
    Cell last = {0};
    for (size_t i = 0; i < rows->columns.count; i++) {
        if (!is_first_axis(rows, i)) continue;
        changes += !same_cells(label_over(row, i), last);
        last = label_over(row, i);
    }
    return changes;
}

/* Under `Ann,,Bob,` the columns `x,y,x,y` become `Ann x`, `Ann y` and so on. `*used` is that row. */
static bool prefix_repeated_axes(RowSource *rows, const HeaderRows *header, const HeaderRow **used) {
    size_t repeats = 0;
    const char *first = NULL;
    for (size_t i = 0; i < rows->columns.count; i++) {
        const char *key = rows->columns.items[i].title.key;
        if (!is_first_axis(rows, i)) continue;
        if (!first) first = key;
        repeats += text_equal(key, first);
    }
    size_t most_changes = 1;
    for (size_t i = 0; repeats > 1 && i < header->above_count; i++) {
        const size_t changes = count_changes(rows, &header->above[i]);
        if (changes > most_changes) *used = &header->above[i];
        if (changes > most_changes) most_changes = changes;
    }
    for (size_t i = 0; *used && i < rows->columns.count; i++) {
        const Column *column = &rows->columns.items[i];
        if (title_has_role(&column->title, ROLE_TIME) || title_has_role(&column->title, ROLE_FRAME)) continue;
        CellText label;
        char whole[NAME_BYTES];
        cell_text(label_over(*used, i), &label);
        rows->has_windows_1252 |= label.is_windows_1252;
        text_format(whole, sizeof whole, "%s %s", label.text, column->name);
        if (*label.text && *column->name && !rename_column(rows, i, whole)) return false;
    }
    return true;
}

/* In a table that names no coordinates, `Ann,,Bob,` stands over an x and a y each, and `Ball,,` over a z too.
 */
static bool name_unnamed_axes(RowSource *rows) {
    const size_t count = rows->columns.count;
    for (size_t i = 0; i < count; i++) {
        if (is_first_axis(rows, i)) return true;
    }
    for (size_t i = 0; i + 1 < count; i++) {
        const Column *columns = &rows->columns.items[i];
        const char *owner = columns->name;
        bool has_role = columns->title.axis != NO_AXIS || (columns->title.names_place && i + 2 == count);
        for (Role role = 0; role < ROLE_COUNT; role++) has_role |= title_has_role(&columns->title, role);
        if (!*owner || *columns[1].name || has_role) continue;
        const size_t axes = i + 2 < count && !*columns[2].name ? 3 : 2;
        for (size_t axis = 0; axis < axes; axis++) {
            char whole[NAME_BYTES];
            text_format(whole, sizeof whole, "%s %c", owner, "xyz"[axis]);
            if (!rename_column(rows, i + axis, whole)) return false;
        }
    }
    return true;
}

/* A row of teams has words, and fewer different ones than there are entities. */
static bool is_row_of_groups(const RowSource *rows, const HeaderRow *row) {
    size_t entities = 0, labelled = 0;
    for (size_t i = 0; i < rows->columns.count; i++) {
        double number = 0;
        if (!is_first_axis(rows, i)) continue;
        if (cell_number(cell_at(row, i), '.', &number) == CELL_READ) return false;
        entities++;
        labelled += cell_at(row, i).length > 0;
    }
    return labelled > 1 && count_changes(rows, row) < entities;
}

static bool set_groups(RowSource *rows, const HeaderRow *row) {
    for (size_t i = 0; i < rows->columns.count; i++) {
        CellText label;
        cell_text(label_over(row, i), &label);
        if (!is_first_axis(rows, i) || !*label.text) continue;
        rows->columns.items[i].group = arena_copy_text(&rows->storage, label.text);
        if (!rows->columns.items[i].group) return row_source_out_of_memory(rows);
    }
    return true;
}

bool header_name_columns(RowSource *rows, const HeaderRows *header, size_t width) {
    for (size_t i = 0; i < width; i++) {
        if (!add_named(rows, header, i)) return false;
    }
    const HeaderRow *owners = NULL;
    if (!prefix_repeated_axes(rows, header, &owners)) return false;
    if (rows->purpose == ROWS_OF_POSITIONS && !name_unnamed_axes(rows)) return false;
    for (size_t i = 0; i < header->above_count; i++) {
        const HeaderRow *row = &header->above[i];
        if (row != owners && is_row_of_groups(rows, row)) return set_groups(rows, row);
    }
    return true;
}
