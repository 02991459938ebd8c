#include "recorder/roster.h"

#include <string.h>

#define ROSTER_FIRST_BITS 8

/* Keeps the table at most a quarter full, so that nearly every id is found at the first try. */
static bool make_slot_room(Roster *roster, Allocator allocator) {
    const size_t old_count = roster->slots ? (size_t)1 << roster->slot_bits : 0;
    if (roster->lives.count < old_count / 4) return true;
    const uint32_t bits = roster->slots ? roster->slot_bits + 1 : ROSTER_FIRST_BITS;
    if (bits > 28) return false;
    RosterSlot *old = roster->slots, *slots = allocator_resize(allocator, NULL, sizeof *slots << bits);
    if (!slots) return false;
    roster->slots = memset(slots, 0xff, sizeof *slots << bits);
    roster->slot_bits = bits;
    for (size_t i = 0; i < old_count; i++) {
        if (old[i].id != NOBODY) *roster_slot(roster, old[i].id) = old[i];
    }
    allocator_release(allocator, old);
    return true;
}

LiveEntity *roster_add(Roster *roster, Allocator allocator, EntityId id) {
    if (!LIST_MAKE_ROOM(allocator, roster->lives) || !make_slot_room(roster, allocator)) return NULL;
    *roster_slot(roster, id) = (RosterSlot){id, (uint32_t)roster->lives.count};
    LiveEntity *life = &roster->lives.items[roster->lives.count++];
    *life = (LiveEntity){.id = id, .serial = ++roster->births};
    return life;
}

/* Closes the hole with later slots that had to probe past it, so that ids can come and go forever. */
static void free_slot(Roster *roster, uint32_t hole) {
    const uint32_t mask = (1U << roster->slot_bits) - 1;
    for (uint32_t at = (hole + 1) & mask; roster->slots[at].id != NOBODY; at = (at + 1) & mask) {
        const uint32_t probes = (at - roster_home(roster, roster->slots[at].id)) & mask;
        if (probes < ((at - hole) & mask)) continue;
        roster->slots[hole] = roster->slots[at];
        hole = at;
    }
    roster->slots[hole] = (RosterSlot){NOBODY, UINT32_MAX};
}

void roster_remove(Roster *roster, uint32_t index) {
    const uint32_t last = (uint32_t)--roster->lives.count;
    RosterSlot *slot = roster_slot(roster, roster->lives.items[index].id);
    if (slot->index == index) free_slot(roster, (uint32_t)(slot - roster->slots));
    if (index == last) return;
    roster->lives.items[index] = roster->lives.items[last];
    slot = roster_slot(roster, roster->lives.items[index].id);
    if (slot->index == last) slot->index = index;
}

void roster_free(Roster *roster, Allocator allocator) {
    allocator_release(allocator, roster->lives.items);
    allocator_release(allocator, roster->slots);
}
