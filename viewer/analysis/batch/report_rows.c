#include "viewer/analysis/batch/report_rows.h"

#include "formats/base/array.h"
#include "formats/base/number.h"
#include "formats/base/text.h"

#define JSON_DECIMALS 3

/* Whether the value should now be written as JSON. */
static bool begin_member(ReportRows *rows, ReportColumn column) {
    if (!rows->as_json || !column.key) return false;
    if (!rows->in_row) buffer_add(&rows->text, "{");
    rows->in_row = true;
    json_write_key(&rows->text, column.key);
    return true;
}

static void add_cell(ReportRows *rows, ReportColumn column, const char *side, const char *text) {
    if (rows->as_json || !column.heading) return;
    const char *const parts[] = {column.heading, text};
    buffer_add(&rows->text, side);
    for (size_t i = 0; i < COUNT_OF(parts); i++) {
        char printable[REPORT_CELL_BYTES];
        text_copy_printable(printable, sizeof printable, parts[i]);
        buffer_add(&rows->text, printable);
        buffer_add(&rows->text, "\t");
    }
}

void rows_text(ReportRows *rows, ReportColumn column, const char *text) {
    if (begin_member(rows, column)) json_write_string(&rows->text, text);
    add_cell(rows, column, FLUSH_LEFT, text);
}

void rows_number(ReportRows *rows, ReportColumn column, double value, int32_t decimals) {
    if (begin_member(rows, column)) json_write_rounded(&rows->text, value, JSON_DECIMALS);
    if (!rows->as_json)
        add_cell(rows, column, FLUSH_RIGHT, isnan(value) ? "-" : number_fixed(value, decimals).text);
}

void rows_count(ReportRows *rows, ReportColumn column, size_t count, bool is_shown) {
    if (begin_member(rows, column)) json_write_integer(&rows->text, (int64_t)count);
    if (!rows->as_json) add_cell(rows, column, FLUSH_RIGHT, is_shown ? number_exact((double)count).text : "");
}

void rows_numbers(ReportRows *rows, ReportColumn column, const NamedNumber *numbers, size_t count) {
    if (begin_member(rows, column)) {
        buffer_add(&rows->text, "{");
        for (size_t i = 0; i < count; i++) {
            json_write_key(&rows->text, numbers[i].name);
            json_write_number(&rows->text, numbers[i].value);
        }
        buffer_add(&rows->text, "}");
    }
    char text[REPORT_CELL_BYTES] = "";
    for (size_t i = 0; !rows->as_json && i < count; i++) {
        text_append(text, sizeof text, "%s%s %s", i > 0 ? ", " : "", numbers[i].name,
                    number_rounded(numbers[i].value, JSON_DECIMALS).text);
    }
    add_cell(rows, column, FLUSH_LEFT, text);
}

void rows_change(ReportRows *rows, ReportColumn column, double value, int32_t decimals) {
    if (begin_member(rows, column)) json_write_rounded(&rows->text, value, JSON_DECIMALS);
    char text[NUMBER_TEXT_BYTES + 1];
    text_format(text, sizeof text, "%s%s", value > 0 ? "+" : "", number_fixed(value, decimals).text);
    add_cell(rows, column, FLUSH_RIGHT, text);
}

void rows_time(ReportRows *rows, ReportColumn column, double seconds) {
    if (begin_member(rows, column)) json_write_rounded(&rows->text, seconds, JSON_DECIMALS);
    if (rows->as_json) return;
    add_cell(rows, column, FLUSH_RIGHT,
             isnan(seconds) ? "-" : millis_format(millis_from_seconds(seconds), 1).text);
}

void rows_place(ReportRows *rows, ReportColumn column, WorldPoint pos, Axes axes) {
    if (begin_member(rows, column)) {
        const double values[] = {pos.x, pos.y, pos.z};
        for (size_t i = 0; i < COUNT_OF(values); i++) {
            buffer_add(&rows->text, i == 0 ? "[" : ",");
            json_write_rounded(&rows->text, values[i], JSON_DECIMALS);
        }
        buffer_add(&rows->text, "]");
    }
    const PlanePoint at = axes_to_plane(axes, pos);
    char text[2 * NUMBER_TEXT_BYTES + 2];
    text_format(text, sizeof text, "%s, %s", number_fixed(at.a, 1).text, number_fixed(at.b, 1).text);
    add_cell(rows, column, FLUSH_RIGHT, text);
}

TextBuffer *rows_json(ReportRows *rows, const char *key) {
    return begin_member(rows, (ReportColumn){key, NULL}) ? &rows->text : NULL;
}

void rows_end(ReportRows *rows) {
    buffer_add(&rows->text, rows->as_json ? "}\n" : "\n");
    rows->in_row = false;
}

void rows_free(ReportRows *rows) {
    buffer_free(&rows->text);
}
