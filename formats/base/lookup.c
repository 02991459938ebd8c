#include "formats/base/lookup.h"

#include <string.h>

#include "formats/base/hash.h"

typedef struct LookupSlot {
    uint64_t key;
    uint32_t index;
    bool taken;
} LookupSlot;

/* The slot that holds `key`, or the free one where it belongs. */
static LookupSlot *find_slot(const Lookup *lookup, uint64_t key) {
    const size_t mask = lookup->capacity - 1;
    size_t at = (size_t)hash_word(hash_word(HASH_START, key), 0) & mask;
    while (lookup->slots[at].taken && lookup->slots[at].key != key) at = (at + 1) & mask;
    return &lookup->slots[at];
}

static bool grow(Lookup *lookup) {
    Lookup larger = {.count = lookup->count, .capacity = lookup->capacity ? lookup->capacity * 2 : 16};
    larger.slots = calloc(larger.capacity, sizeof *larger.slots);
    if (!larger.slots) return false;
    for (size_t i = 0; i < lookup->capacity; i++) {
        if (lookup->slots[i].taken) *find_slot(&larger, lookup->slots[i].key) = lookup->slots[i];
    }
    free(lookup->slots);
    *lookup = larger;
    return true;
}

uint32_t lookup_get(const Lookup *lookup, uint64_t key) {
    if (lookup->count == 0) return NO_INDEX;
    const LookupSlot *slot = find_slot(lookup, key);
    return slot->taken ? slot->index : NO_INDEX;
}

bool lookup_set(Lookup *lookup, uint64_t key, uint32_t index) {
    if (lookup->count * 2 >= lookup->capacity && !grow(lookup)) return false;
    LookupSlot *slot = find_slot(lookup, key);
    lookup->count += !slot->taken;
    *slot = (LookupSlot){key, index, true};
    return true;
}

void lookup_free(Lookup *lookup) {
    free(lookup->slots);
    *lookup = (Lookup){0};
}

/* Eight bytes at a time, since every record of a replay has names to look up. */
static uint64_t hash_name(const char *name, size_t length) {
    uint64_t hash = HASH_START ^ length, word = 0;
    size_t at = 0;
    for (; at + sizeof word <= length; at += sizeof word) {
        memcpy(&word, name + at, sizeof word);
        hash = hash_word(hash, word);
    }
    for (word = 0; at < length; at++) word = word << 8 | (uint8_t)name[at];
    return hash_word(hash, word);
}

/* Names that hash alike take the following keys. `*key` ends as the name's own, or the first free one. */
static uint32_t find_name(const Names *names, const char *name, size_t length, uint64_t *key) {
    *key = hash_name(name, length);
    for (;; ++*key) {
        const uint32_t index = lookup_get(&names->by_hash, *key);
        if (index == NO_INDEX) return NO_INDEX;
        const char *known = names->list.items[index];
        if (strncmp(known, name, length) == 0 && strnlen(known, length + 1) <= length) return index;
    }
}

uint32_t names_find(const Names *names, const char *name) {
    uint64_t key = 0;
    return find_name(names, name, strlen(name), &key);
}

uint32_t names_add_span(Names *names, const char *name, size_t length) {
    uint64_t key = 0;
    const uint32_t known = find_name(names, name, length, &key);
    if (known != NO_INDEX) return known;
    const uint32_t index = (uint32_t)names->list.count;
    const char *copy = arena_copy_span(&names->storage, name, length);
    if (!copy || !ARRAY_PUSH(names->list, copy)) return NO_INDEX;
    if (lookup_set(&names->by_hash, key, index)) return index;
    names->list.count--;
    return NO_INDEX;
}

uint32_t names_add(Names *names, const char *name) {
    return names_add_span(names, name, strlen(name));
}

bool names_keep(Names *names, const char **text) {
    if (!*text) return true;
    const uint32_t index = names_add(names, *text);
    *text = index == NO_INDEX ? NULL : names->list.items[index];
    return *text != NULL;
}

void names_free(Names *names) {
    ARRAY_FREE(names->list);
    lookup_free(&names->by_hash);
    arena_free(&names->storage);
}
