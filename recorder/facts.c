#include "recorder/facts.h"

#include "formats/base/hash.h"
#include "formats/base/limits.h"
#include "recorder/backlog.h"

#define FACTS_FIRST_SLOTS 256

uint64_t fact_key(FactTopic topic, uint64_t whose, const char *name) {
    return hash_text(hash_word(hash_word(HASH_START, topic), whose), name);
}

static uint32_t *fact_slot(const Facts *facts, uint64_t key) {
    size_t at = (size_t)key & (facts->slot_count - 1);
    while (facts->slots[at] != 0 && facts->list.items[facts->slots[at] - 1].key != key)
        at = (at + 1) & (facts->slot_count - 1);
    return &facts->slots[at];
}

Fact *facts_find(const Facts *facts, uint64_t key) {
    const uint32_t number = facts->slots ? *fact_slot(facts, key) : 0;
    return number > 0 ? &facts->list.items[number - 1] : NULL;
}

static void index_facts(Facts *facts) {
    if (!facts->slots) return;
    memset(facts->slots, 0, facts->slot_count * sizeof *facts->slots);
    for (uint32_t i = 0; i < facts->list.count; i++) *fact_slot(facts, facts->list.items[i].key) = i + 1;
}

static bool make_fact_room(Facts *facts, Allocator allocator) {
    if (!LIST_MAKE_ROOM(allocator, facts->list) || !facts->list.items) return false;
    if (facts->list.count < facts->slot_count / 2) return true;
    const size_t count = facts->slots ? 2 * facts->slot_count : FACTS_FIRST_SLOTS;
    uint32_t *slots = allocator_resize(allocator, facts->slots, count * sizeof *slots);
    if (!slots) return false;
    facts->slots = slots;
    facts->slot_count = count;
    index_facts(facts);
    return true;
}

Fact *facts_touch(Facts *facts, Allocator allocator, FactTopic topic, uint64_t key) {
    Fact *fact = facts_find(facts, key);
    if (!fact) {
        if (!make_fact_room(facts, allocator)) return NULL;
        fact = memset(&facts->list.items[facts->list.count], 0, sizeof *fact);
        fact->key = key;
        fact->topic = topic;
        *fact_slot(facts, key) = (uint32_t)++facts->list.count;
    }
    fact->touched = ++facts->touches;
    fact->is_over = false;
    return fact;
}

bool fact_set(Fact *fact, Allocator allocator, Record record) {
    /* The old room can be used again only once nothing borrows from it, so the copy goes by the stack. */
    double passage[LIMIT_NAME_BYTES / 2];
    const size_t size = record_pack(&record, NULL);
    char *old = NULL;
    if (size <= fact->room_size && size <= sizeof passage) {
        record_pack(&record, (char *)passage);
    } else {
        char *room = allocator_resize(allocator, NULL, size);
        if (!room) return false;
        old = fact->room;
        fact->room = room;
        fact->room_size = size;
    }
    if (fact->room) record_pack(&record, fact->room);
    fact->record = record;
    allocator_release(allocator, old);
    return true;
}

void facts_sweep(Facts *facts, Allocator allocator) {
    size_t kept = 0;
    for (size_t i = 0; i < facts->list.count; i++) {
        if (facts->list.items[i].is_over) {
            allocator_release(allocator, facts->list.items[i].room);
        } else {
            facts->list.items[kept++] = facts->list.items[i];
        }
    }
    facts->list.count = kept;
    index_facts(facts);
}

void facts_free(Facts *facts, Allocator allocator) {
    for (size_t i = 0; i < facts->list.count; i++) allocator_release(allocator, facts->list.items[i].room);
    allocator_release(allocator, facts->list.items);
    allocator_release(allocator, facts->slots);
}
