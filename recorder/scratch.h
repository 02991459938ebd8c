/* Growing lists and short-lived copies, on the game's allocator. Both keep their memory when emptied, so a
 * steady game makes no allocations. */
#pragma once

#include <stdint.h>

#include "formats/base/allocator.h"
#include "formats/base/array.h"

/* `items` with a larger `*capacity`; or both unchanged when memory ran out. */
void *list_grown(Allocator allocator, void *items, size_t *capacity, size_t item_size);

/* Makes room for one more item in an ARRAY. False when memory ran out. */
#define LIST_MAKE_ROOM(allocator, list)                                                                      \
    ((list).count < (list).capacity ||                                                                       \
     ((list).items = list_grown(allocator, (list).items, &(list).capacity, sizeof *(list).items),            \
      (list).count < (list).capacity))

#define SCRATCH_MOST_BYTES 32768

/* Pieces that stay where they are until it is cleared. A zeroed one is empty. */
typedef struct {
    struct ScratchBlock *first, *current;
    size_t used;
} Scratch;

/* `size` is at most SCRATCH_MOST_BYTES. NULL when memory ran out. */
void *scratch_take(Scratch *scratch, Allocator allocator, size_t size);
/* A copy that is valid UTF-8 and no longer than a name may be. NULL when memory ran out. */
const char *scratch_copy_name(Scratch *scratch, Allocator allocator, const char *text);
void scratch_clear(Scratch *scratch);
void scratch_free(Scratch *scratch, Allocator allocator);
