#include "formats/replay/sample_scan.h"

#include <assert.h>

#include "formats/base/limits.h"
#include "formats/base/number.h"
#include "formats/json/json_scan.h"

/* Each function here takes a place in the text and returns the place after what it read, or NULL. */

#define EXACT_DIGITS 15

static inline uint64_t digit_at(const char *at) {
    return (uint64_t)(uint8_t)*at - '0';
}

static inline const char *skip_space(const char *at, int64_t *line) {
    if ((uint8_t)*at > ' ') return at;
    for (; json_is_space(*at); at++) *line += *at == '\n';
    return at;
}

static inline const char *scan_digits(const char *at, uint64_t *mantissa) {
    const char *start = at;
    for (uint64_t digit = digit_at(at); digit < 10; digit = digit_at(++at))
        *mantissa = *mantissa * 10 + digit;
    return at > start ? at : NULL;
}

static const char *scan_long_number(const char *start, const char *at, double *value) {
    if ((*at | 0x20) == 'e') {
        uint64_t exponent = 0;
        at = scan_digits(at + 1 + (at[1] == '-' || at[1] == '+'), &exponent);
    }
    return at && number_scan(start, at, value) && isfinite(*value) ? at : NULL;
}

static inline const char *scan_number(const char *start, double *value) {
    static const double DIVISORS[2][EXACT_DIGITS + 1] = {
        {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15},
        {-1e0, -1e1, -1e2, -1e3, -1e4, -1e5, -1e6, -1e7, -1e8, -1e9, -1e10, -1e11, -1e12, -1e13, -1e14,
         -1e15}};
    const bool negative = *start == '-';
    const char *digits = start + negative;
    uint64_t mantissa = 0;
    const char *point = scan_digits(digits, &mantissa);
    if (!point || (*digits == '0' && point > digits + 1)) return NULL;
    const char *at = *point == '.' ? scan_digits(point + 1, &mantissa) : point;
    if (!at) return NULL;
    if (at - digits > EXACT_DIGITS || (*at | 0x20) == 'e') return scan_long_number(start, at, value);
    /* Both sides are exact, so the one division rounds correctly. */
    *value = (double)(int64_t)mantissa / DIVISORS[negative][at - point - (at > point)];
    return at;
}

static inline const char *scan_id(const char *start, EntityId *id) {
    uint64_t number = 0;
    const char *at = scan_digits(start, &number);
    if (!at || at - start > 10 || number >= NOBODY || (*start == '0' && at > start + 1)) return NULL;
    *id = (EntityId)number;
    return at;
}

static inline const char *scan_row(const char *at, SampleRow *row, int64_t *line) {
    if (*at != '[') return NULL;
    *row = (SampleRow){0};
    at = scan_id(skip_space(at + 1, line), &row->id);
    if (!at) return NULL;
    uint8_t count = 0;
    for (at = skip_space(at, line); *at == ',' && count < 4; at = skip_space(at, line), count++) {
        double value = 0;
        at = scan_number(skip_space(at + 1, line), &value);
        if (!at || (count < 3 && fabs(value) > LIMIT_COORDINATE)) return NULL;
        *(count < 3 ? &row->pos.values[count] : &row->heading_deg) = value;
    }
    row->has_heading = count == 4;
    row->pos.count = count == 4 ? 3 : count;
    return *at == ']' && count >= 2 ? at + 1 : NULL;
}

/* Rows as recorders write them, with no white space inside, no exponents and no long numbers, get a loop of
 * their own that does half the work. */

/* A comma and a number of at most nine digits and six decimals, so within the limit and exact. */
__attribute__((always_inline)) static inline const char *scan_plain_item(const char *at, double *value) {
    static const double SCALES[] = {1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6};
    if (*at++ != ',') return NULL;
    const char *start = at;
    at += *at == '-';
    const char *digits = at;
    uint64_t mantissa = digit_at(at++), digit = 0;
    if (mantissa > 9) return NULL;
    if (mantissa > 0) {
        for (; (digit = digit_at(at)) < 10; at++) mantissa = mantissa * 10 + digit;
    }
    if (at - digits > 9) return NULL;
    size_t decimals = 0;
    if (*at == '.') {
        for (at++; (digit = digit_at(at + decimals)) < 10; decimals++) mantissa = mantissa * 10 + digit;
        if (decimals - 1 >= COUNT_OF(SCALES) - 1) return NULL;
    }
    const double size = (double)(int64_t)mantissa / SCALES[decimals];
    *value = digits == start ? size : -size;
    return at + decimals;
}

static inline const char *scan_plain_row(const char *at, SampleRow *row) {
    at = *at == '[' ? scan_id(at + 1, &row->id) : NULL;
    if (at) at = scan_plain_item(at, &row->pos.values[0]);
    if (at) at = scan_plain_item(at, &row->pos.values[1]);
    if (!at) return NULL;
    row->pos.values[2] = row->heading_deg = 0;
    row->pos.count = 2;
    row->has_heading = false;
    if (*at == ']') return at + 1;
    at = scan_plain_item(at, &row->pos.values[2]);
    if (!at) return NULL;
    row->pos.count = 3;
    if (*at == ']') return at + 1;
    at = scan_plain_item(at, &row->heading_deg);
    row->has_heading = true;
    return at && *at == ']' ? at + 1 : NULL;
}

/* Stops, rather than failing, before a row that is not plain, is the last, or has no room. */
__attribute__((noinline)) static const char *scan_plain_rows(const char *at, RecordRoom *room) {
    SampleRow *row = room->rows.items + room->rows.count;
    for (const SampleRow *last = room->rows.items + room->rows.capacity - 1; row < last; row++) {
        const char *after = scan_plain_row(at, row);
        if (!after || *after != ',') break;
        at = after + 1;
    }
    room->rows.count = (size_t)(row - room->rows.items);
    return at;
}

static const char *scan_rows(const char *at, RecordRoom *room, int64_t *line) {
    if (*at != '[') return NULL;
    room->rows.count = 0;
    at = skip_space(at + 1, line);
    if (*at == ']') return at + 1;
    for (;; at++) {
        if (!ARRAY_RESERVE(room->rows, room->rows.count + 1)) return NULL;
        at = skip_space(scan_plain_rows(at, room), line);
        at = scan_row(at, &room->rows.items[room->rows.count++], line);
        if (!at) return NULL;
        at = skip_space(at, line);
        if (*at != ',') return *at == ']' ? at + 1 : NULL;
    }
}

static const char *after_key(const char *at, const char *key, int64_t *line) {
    at = text_after(at, key);
    if (!at) return NULL;
    at = skip_space(at, line);
    return *at == ':' ? skip_space(at + 1, line) : NULL;
}

size_t sample_scan(const char *text, RecordRoom *room, Record *record, int64_t *line) {
    enum { HAS_TIME = 1, HAS_TYPE = 2, HAS_ROWS = 4, HAS_ALL = 7 };
    uint32_t found = 0;
    int64_t last_line = *line;
    double seconds = 0;
    const char *at = text;
    for (size_t member = 0; member < 3; member++) {
        if (*at != (member == 0 ? '{' : ',')) return 0;
        const char *key = skip_space(at + 1, &last_line), *value = after_key(key, "\"t\"", &last_line);
        at = NULL;
        if (value) {
            found |= HAS_TIME;
            at = scan_number(value, &seconds);
        } else if ((value = after_key(key, "\"type\"", &last_line)) != NULL) {
            found |= HAS_TYPE;
            at = text_after(value, "\"sample\"");
        } else if ((value = after_key(key, "\"at\"", &last_line)) != NULL) {
            found |= HAS_ROWS;
            at = scan_rows(value, room, &last_line);
        }
        if (!at) return 0;
        at = skip_space(at, &last_line);
    }
    const Millis t = millis_from_seconds(seconds);
    const size_t length = (size_t)(at + 1 - text);
    if (*at != '}' || found != HAS_ALL || t < 0 || t > LIMIT_DURATION_MS || length > LIMIT_RECORD_BYTES)
        return 0;
    *record = (Record){.t = t, .type = RECORD_SAMPLE, .sample = {room->rows.items, room->rows.count}};
    assert(last_line >= *line && room->rows.count <= room->rows.capacity);
    *line = last_line;
    return length;
}
