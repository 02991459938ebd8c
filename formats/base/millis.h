/* The one time type: whole milliseconds from the start of the match. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int64_t Millis;

/* Later than any time in a replay, and safe to add to. */
#define MILLIS_FOREVER ((Millis)1 << 48)

typedef struct {
    char text[32];
} TimeText;

static inline double millis_to_seconds(Millis t) {
    return (double)t / 1000.0;
}

static inline Millis millis_min(Millis a, Millis b) {
    return a < b ? a : b;
}

static inline Millis millis_max(Millis a, Millis b) {
    return a > b ? a : b;
}

static inline Millis millis_clamp(Millis t, Millis low, Millis high) {
    return millis_max(low, millis_min(t, high));
}

/* The nearest millisecond, halves up, within ±MILLIS_FOREVER. NaN gives 0. */
Millis millis_from_seconds(double seconds);

/* Reads `84.2`, `1:24.2` or `1:01:24.2`, perhaps negative. */
bool millis_parse(const char *text, Millis *t);

/* `1:24.2`, with hours if there are any. `decimals` is 0 to 3; the rest is cut off, as a clock does. */
TimeText millis_format(Millis t, int32_t decimals);

/* For sorting. */
int millis_compare(const void *left, const void *right);
/* How many of `count` items, sorted by a Millis that is their first member, are at or before `t`. */
size_t millis_count_until(const void *items, size_t count, size_t item_size, Millis t);
#define COUNT_UNTIL(array, t) millis_count_until((array).items, (array).count, sizeof *(array).items, t)
