#include "formats/base/array.h"

#include <stdint.h>
#include <string.h>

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

typedef struct {
    size_t item_size;
    int (*compare)(const void *, const void *);
    char *spare; /* for half of the items */
} Sorting;

static inline void copy_item(char *to, const char *from, size_t size) {
    /* With a size that is known, it is one instruction. */
    if (size == sizeof(double)) {
        memcpy(to, from, sizeof(double));
    } else {
        memcpy(to, from, size);
    }
}

static void merge_sort(const Sorting *sorting, char *items, size_t count) {
    if (count < 2) return;
    const size_t size = sorting->item_size, half = count / 2;
    char *second = items + half * size;
    merge_sort(sorting, items, half);
    merge_sort(sorting, second, count - half);
    if (sorting->compare(second - size, second) <= 0) return;

    const char *first = memcpy(sorting->spare, items, half * size);
    const char *const first_end = first + half * size, *const second_end = items + count * size;
    for (; first < first_end && second < second_end; items += size) {
        const bool takes_first = sorting->compare(first, second) <= 0;
        copy_item(items, takes_first ? first : second, size);
        first += takes_first ? size : 0;
        second += takes_first ? 0 : size;
    }
    memcpy(items, first, (size_t)(first_end - first));
}

void array_sort(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *)) {
    if (count < 2) return;
    const Sorting sorting = {item_size, compare, malloc(count / 2 * item_size)};
    if (sorting.spare) {
        merge_sort(&sorting, items, count);
    } else {
        qsort(items, count, item_size, compare);
    }
    free(sorting.spare);
}

int compare_doubles(const void *left, const void *right) {
    return COMPARE(*(const double *)left, *(const double *)right);
}
