/* What was last written of each thing that games report on every frame, in a table that never grows. */
#include "formats/base/hash.h"
#include "recorder/recorder.h"

#define MEMO_BITS 12

/* Both are hashes. Where two keys share a memo, a repeat is written now and then, which does no harm. */
typedef struct Memo {
    uint64_t key, value;
} Memo;

bool recorder_remember(trailback_recorder *rec, MemoTopic topic, uint64_t whose, const char *name,
                       uint64_t value_hash) {
    if (!rec->memos) {
        rec->memos = allocator_resize(rec->allocator, NULL, sizeof(Memo) << MEMO_BITS);
        if (!rec->memos) {
            recorder_stop_for_memory(rec);
            return false;
        }
        memset(rec->memos, 0, sizeof(Memo) << MEMO_BITS);
    }
    const Memo latest = {hash_text(hash_word(hash_word(HASH_START, topic), whose), name), value_hash};
    /* Two keys that are reported in turn would drive each other out of one place for ever, so each has two.
     */
    Memo *pair = &rec->memos[latest.key >> (64 - MEMO_BITS) & ~(uint64_t)1];
    Memo *memo = &pair[pair[1].key == latest.key];
    const bool is_new = memo->key != latest.key || memo->value != latest.value;
    if (memo->key != latest.key) pair[1] = pair[0];
    *memo = latest;
    return is_new;
}
