/* The different ids that a recording has used. Neighbouring ids share a slot, so a million that count upward
 * take 512 KiB, and a million scattered ones 16 MiB. */
#pragma once

#include "formats/base/allocator.h"
#include "formats/replay/record.h"

typedef struct {
    uint32_t group;   /* an id divided by 32 */
    uint32_t members; /* a bit for each id of the group; 0 in a free slot */
} IdSlot;

/* A zeroed one is empty. */
typedef struct {
    IdSlot *slots;
    uint32_t slot_bits;
    uint32_t group_count;
    uint32_t count; /* of ids */
} IdSet;

/* An id that is there already changes nothing. False when memory ran out. */
bool id_set_add(IdSet *set, Allocator allocator, EntityId id);
void id_set_free(IdSet *set, Allocator allocator);
