#include "formats/import/columns/conditions.h"

#include <math.h>

bool conditions_find(Conditions *conditions, RowSource *rows) {
    conditions->count = 0;
    for (size_t i = 0; i < IMPORT_MOST_CONDITIONS && rows->options->where[i]; i++) {
        Cell value = cell_of(rows->options->where[i]), name = {0};
        choices_next(&value, '=', &name);
        const bool is_denied = name.length > 0 && name.text[name.length - 1] == '!';
        name = cell_trimmed((Cell){name.text, name.length - is_denied, QUOTING_NONE});
        uint32_t column = choice_number(name) && rows->purpose == ROWS_OF_EVENTS
                              ? NO_COLUMN
                              : row_source_find_column(rows, name);
        if (column == NO_COLUMN && rows->purpose == ROWS_OF_EVENTS) continue;
        if (!row_source_need_column(rows, name, "--where", &column)) return false;
        conditions->items[conditions->count++] = (Condition){column, cell_trimmed(value), is_denied};
    }
    return true;
}

/* 7 is 7.0, but two long ids are compared digit by digit. */
static bool cells_agree(Cell found, Cell wanted) {
    if (found.length == wanted.length &&
        (found.length == 0 || memcmp(found.text, wanted.text, found.length) == 0))
        return true;
    double a = 0, b = 0;
    if (cell_number(wanted, '.', &b) == CELL_READ && fabs(b) < 1e15)
        return cell_number(found, 0, &a) == CELL_READ && a == b;
    CellText first, second;
    cell_text(found, &first);
    cell_text(wanted, &second);
    return text_equal_folded(first.text, second.text);
}

bool conditions_hold(const Conditions *conditions, const Row *row) {
    for (size_t i = 0; i < conditions->count; i++) {
        const Condition *condition = &conditions->items[i];
        if (cells_agree(row_cell(row, condition->column), condition->value) == condition->is_denied)
            return false;
    }
    return true;
}
