#include "recorder/id_set.h"

#include <string.h>

/* Room for a million ids that count upward, so that a steady game allocates only once. */
#define ID_SET_FIRST_BITS 16
#define IDS_IN_A_GROUP 32

/* The slot that holds `group`, or the free one where it would go. */
static IdSlot *id_set_slot(const IdSet *set, uint32_t group) {
    const uint32_t mask = (1U << set->slot_bits) - 1;
    uint32_t at = (uint32_t)(group * 0x9e3779b1U) >> (32 - set->slot_bits);
    while (set->slots[at].members != 0 && set->slots[at].group != group) at = (at + 1) & mask;
    return &set->slots[at];
}

/* Keeps the table at most half full. */
static bool id_set_make_room(IdSet *set, Allocator allocator) {
    const size_t old_count = set->slots ? (size_t)1 << set->slot_bits : 0;
    if (set->group_count < old_count / 2) return true;
    const uint32_t bits = set->slots ? set->slot_bits + 1 : ID_SET_FIRST_BITS;
    IdSlot *old = set->slots, *slots = allocator_resize(allocator, NULL, sizeof *slots << bits);
    if (!slots) return false;
    set->slots = memset(slots, 0, sizeof *slots << bits);
    set->slot_bits = bits;
    for (size_t i = 0; i < old_count; i++) {
        if (old[i].members != 0) *id_set_slot(set, old[i].group) = old[i];
    }
    allocator_release(allocator, old);
    return true;
}

bool id_set_add(IdSet *set, Allocator allocator, EntityId id) {
    if (!id_set_make_room(set, allocator)) return false;
    const uint32_t group = id / IDS_IN_A_GROUP, member = 1U << id % IDS_IN_A_GROUP;
    IdSlot *slot = id_set_slot(set, group);
    if (slot->members & member) return true;
    if (slot->members == 0) set->group_count++;
    slot->group = group;
    slot->members |= member;
    set->count++;
    return true;
}

void id_set_free(IdSet *set, Allocator allocator) {
    allocator_release(allocator, set->slots);
    *set = (IdSet){0};
}
