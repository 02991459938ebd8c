#include "formats/base/text.h"

#include <stdarg.h>
#include <stdio.h>
#include <string.h>

size_t utf8_decode(const char *text, size_t available, uint32_t *code_point) {
    static const uint32_t SMALLEST[] = {0, 0, 0x80, 0x800, 0x10000};
    if (available == 0) return 0;
    const uint8_t lead = (uint8_t)text[0];
    *code_point = lead;
    if (lead < 0x80) return 1;
    const size_t length = lead >= 0xf0 ? 4 : lead >= 0xe0 ? 3 : 2;
    if (lead < 0xc0 || lead > 0xf4 || length > available) return 0;
    uint32_t value = lead & (0x7fU >> length);
    for (size_t i = 1; i < length; i++) {
        if (((uint8_t)text[i] & 0xc0) != 0x80) return 0;
        value = value << 6 | ((uint8_t)text[i] & 0x3fU);
    }
    if (value < SMALLEST[length] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff)) return 0;
    *code_point = value;
    return length;
}

size_t utf8_encode(uint32_t code_point, char bytes[4]) {
    static const uint32_t LEADS[] = {0, 0, 0xc0, 0xe0, 0xf0};
    const size_t length = code_point < 0x80 ? 1 : code_point < 0x800 ? 2 : code_point < 0x10000 ? 3 : 4;
    for (size_t i = length - 1; i > 0; i--) {
        bytes[i] = (char)(0x80 | (code_point & 0x3f));
        code_point >>= 6;
    }
    bytes[0] = (char)(LEADS[length] | code_point);
    return length;
}

bool utf8_is_valid(const char *text, size_t length) {
    for (size_t at = 0; at < length;) {
        uint32_t code_point = 0;
        const size_t step = (uint8_t)text[at] < 0x80 ? 1 : utf8_decode(text + at, length - at, &code_point);
        if (step == 0) return false;
        at += step;
    }
    return true;
}

size_t utf8_prefix(const char *text, size_t length, size_t most) {
    if (length <= most) return length;
    size_t end = most;
    while (end > 0 && most - end < 3 && ((uint8_t)text[end] & 0xc0) == 0x80) end--;
    return end;
}

bool utf8_is_control(uint32_t code_point) {
    return code_point < 0x20 || (code_point >= 0x7f && code_point < 0xa0) ||
           (code_point >= 0x2028 && code_point <= 0x202e) || (code_point >= 0x2066 && code_point <= 0x2069);
}

void text_copy(char *out, size_t size, const char *text) {
    const size_t length = text ? utf8_prefix(text, strlen(text), size - 1) : 0;
    if (length > 0) memmove(out, text, length);
    out[length] = '\0';
}

void text_copy_printable(char *out, size_t size, const char *text) {
    const size_t length = text ? strlen(text) : 0;
    size_t used = 0;
    for (size_t at = 0; at < length;) {
        uint32_t code_point = 0;
        const size_t step = utf8_decode(text + at, length - at, &code_point);
        char piece[12] = "";
        if (step > 0 && !utf8_is_control(code_point)) {
            memcpy(piece, text + at, step);
        } else {
            text_format(piece, sizeof piece, step > 1 ? "\\u%04x" : "\\x%02x", (unsigned)code_point);
        }
        const size_t piece_length = strlen(piece);
        if (used + piece_length >= size) break;
        memcpy(out + used, piece, piece_length + 1);
        used += piece_length;
        at += step > 0 ? step : 1;
    }
    out[used] = '\0';
}

static PRINTF_LIKE(3, 0) void format_whole_characters(char *out, size_t size, const char *format,
                                                      va_list values) {
    const int wanted = vsnprintf(out, size, format, values);
    if (wanted < 0) out[0] = '\0';
    if (wanted < 0 || (size_t)wanted < size || size < 2) return;
    const size_t last = utf8_prefix(out, size - 1, size - 2);
    uint32_t code_point = 0;
    if (utf8_decode(out + last, size - 1 - last, &code_point) == 0) out[last] = '\0';
}

void text_format(char *out, size_t size, const char *format, ...) {
    va_list values;
    va_start(values, format);
    format_whole_characters(out, size, format, values);
    va_end(values);
}

void text_append(char *out, size_t size, const char *format, ...) {
    const size_t used = strlen(out);
    va_list values;
    va_start(values, format);
    format_whole_characters(out + used, size - used, format, values);
    va_end(values);
}

bool text_equal(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

static int32_t fold_case(char letter) {
    return letter >= 'A' && letter <= 'Z' ? letter + ('a' - 'A') : letter;
}

static bool starts_with_folded(const char *text, const char *start) {
    for (; *start; text++, start++) {
        if (fold_case(*text) != fold_case(*start)) return false;
    }
    return true;
}

bool text_equal_folded(const char *a, const char *b) {
    return a == b || (a && b && strlen(a) == strlen(b) && starts_with_folded(a, b));
}

bool text_contains_folded(const char *text, const char *part) {
    for (; *text; text++) {
        if (starts_with_folded(text, part)) return true;
    }
    return !*part;
}

bool text_ends_with_folded(const char *text, const char *ending) {
    const size_t length = strlen(text), ending_length = strlen(ending);
    return length >= ending_length && starts_with_folded(text + length - ending_length, ending);
}

const char *text_after(const char *text, const char *prefix) {
    const size_t length = strlen(prefix);
    return strncmp(text, prefix, length) == 0 ? text + length : NULL;
}
