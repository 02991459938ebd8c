#include "formats/base/array.h"

#include <stdint.h>

void *array_grown(void *items, size_t *capacity, size_t wanted, size_t item_size) {
    /* Starts at one, since a replay may hold a million arrays of a single item. */
    size_t roomy = *capacity + *capacity / 2 + 1;
    if (roomy < wanted) roomy = wanted;
    if (roomy > PTRDIFF_MAX / item_size) return items;
    void *grown = realloc(items, roomy * item_size);
    if (!grown) return items;
    *capacity = roomy;
    return grown;
}

int compare_doubles(const void *left, const void *right) {
    return COMPARE(*(const double *)left, *(const double *)right);
}
