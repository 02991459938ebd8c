#include "formats/base/number.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "formats/base/text.h"

/* libc's conversions are exact, and the decimal point is all that a locale changes in them. So the hard cases
 * go to libc spelled as digits and an exponent, with no point. */

#define EXACT_INTEGER_LIMIT 9007199254740992.0
#define MOST_DIGITS 780 /* no later digit changes which double is nearest */

static const double POWERS_OF_TEN[] = {1e0,  1e1,  1e2,  1e3,  1e4,  1e5,  1e6,  1e7,  1e8,  1e9,  1e10, 1e11,
                                       1e12, 1e13, 1e14, 1e15, 1e16, 1e17, 1e18, 1e19, 1e20, 1e21, 1e22};

/* The digits of [text, end), whatever lies between them, times 10 to the `exponent`. */
static double scale_digits(const char *text, const char *end, int64_t exponent) {
    char spelled[MOST_DIGITS + 32];
    size_t count = 0;
    for (; text < end; text++) {
        if (!ascii_is_digit(*text) || (count == 0 && *text == '0')) continue;
        if (count < MOST_DIGITS) {
            spelled[count++] = *text;
        } else {
            exponent++;
        }
    }
    if (count == 0) return 0;
    snprintf(spelled + count, sizeof spelled - count, "e%d",
             (int)fmax(-99999, fmin((double)exponent, 99999)));
    return strtod(spelled, NULL);
}

static const char *scan_exponent(const char *text, const char *end, int64_t *exponent) {
    if (text == end || (*text != 'e' && *text != 'E')) return text;
    const char *at = text + 1;
    const bool negative = at < end && *at == '-';
    if (at < end && (*at == '-' || *at == '+')) at++;
    if (at == end || !ascii_is_digit(*at)) return text;
    int64_t size = 0;
    for (; at < end && ascii_is_digit(*at); at++) {
        if (size < 1000000000) size = size * 10 + (*at - '0');
    }
    *exponent += negative ? -size : size;
    return at;
}

const char *number_scan(const char *text, const char *end, double *value) {
    const bool negative = text < end && *text == '-';
    if (text < end && (*text == '-' || *text == '+')) text++;
    const char *at = text;
    uint64_t mantissa = 0;
    int64_t digits = 0, exponent = 0;
    for (; at < end && ascii_is_digit(*at); at++, digits++) mantissa = mantissa * 10 + (uint64_t)(*at - '0');
    if (at < end && *at == '.') {
        for (at++; at < end && ascii_is_digit(*at); at++, digits++, exponent--) {
            mantissa = mantissa * 10 + (uint64_t)(*at - '0');
        }
    }
    if (digits == 0) return NULL;
    const char *stop = scan_exponent(at, end, &exponent);
    double size = (double)mantissa;
    if (digits > 19 || size >= EXACT_INTEGER_LIMIT || exponent < -22 || exponent > 22) {
        size = scale_digits(text, at, exponent);
    } else {
        size = exponent < 0 ? size / POWERS_OF_TEN[-exponent] : size * POWERS_OF_TEN[exponent];
    }
    *value = negative ? -size : size;
    return stop;
}

bool number_parse(const char *text, double *value) {
    return number_parse_list(text, ',', value, 1);
}

bool number_parse_list(const char *text, char separator, double *values, size_t count) {
    const char *end = text + strlen(text);
    for (size_t i = 0; i < count; i++) {
        if (i > 0 && *text++ != separator) return false;
        while (i > 0 && *text == ' ') text++;
        text = number_scan(text, end, &values[i]);
        if (!text || !isfinite(values[i])) return false;
    }
    return text == end;
}

/* `scaled` is a whole number of units in the last of `decimals` places. */
static NumberText spell_scaled(double scaled, int32_t decimals, bool keep_zeros) {
    uint64_t rest = (uint64_t)fabs(scaled);
    for (; !keep_zeros && decimals > 0 && rest % 10 == 0; decimals--) rest /= 10;
    char backward[NUMBER_TEXT_BYTES];
    size_t count = 0;
    for (int32_t place = 0; rest > 0 || place <= decimals; place++, rest /= 10) {
        if (place == decimals && decimals > 0) backward[count++] = '.';
        backward[count++] = (char)('0' + rest % 10);
    }
    if (scaled < 0) backward[count++] = '-';
    NumberText out = {""};
    for (size_t i = 0; i < count; i++) out.text[i] = backward[count - 1 - i];
    return out;
}

static NumberText spell_significant(double value, int32_t digits) {
    char local[NUMBER_TEXT_BYTES];
    snprintf(local, sizeof local, "%.*g", (int)digits, value);
    NumberText out = {""};
    size_t length = 0;
    for (const char *at = local; *at; at++) {
        if (ascii_is_digit(*at) || *at == '-' || *at == '+' || *at == 'e') {
            out.text[length++] = *at;
        } else if (length == 0 || out.text[length - 1] != '.') {
            out.text[length++] = '.';
        }
    }
    return out;
}

NumberText number_exact(double value) {
    if (!isfinite(value)) return (NumberText){"null"};
    for (int32_t decimals = 3; decimals <= 9; decimals += 6) {
        const double scaled = round(value * POWERS_OF_TEN[decimals]);
        if (fabs(scaled) < 1e15 && scaled / POWERS_OF_TEN[decimals] == value)
            return spell_scaled(scaled, decimals, false);
    }
    for (int32_t digits = 15; digits < 17; digits++) {
        const NumberText out = spell_significant(value, digits);
        double back = 0;
        if (number_parse(out.text, &back) && back == value) return out;
    }
    return spell_significant(value, 17);
}

static NumberText spell_rounded(double value, int32_t decimals, bool keep_zeros) {
    const double scaled = round(value * POWERS_OF_TEN[decimals]);
    return fabs(scaled) < EXACT_INTEGER_LIMIT ? spell_scaled(scaled, decimals, keep_zeros)
                                              : number_exact(value);
}

NumberText number_rounded(double value, int32_t decimals) {
    return spell_rounded(value, decimals, false);
}

NumberText number_fixed(double value, int32_t decimals) {
    return spell_rounded(value, decimals, true);
}
