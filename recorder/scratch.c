#include "recorder/scratch.h"

#include <string.h>

#include "formats/base/limits.h"
#include "formats/base/text.h"

#define LIST_FIRST_CAPACITY 32

typedef struct ScratchBlock {
    struct ScratchBlock *next;
    double slots[SCRATCH_MOST_BYTES / sizeof(double)]; /* aligned for anything that a record holds */
} ScratchBlock;

void *list_grown(Allocator allocator, void *items, size_t *capacity, size_t item_size) {
    /* Indexes into these lists are 32 bits wide. */
    if (*capacity > UINT32_MAX / 4 || *capacity > SIZE_MAX / 4 / item_size) return items;
    const size_t wanted = *capacity > 0 ? 2 * *capacity : LIST_FIRST_CAPACITY;
    void *grown = allocator_resize(allocator, items, wanted * item_size);
    if (!grown) return items;
    *capacity = wanted;
    return grown;
}

void *scratch_take(Scratch *scratch, Allocator allocator, size_t size) {
    const size_t slots = (size + sizeof(double) - 1) / sizeof(double);
    if (!scratch->current || scratch->used + slots > COUNT_OF(scratch->current->slots)) {
        ScratchBlock **next = scratch->current ? &scratch->current->next : &scratch->first;
        if (!*next) {
            *next = allocator_resize(allocator, NULL, sizeof **next);
            if (!*next) return NULL;
            (*next)->next = NULL;
        }
        scratch->current = *next;
        scratch->used = 0;
    }
    scratch->used += slots;
    return scratch->current->slots + scratch->used - slots;
}

const char *scratch_copy_name(Scratch *scratch, Allocator allocator, const char *text) {
    /* Repair comes before shortening, because each invalid byte grows to three. */
    char repaired[LIMIT_NAME_BYTES + 4];
    size_t length = 0;
    for (const char *end = text + strlen(text); text < end;) {
        uint32_t code_point = 0;
        const size_t step = utf8_decode(text, (size_t)(end - text), &code_point);
        const size_t size = utf8_encode(step > 0 ? code_point : UTF8_REPLACEMENT, repaired + length);
        if (length + size > LIMIT_NAME_BYTES) break;
        length += size;
        text += step > 0 ? step : 1;
    }
    repaired[length] = '\0';
    char *copy = scratch_take(scratch, allocator, length + 1);
    return copy ? memcpy(copy, repaired, length + 1) : NULL;
}

void scratch_clear(Scratch *scratch) {
    scratch->current = NULL;
}

void scratch_free(Scratch *scratch, Allocator allocator) {
    while (scratch->first) {
        ScratchBlock *block = scratch->first;
        scratch->first = block->next;
        allocator_release(allocator, block);
    }
    scratch->current = NULL;
}
