#include "formats/import/rows/time_cell.h"

#include <math.h>

#include "formats/base/number.h"

/* 1.5s or 40 ms. */
static bool read_with_unit(const char *text, double *seconds) {
    const char *at = number_scan(text, text + strlen(text), seconds);
    if (!at || !isfinite(*seconds)) return false;
    at += *at == ' ';
    if (word_is_in(at, "ms")) *seconds /= 1000;
    return word_is_in(at, "s sec ms");
}

static CellResult keep_date(Date date, TimeCell *time_cell) {
    *time_cell = (TimeCell){date.seconds, date.has_zone ? TIME_FORM_UTC_DATE : TIME_FORM_LOCAL_DATE,
                            date.day_first_shift_s};
    return CELL_READ;
}

/* No epoch time is of this size. */
static bool has_size_of_compact_date(double value) {
    return (value > 1.97e13 && value < 2.1e13) || (value > 1.97e16 && value < 2.1e16);
}

/* Date formatters put a no-break space, or a narrow one, after the day and before AM. */
static void copy_with_plain_spaces(char *out, Cell cell) {
    for (size_t at = 0; at < cell.length;) {
        uint32_t code_point = 0;
        const size_t size = utf8_decode(cell.text + at, cell.length - at, &code_point);
        const bool is_space = size > 0 && (code_point == 0xa0 || code_point == 0x202f);
        *out++ = (char)(is_space ? ' ' : cell.text[at]);
        at += is_space ? size : 1;
    }
    *out = '\0';
}

CellResult time_cell_read(Cell cell, char mark, TimeCell *time_cell) {
    *time_cell = (TimeCell){0};
    const CellResult result = cell_number(cell, mark, &time_cell->value);
    if (result == CELL_READ && !isfinite(time_cell->value)) return CELL_BAD;
    Date date;
    if (result == CELL_READ && has_size_of_compact_date(time_cell->value)) {
        cell = cell_trimmed(cell);
        if (date_parse_compact(cell.text, cell.length, &date)) return keep_date(date, time_cell);
    }
    if (result != CELL_BAD) return result;
    char text[64];
    cell = cell_trimmed(cell);
    if (cell.length > 2 && cell.text[0] == '[' && cell.text[cell.length - 1] == ']') {
        cell = (Cell){cell.text + 1, cell.length - 2, cell.quoting};
    }
    if (cell.length >= sizeof text) return CELL_BAD;
    copy_with_plain_spaces(text, cell);
    if (date_parse(text, &date)) return keep_date(date, time_cell);
    time_cell->form = TIME_FORM_CLOCK;
    return date_parse_clock(text, &time_cell->value) || read_with_unit(text, &time_cell->value) ? CELL_READ
                                                                                                : CELL_BAD;
}
