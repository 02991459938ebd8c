/* Reads ordinary JSON values straight from the text, to the same bits as json.h would. Each function takes a
 * place in the text and returns the place after what it read, or NULL for anything unusual or wrong, which
 * is left to json.h. The text ends in a NUL, and DIRECT_PADDING more bytes may be read after that. */
#pragma once

#include <string.h>

#include "formats/base/arena.h"
#include "formats/json/json_scan.h"

#define DIRECT_PADDING 16

/* Adds the line ends that it passes to `*line`. */
static inline const char *direct_space(const char *at, int64_t *line) {
    if ((uint8_t)*at > ' ') return at;
    for (; json_is_space(*at); at++) *line += *at == '\n';
    return at;
}

/* The first is the lowest. */
static inline uint64_t direct_eight_bytes(const char *at) {
    uint64_t bytes = 0;
    memcpy(&bytes, at, sizeof bytes);
    return __BYTE_ORDER__ == __ORDER_LITTLE_ENDIAN__ ? bytes : __builtin_bswap64(bytes);
}

/* Any finite number. */
const char *direct_number(const char *at, double *value);

static inline uint32_t direct_digit(const char *at) {
    return (uint32_t)(uint8_t)*at - '0';
}

/* A number of at most six digits and three decimals, but for -0. The caller sees whether more of it follows.
 */
__attribute__((always_inline)) static inline const char *direct_thousandths(const char *at,
                                                                            int32_t *thousandths) {
    const bool is_negative = *at == '-';
    if (is_negative) at++;
    uint32_t whole = direct_digit(at++), size = 0;
    if (whole > 9) return NULL;
    for (uint32_t digit; whole - 1 < 100000 - 1 && (digit = direct_digit(at)) < 10; at++)
        whole = whole * 10 + digit;
    if (*at == '.') {
        /* With no branch on how many decimals there are, which the processor would guess wrong too often. */
        const uint32_t bytes = (uint32_t)direct_eight_bytes(at + 1) ^ 0x30303030;
        const uint32_t others = ((bytes + 0x76767676) | bytes | 0x80000000) & 0x80808080;
        if (others & 0x80) return NULL;
        const uint32_t decimals = bytes & (((others & (0 - others)) >> 7) - 1);
        /* The second product puts ten times one byte, plus the next, in a byte. */
        size = (decimals & 0xff) * 100 + ((decimals >> 8) * 0x0a01 >> 8 & 0xff);
        at += 1 + (uint32_t)__builtin_ctz(others) / 8;
    }
    size += whole * 1000;
    *thousandths = is_negative ? -(int32_t)size : (int32_t)size;
    return is_negative && size == 0 ? NULL : at;
}

/* Digits alone, below UINT32_MAX. The caller sees whether a point or an exponent follows. */
static inline const char *direct_index(const char *start, uint32_t *index) {
    uint64_t number = 0;
    const char *at = start;
    for (uint32_t digit; (digit = direct_digit(at)) < 10; at++) number = number * 10 + digit;
    if (at == start || at - start > 10 || number >= UINT32_MAX || (*start == '0' && at > start + 1))
        return NULL;
    *index = (uint32_t)number;
    return at;
}

/* A text that needs no mending and is spelled in at most `most_bytes`, as a copy in `storage`. */
const char *direct_text(const char *at, size_t most_bytes, Arena *storage, const char **text);
const char *direct_boolean(const char *at, bool *value);

static inline const char *direct_null(const char *at) {
    return memcmp(at, "null", 4) == 0 ? at + 4 : NULL;
}

/* Walks a list or an object:
 *
 *     for (DirectWalk walk = direct_open(&at, '[', line); direct_next(&walk, &at);) at = read_item(at);
 *
 * Afterwards `at` is past the closing bracket, or NULL. */
typedef struct {
    bool is_first;
    char closer;
    int64_t *line;
} DirectWalk;

static inline DirectWalk direct_open(const char **at, char opener, int64_t *line) {
    *at = **at == opener ? direct_space(*at + 1, line) : NULL;
    return (DirectWalk){true, opener == '[' ? ']' : '}', line};
}

static inline bool direct_next(DirectWalk *walk, const char **at) {
    if (!*at) return false;
    const char *next = direct_space(*at, walk->line);
    const bool is_first = walk->is_first, goes_on = *next != walk->closer && (is_first || *next == ',');
    walk->is_first = false;
    *at = goes_on ? direct_space(next + !is_first, walk->line) : *next == walk->closer ? next + 1 : NULL;
    return goes_on;
}

static inline const char *direct_colon(const char *at, int64_t *line) {
    at = direct_space(at, line);
    return *at == ':' ? direct_space(at + 1, line) : NULL;
}

/* `word` between quotes, with no escape. */
static inline const char *direct_word(const char *at, const char *word) {
    if (*at++ != '"') return NULL;
    for (; *word; word++, at++) {
        if (*at != *word) return NULL;
    }
    return *at == '"' ? at + 1 : NULL;
}
