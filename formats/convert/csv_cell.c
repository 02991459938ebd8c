#include "formats/convert/csv_cell.h"

#include <string.h>

#include "formats/json/json_writer.h"

/* A spreadsheet would run text that starts like a formula, so such text gets an apostrophe. So does text that
 * starts with one, which lets a reader always take the first off. */
void csv_spell_text(TextBuffer *row, const char *text) {
    const size_t length = text ? strlen(text) : 0;
    if (length == 0) return;
    const bool needs_quotes = strpbrk(text, ",;\"\t\r\n") || text[0] == ' ' || text[length - 1] == ' ';
    buffer_add(row, needs_quotes ? "\"" : "");
    buffer_add(row, strchr("=+-@\t\r'", text[0]) ? "'" : "");
    for (size_t i = 0; i < length; i++)
        buffer_add_bytes(row, text[i] == '"' ? "\"\"" : &text[i], 1 + (text[i] == '"'));
    buffer_add(row, needs_quotes ? "\"" : "");
}

void csv_text(TextBuffer *row, const char *text) {
    csv_spell_text(row, text);
    buffer_add(row, ",");
}

void csv_number(TextBuffer *row, double number) {
    if (!isnan(number)) json_write_number(row, number);
    buffer_add(row, ",");
}

void csv_id(TextBuffer *row, EntityId id) {
    csv_number(row, id == NOBODY ? NAN : (double)id);
}

void csv_value(TextBuffer *row, Value value) {
    switch (value.type) {
    case VALUE_NUMBER: csv_number(row, value.number); break;
    case VALUE_TEXT: csv_text(row, value.text); break;
    case VALUE_BOOLEAN: csv_text(row, value.boolean ? "true" : "false"); break;
    default: csv_text(row, NULL); break;
    }
}

void csv_position(TextBuffer *row, const WorldPoint *pos) {
    csv_number(row, pos ? pos->x : NAN);
    csv_number(row, pos ? pos->y : NAN);
    csv_number(row, pos ? pos->z : NAN);
}

void csv_end_row(TextBuffer *row) {
    if (!row->failed && row->length > 0) row->text[row->length - 1] = '\n';
}
