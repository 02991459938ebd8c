/* Writes numbers without libm or the locale, since the recorder runs inside a game. */
#include <float.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/base/number.h"

/* Every whole number below this is exact in a double, with a digit to spare. */
#define MOST_UNITS 1e15

static const uint32_t UNITS_PER_ONE[] = {1,      10,      100,      1000,      10000,
                                         100000, 1000000, 10000000, 100000000, 1000000000};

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

char *number_spell_whole(char *out, uint64_t value) {
    if (value < 1000) return spell_small(out, value);
    out = value < 1000000 ? spell_small(out, value / 1000) : number_spell_whole(out, value / 1000);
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
    if (decimals == 3) return spell_thousandths(number_spell_whole(out, units / 1000), units % 1000);
    out = number_spell_whole(out, units / UNITS_PER_ONE[decimals]);
    return spell_fraction(out, units % UNITS_PER_ONE[decimals], decimals);
}

/* snprintf and strtod agree on the locale's decimal point, whatever it is; only the copy needs a `.`. */
static char *spell_by_libc(char *out, double value) {
    char local[NUMBER_TEXT_BYTES];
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
    for (int32_t decimals = 3; decimals <= 9 && size * UNITS_PER_ONE[decimals] < MOST_UNITS; decimals += 3) {
        const int64_t units = (int64_t)(size * UNITS_PER_ONE[decimals] + 0.5);
        if ((double)units / UNITS_PER_ONE[decimals] == size)
            return spell_units(out, value < 0, (uint64_t)units, decimals);
    }
    return spell_by_libc(out, value);
}

char *number_spell(char *out, double value, int32_t decimals) {
    if (decimals == DECIMALS_EXACT) return spell_exactly(out, value);
    const double halfway_up = fabs(value) * UNITS_PER_ONE[decimals] + 0.5;
    if (!(halfway_up < MOST_UNITS)) return spell_exactly(out, value);
    return spell_units(out, value < 0, (uint64_t)(int64_t)halfway_up, decimals);
}

NumberText number_rounded(double value, int32_t decimals) {
    NumberText out;
    *number_spell(out.text, value, decimals) = '\0';
    return out;
}

NumberText number_exact(double value) {
    return number_rounded(value, DECIMALS_EXACT);
}

NumberText number_fixed(double value, int32_t decimals) {
    NumberText out = number_rounded(value, decimals);
    char *end = out.text + strlen(out.text), *point = strchr(out.text, '.');
    if (decimals == 0 || strpbrk(out.text, "en")) return out; /* an exponent, or null */
    if (!point) *(point = end++) = '.';
    while (end - point <= decimals) *end++ = '0';
    *end = '\0';
    return out;
}
