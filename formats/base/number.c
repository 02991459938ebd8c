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
