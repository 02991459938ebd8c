/* Arrays that grow. A zeroed one is empty. The macros repeat their array: pass a plain lvalue. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdlib.h>

/* For the body of a long loop that runs once. A browser optimises a function only for its next call. */
#define CALLED_IN_TURN __attribute__((noinline))

#define COUNT_OF(table) (sizeof(table) / sizeof((table)[0]))

/* A type argument cannot be put in parentheses. */
#define ARRAY(Type)                                                                                          \
    struct {                                                                                                 \
        Type *items; /* NOLINT(bugprone-macro-parentheses) */                                                \
        size_t count, capacity;                                                                              \
    }

/* `items` with room for `wanted`, updating `*capacity`; or both unchanged when memory ran out. */
void *array_grown(void *items, size_t *capacity, size_t wanted, size_t item_size);

/* Both are false when memory ran out, and leave the array as it was. */
#define ARRAY_RESERVE(array, wanted)                                                                         \
    (((array).items && (wanted) <= (array).capacity) ||                                                      \
     ((array).items = array_grown((array).items, &(array).capacity, (wanted), sizeof *(array).items),        \
      (array).items && (wanted) <= (array).capacity))
#define ARRAY_PUSH(array, ...)                                                                               \
    (ARRAY_RESERVE(array, (array).count + 1) &&                                                              \
     ((array).items[(array).count] = (__VA_ARGS__), ++(array).count))

#define ARRAY_LAST(array) ((array).items[(array).count - 1])
#define ARRAY_SORT(array, compare) array_sort((array).items, (array).count, sizeof *(array).items, compare)
#define ARRAY_FREE(array) (free((array).items), (array).items = NULL, (array).count = (array).capacity = 0)

/* As qsort, but equals keep their order, so that every platform gives the same answers. */
void array_sort(void *items, size_t count, size_t item_size, int (*compare)(const void *, const void *));

/* -1, 0 or 1, for sorting. */
#define COMPARE(a, b) (((a) > (b)) - ((a) < (b)))

int compare_doubles(const void *left, const void *right);
