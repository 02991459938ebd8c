#include "formats/base/natural_order.h"

#include <string.h>

#include "formats/base/array.h"
#include "formats/base/text.h"

#define DIGITS "0123456789"

/* Moves both past their digits. */
static int32_t order_of_numbers(const char **p, const char **q) {
    const char *first = *p + strspn(*p, "0"), *second = *q + strspn(*q, "0");
    const size_t first_length = strspn(first, DIGITS), second_length = strspn(second, DIGITS);
    *p = first + first_length;
    *q = second + second_length;
    if (first_length != second_length) return COMPARE(first_length, second_length);
    return memcmp(first, second, first_length);
}

int32_t natural_order(const char *p, const char *q) {
    const char *in_p = p, *in_q = q;
    while (*in_p || *in_q) {
        const bool at_numbers = ascii_is_digit(*in_p) && ascii_is_digit(*in_q);
        const int32_t order =
            at_numbers ? order_of_numbers(&in_p, &in_q) : (uint8_t)*in_p++ - (uint8_t)*in_q++;
        if (order != 0) return order;
    }
    return strcmp(p, q);
}
