/* What was last written of each thing that games report on every frame, in a table that never grows. */
#include "formats/base/hash.h"
#include "recorder/recorder.h"

#define MEMO_BITS 12
#define MEMO_COUNT ((size_t)1 << MEMO_BITS)
/* A repeated shape would start its move again, so shapes have a table to themselves, with more places each.
 */
#define SHAPE_MEMO_WAYS 16

/* Both are hashes. Where two keys share a memo, a repeat is written now and then, which does no harm. */
typedef struct Memo {
    uint64_t key, value;
} Memo;

bool recorder_remember(trailback_recorder *rec, MemoTopic topic, uint64_t whose, const char *name,
                       uint64_t value_hash) {
    if (!rec->memos) {
        rec->memos = allocator_resize(rec->allocator, NULL, 2 * MEMO_COUNT * sizeof(Memo));
        if (!rec->memos) {
            recorder_stop_for_memory(rec);
            return false;
        }
        memset(rec->memos, 0, 2 * MEMO_COUNT * sizeof(Memo));
    }
    const Memo latest = {hash_text(hash_word(hash_word(HASH_START, topic), whose), name), value_hash};
    /* Keys that are reported in turn would drive each other out of one place for ever, so each has several,
     * in order of last use. */
    const size_t ways = topic == MEMO_SHAPE ? SHAPE_MEMO_WAYS : 2;
    Memo *table = rec->memos + (topic == MEMO_SHAPE ? MEMO_COUNT : 0);
    Memo *places = &table[latest.key >> (64 - MEMO_BITS) & ~(ways - 1)];
    size_t at = 0;
    while (at + 1 < ways && places[at].key != latest.key) at++;
    const bool is_new = places[at].key != latest.key || places[at].value != latest.value;
    for (; at > 0; at--) places[at] = places[at - 1];
    places[0] = latest;
    return is_new;
}
