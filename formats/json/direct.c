#include "formats/json/direct.h"

#include <math.h>

#include "formats/base/number.h"

static const char *after_digits(const char *start) {
    const char *at = start;
    while (ascii_is_digit(*at)) at++;
    return at > start ? at : NULL;
}

const char *direct_number(const char *at, double *value) {
    int32_t thousandths = 0;
    const char *after = direct_thousandths(at, &thousandths);
    if (after && !ascii_is_digit(*after) && *after != '.' && (*after | 0x20) != 'e') {
        /* Both sides are exact, so the one division rounds correctly. */
        *value = thousandths / 1000.0;
        return after;
    }
    const char *digits = at + (*at == '-'), *end = after_digits(digits);
    if (!end || (*digits == '0' && end > digits + 1)) return NULL;
    if (*end == '.') end = after_digits(end + 1);
    if (end && (*end | 0x20) == 'e') end = after_digits(end + 1 + (end[1] == '-' || end[1] == '+'));
    return end && number_scan(at, end, value) && isfinite(*value) ? end : NULL;
}

/* Moves `*out` past the character, which is never longer than its escape. */
static const char *unescape(const char *at, char **out) {
    static const char SPELLED[] = "\"\\/bfnrt", MEANT[] = "\"\\/\b\f\n\r\t";
    const char *simple = strchr(SPELLED, at[1]);
    if (simple) {
        *(*out)++ = MEANT[simple - SPELLED];
        return at + 2;
    }
    const int32_t unit = json_escaped_unit(at, at + 6);
    const int32_t low = unit >> 10 == 0x36 ? json_escaped_unit(at + 6, at + 12) : -1;
    const bool is_pair = low >> 10 == 0x37;
    if (unit <= 0 || (!is_pair && (unit & 0xf800) == 0xd800)) return NULL;
    *out += utf8_encode((uint32_t)(is_pair ? 0x10000 + ((unit & 0x3ff) << 10 | (low & 0x3ff)) : unit), *out);
    return at + (is_pair ? 12 : 6);
}

static const char *unusual_text(const char *start, size_t most_bytes, Arena *storage, const char **text) {
    const char *end = start;
    for (; *end != '"'; end++) {
        end += *end == '\\';
        if ((uint8_t)*end < ' ') return NULL;
    }
    const size_t length = (size_t)(end - start);
    char *out =
        length <= most_bytes && utf8_is_valid(start, length) ? arena_allocate(storage, length + 1) : NULL;
    if (!out) return NULL;
    *text = out;
    for (const char *at = start; at < end;) {
        if (*at != '\\') {
            *out++ = *at++;
        } else if (!(at = unescape(at, &out))) {
            return NULL;
        }
    }
    *out = '\0';
    return end + 1;
}

/* How many of the next eight bytes are plain ASCII within a text. */
static size_t plain_bytes(const char *at) {
    const uint64_t ones = 0x0101010101010101, bytes = direct_eight_bytes(at);
    /* A borrow spoils only the bytes after the one that is looked for. */
    const uint64_t stops =
        (bytes | (bytes - ' ' * ones) | ((bytes ^ '"' * ones) - ones) | ((bytes ^ '\\' * ones) - ones)) &
        ones << 7;
    return stops ? (size_t)__builtin_ctzll(stops) / 8 : 8;
}

const char *direct_text(const char *at, size_t most_bytes, Arena *storage, const char **text) {
    if (*at++ != '"') return NULL;
    size_t length = 0;
    for (size_t step = 8; step == 8; length += step) step = plain_bytes(at + length);
    if (at[length] != '"') return unusual_text(at, most_bytes, storage, text);
    char *copy = length <= most_bytes ? arena_allocate(storage, (length | 7) + 1) : NULL;
    if (!copy) return NULL;
    for (size_t done = 0; done < length; done += 8) memcpy(copy + done, at + done, 8);
    copy[length] = '\0';
    *text = copy;
    return at + length + 1;
}

const char *direct_boolean(const char *at, bool *value) {
    *value = *at == 't';
    return text_after(at, *value ? "true" : "false");
}
