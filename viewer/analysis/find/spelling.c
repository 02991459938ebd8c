#include "viewer/analysis/find/spelling.h"

#include <string.h>

#include "formats/platform/platform.h"

/* Slips are counted in this many letters of a name. */
#define MOST_LETTERS 48

/* The letter at `*text`, folded; 0 at the end. */
static uint32_t take_letter(const char **text) {
    const uint8_t byte = (uint8_t) * *text;
    if (byte < 0x80) {
        *text += byte != 0;
        return byte >= 'A' && byte <= 'Z' ? byte + ('a' - 'A') : byte;
    }
    uint32_t letter = 0;
    const size_t length = utf8_decode(*text, strnlen(*text, 4), &letter);
    *text += length > 0 ? length : 1;
    return length > 0 ? platform_fold_letter(letter) : UTF8_REPLACEMENT;
}

/* What follows `start`, or NULL. */
static const char *text_after_folded(const char *text, const char *start) {
    while (*start) {
        if (take_letter(&text) != take_letter(&start)) return NULL;
    }
    return text;
}

bool spelling_equal(const char *a, const char *b) {
    const char *rest = a && b ? text_after_folded(a, b) : NULL;
    return rest && !*rest;
}

bool spelling_starts_with(const char *text, const char *start) {
    return text_after_folded(text, start) != NULL;
}

bool spelling_contains(const char *text, const char *part) {
    while (!spelling_starts_with(text, part)) {
        if (take_letter(&text) == 0) return false;
    }
    return true;
}

static size_t fold(const char *text, uint32_t letters[MOST_LETTERS]) {
    size_t count = 0;
    while (*text && count < MOST_LETTERS) letters[count++] = take_letter(&text);
    return count;
}

static size_t least(size_t a, size_t b) {
    return a < b ? a : b;
}

/* The edit distance, where swapping two neighbours is one slip. */
static size_t count_slips(const char *typed, const char *name) {
    uint32_t p[MOST_LETTERS], q[MOST_LETTERS];
    const size_t p_count = fold(typed, p), q_count = fold(name, q);
    size_t slips[MOST_LETTERS + 1][MOST_LETTERS + 1];
    for (size_t j = 0; j <= q_count; j++) slips[0][j] = j;
    for (size_t i = 1; i <= p_count; i++) {
        slips[i][0] = i;
        for (size_t j = 1; j <= q_count; j++) {
            size_t best = least(slips[i - 1][j], slips[i][j - 1]) + 1;
            best = least(best, slips[i - 1][j - 1] + (p[i - 1] != q[j - 1]));
            if (i > 1 && j > 1 && p[i - 1] == q[j - 2] && p[i - 2] == q[j - 1])
                best = least(best, slips[i - 2][j - 2] + 1);
            slips[i][j] = best;
        }
    }
    return slips[p_count][q_count];
}

bool nearest_offer(Nearest *nearest, const char *name) {
    size_t slips = count_slips(nearest->typed, name);
    /* Someone who types `hall` for `Great hall` has made one mistake, not six. */
    if (strlen(nearest->typed) >= 3 && spelling_contains(name, nearest->typed)) slips = least(slips, 1);
    if (nearest->name && slips >= nearest->slips) return false;
    nearest->name = name;
    nearest->slips = slips;
    return true;
}

bool nearest_is_close(const Nearest *nearest) {
    uint32_t letters[MOST_LETTERS];
    return nearest->name && nearest->slips <= least((fold(nearest->typed, letters) + 1) / 4, 2);
}
