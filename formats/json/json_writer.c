#include "formats/json/json_writer.h"

#include <float.h>
#include <math.h>
#include <stdio.h>
#include <string.h>

#include "formats/base/text.h"

/* Every whole number below this is exact in a double, with a digit to spare. */
#define JSON_MOST_UNITS 1e15

static const uint32_t UNITS_PER_ONE[] = {1,      10,      100,      1000,      10000,
                                         100000, 1000000, 10000000, 100000000, 1000000000};

static bool is_json_space(char letter) {
    return letter == ' ' || letter == '\n' || letter == '\r' || letter == '\t';
}

void json_write_compact(TextBuffer *json, const char *bytes, size_t length) {
    char *out = buffer_reserve(json, length);
    if (!out) return;
    bool quoted = false, escaped = false;
    for (size_t i = 0; i < length; i++) {
        if (quoted || !is_json_space(bytes[i])) *out++ = bytes[i];
        if (bytes[i] == '"' && !escaped) quoted = !quoted;
        escaped = bytes[i] == '\\' && !escaped;
    }
    buffer_commit(json, out);
}

void json_write_comma(TextBuffer *json) {
    size_t end = json->length;
    while (end > 0 && is_json_space(json->text[end - 1])) end--;
    if (end == 0) return;
    const char last = json->text[end - 1];
    if (last != '[' && last != '{' && last != ',') buffer_add(json, ",");
}

void json_write_key(TextBuffer *json, const char *name) {
    json_write_comma(json);
    json_write_string(json, name);
    buffer_add(json, ":");
}

static void write_escape(TextBuffer *json, uint32_t code_point) {
    static const char PLAIN[] = "\"\\\n\r\t", LETTERS[] = "\"\\nrt";
    const char *known = code_point < 0x80 ? strchr(PLAIN, (int)code_point) : NULL;
    char escape[16];
    if (known) {
        snprintf(escape, sizeof escape, "\\%c", LETTERS[known - PLAIN]);
    } else {
        snprintf(escape, sizeof escape, "\\u%04x", (unsigned)code_point);
    }
    buffer_add(json, escape);
}

void json_write_string(TextBuffer *json, const char *text) {
    buffer_add(json, text ? "\"" : "null");
    if (!text) return;
    const char *end = text + strlen(text), *unwritten = text;
    while (text < end) {
        uint32_t code_point = 0;
        const size_t step = utf8_decode(text, (size_t)(end - text), &code_point);
        if (step > 0 && code_point != '"' && code_point != '\\' && !utf8_is_control(code_point)) {
            text += step;
            continue;
        }
        buffer_add_bytes(json, unwritten, (size_t)(text - unwritten));
        write_escape(json, step > 0 ? code_point : UTF8_REPLACEMENT);
        text += step > 0 ? step : 1;
        unwritten = text;
    }
    buffer_add_bytes(json, unwritten, (size_t)(end - unwritten));
    buffer_add(json, "\"");
}

void json_write_text_member(TextBuffer *json, const char *name, const char *text) {
    if (!text) return;
    json_write_key(json, name);
    json_write_string(json, text);
}

void json_write_bool(TextBuffer *json, bool value) {
    buffer_add(json, value ? "true" : "false");
}

/* Every number below 1000 as three digits, four bytes apart. */
#define DIGITS_1(start)                                                                                      \
    start "0", start "1", start "2", start "3", start "4", start "5", start "6", start "7", start "8",       \
        start "9"
#define DIGITS_2(start)                                                                                      \
    DIGITS_1(start "0"), DIGITS_1(start "1"), DIGITS_1(start "2"), DIGITS_1(start "3"), DIGITS_1(start "4"), \
        DIGITS_1(start "5"), DIGITS_1(start "6"), DIGITS_1(start "7"), DIGITS_1(start "8"),                  \
        DIGITS_1(start "9")
/* The spare row lets a four-byte copy start inside the last one. */
static const char THREE_DIGITS[1001][4] = {DIGITS_2("0"),
                                           DIGITS_2("1"),
                                           DIGITS_2("2"),
                                           DIGITS_2("3"),
                                           DIGITS_2("4"),
                                           DIGITS_2("5"),
                                           DIGITS_2("6"),
                                           DIGITS_2("7"),
                                           DIGITS_2("8"),
                                           DIGITS_2("9"),
                                           ""};

/* Below 1000. Has no branch on the number of digits, which no processor could predict. */
static inline char *spell_small(char *out, uint64_t value) {
    const size_t zeros = (size_t)(value < 100) + (size_t)(value < 10);
    memcpy(out, (const char *)THREE_DIGITS + 4 * value + zeros, 4);
    return out + 3 - zeros;
}

char *json_spell_integer(char *out, uint64_t value) {
    if (value < 1000) return spell_small(out, value);
    out = value < 1000000 ? spell_small(out, value / 1000) : json_spell_integer(out, value / 1000);
    memcpy(out, THREE_DIGITS[value % 1000], 4);
    return out + 3;
}

/* The point and the digits after it, less trailing zeros; nothing if they are all zero. */
static char *spell_fraction(char *out, uint64_t units, int32_t decimals) {
    if (units == 0) return out;
    for (; units % 10 == 0; units /= 10) decimals--;
    *out = '.';
    for (int32_t place = decimals; place > 0; place--, units /= 10) out[place] = (char)('0' + units % 10);
    return out + 1 + decimals;
}

/* The same for the three places that nearly every number in a replay has. */
static inline char *spell_thousandths(char *out, uint64_t units) {
    const char *digits = THREE_DIGITS[units];
    *out = '.';
    memcpy(out + 1, digits, 4);
    return out + (units == 0 ? 0 : 4 - (digits[2] == '0') - ((digits[2] == '0') & (digits[1] == '0')));
}

static inline char *spell_units(char *out, bool negative, uint64_t units, int32_t decimals) {
    *out = '-';
    out += negative & (units > 0);
    if (decimals == 3) return spell_thousandths(json_spell_integer(out, units / 1000), units % 1000);
    out = json_spell_integer(out, units / UNITS_PER_ONE[decimals]);
    return spell_fraction(out, units % UNITS_PER_ONE[decimals], decimals);
}

/* snprintf and strtod agree on the locale's decimal point, whatever it is; only the copy needs a `.`. */
static char *spell_by_libc(char *out, double value) {
    char local[JSON_NUMBER_BYTES];
    for (int digits = 15; digits <= 17; digits++) {
        snprintf(local, sizeof local, "%.*g", digits, value);
        if (strtod(local, NULL) == value) break;
    }
    bool has_point = false;
    for (const char *at = local; *at; at++) {
        if (strchr("0123456789+-e", *at)) {
            *out++ = *at;
        } else if (!has_point) {
            *out++ = '.';
            has_point = true;
        }
    }
    return out;
}

static char *spell_exactly(char *out, double value) {
    const double size = fabs(value);
    if (!(size <= DBL_MAX)) return (char *)memcpy(out, "null", 5) + 4;
    for (int32_t decimals = 3; decimals <= 9 && size * UNITS_PER_ONE[decimals] < JSON_MOST_UNITS;
         decimals += 3) {
        const int64_t units = (int64_t)(size * UNITS_PER_ONE[decimals] + 0.5);
        if ((double)units / UNITS_PER_ONE[decimals] == size)
            return spell_units(out, value < 0, (uint64_t)units, decimals);
    }
    return spell_by_libc(out, value);
}

char *json_spell_number(char *out, double value, int32_t decimals) {
    if (decimals == JSON_EXACT) return spell_exactly(out, value);
    const double halfway_up = fabs(value) * UNITS_PER_ONE[decimals] + 0.5;
    if (!(halfway_up < JSON_MOST_UNITS)) return spell_exactly(out, value);
    return spell_units(out, value < 0, (uint64_t)(int64_t)halfway_up, decimals);
}

void json_write_integer(TextBuffer *json, int64_t value) {
    char *out = buffer_reserve(json, JSON_NUMBER_BYTES);
    if (!out) return;
    if (value < 0) *out++ = '-';
    buffer_commit(json, json_spell_integer(out, value < 0 ? 0 - (uint64_t)value : (uint64_t)value));
}

void json_write_rounded(TextBuffer *json, double value, int32_t decimals) {
    char *out = buffer_reserve(json, JSON_NUMBER_BYTES);
    if (out) buffer_commit(json, json_spell_number(out, value, decimals));
}

void json_write_number(TextBuffer *json, double value) {
    json_write_rounded(json, value, JSON_EXACT);
}
