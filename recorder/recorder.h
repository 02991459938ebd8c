/* The recorder's insides. Calls update the roster and leave records that lack only their time; a tick spells
 * them and the samples into `text`, and hands that to the queue. */
#pragma once

#include <string.h>

#include "formats/base/text.h"
#include "formats/replay/record_writer.h"
#include "recorder/id_set.h"
#include "recorder/queue.h"
#include "recorder/roster.h"
#include "recorder/schedule.h"
#include "recorder/tail.h"

/* Of an event, and tags of a recording. It keeps either within a record's limit, and within a scratch piece.
 */
#define RECORDER_MOST_FIELDS 1000
#define RECORDER_MESSAGE_BYTES 512
#define NO_LIFE UINT32_MAX

typedef struct {
    char text[128];
} ErrorCause;

typedef struct {
    Record record;
    uint32_t life; /* its index in the roster, or NO_LIFE */
} Call;

struct trailback_recorder {
    int32_t stopped; /* the code of what ended the recording, or 0 */
    uint64_t frame;  /* counts ticks */
    Roster roster;
    Allocator allocator;
    int32_t decimals;
    Axes axes;
    bool paused;

    ARRAY(Call) calls; /* since the last tick */
    Scratch scratch;   /* their text */
    struct Memo *memos;
    char winner[LIMIT_NAME_BYTES + 1];

    IdSet ids; /* of every spawn written, until there are too many */
    bool has_too_many_ids;

    Schedule schedule;
    ARRAY(SampleRow) rows;
    Millis sampled_at; /* the last sample's time, or -1 if the world may have changed at that time */
    bool last_frame_was_long;
    bool hitch_unsampled;           /* no sample has been written since a long frame */
    ARRAY(DespawnRecord) lingering; /* of lives begun and ended in one frame, which last a millisecond */
    Millis lingering_until;

    TextBuffer text;
    Queue queue;
    Storage storage;
    bool is_tail_only; /* there is no storage, so nothing is spelled until a save */

    Tail tail;
    ReplayHeader header; /* kept only for a tail */
    Scratch header_scratch;
    TextBuffer saved_bytes;
    char saved_path[LIMIT_PATH_BYTES];
    char save_message[RECORDER_MESSAGE_BYTES];

    int32_t first_error;
    char message[RECORDER_MESSAGE_BYTES];
};

static inline bool recorder_is_running(const trailback_recorder *rec) {
    return rec && rec->stopped == 0;
}

/* Whether `value` is a number no further from zero than `limit`. It compares bits, which still catches a NaN
 * in a game that is compiled with -ffast-math. */
static inline bool is_within(double value, double limit) {
    uint64_t value_bits, limit_bits;
    memcpy(&value_bits, &value, sizeof value);
    memcpy(&limit_bits, &limit, sizeof limit);
    return value_bits << 1 <= limit_bits << 1;
}

static inline bool is_place(double x, double y, double z) {
    return is_within(x, LIMIT_COORDINATE) && is_within(y, LIMIT_COORDINATE) && is_within(z, LIMIT_COORDINATE);
}

static inline uint32_t life_changes(const trailback_recorder *rec, const LiveEntity *life) {
    return life->frame == rec->frame ? life->changes : 0;
}

/* errors.c. Only the first error's code and message are kept. */
PRINTF_LIKE(3, 4) void recorder_report(trailback_recorder *rec, int32_t code, const char *format, ...);
void recorder_report_entity(trailback_recorder *rec, const char *function, EntityId id, const char *fault);
void recorder_stop_for_memory(trailback_recorder *rec);
/* The system's words for an errno value. */
ErrorCause recorder_cause(int error);
/* Stops with `code` unless `error`, from the storage, is 0. */
void recorder_check_storage(trailback_recorder *rec, int32_t code, int error);

/* calls.c. Each stops the recording and returns NULL when memory ran out. */
/* A blank record that waits for the next tick. `life` may be NULL. Valid until the next one is added. */
Record *recorder_add_call(trailback_recorder *rec, RecordType type, const LiveEntity *life);
/* A copy that lasts until the tick; NULL for NULL. */
const char *recorder_keep_text(trailback_recorder *rec, const char *text);
/* The same, but NULL for an empty text too. */
const char *recorder_keep_name(trailback_recorder *rec, const char *name);
void *recorder_keep_bytes(trailback_recorder *rec, size_t size);
/* Reports a name that is NULL or empty. */
bool recorder_check_name(trailback_recorder *rec, const char *function, const char *name);
/* Also reports a number that is not finite. */
bool recorder_check_value(trailback_recorder *rec, const char *function, const char *name, Value value);

/* memos.c. Leaving out repeats. */
typedef enum {
    MEMO_STATE,
    MEMO_DESCRIPTION,
    MEMO_TEAM,
    MEMO_SCORE,
    MEMO_STAT,
    MEMO_STAT_HOLDER,
    MEMO_SHAPE,
    MEMO_LEVEL
} MemoTopic;
/* Notes the latest value under a topic, a number and a name. False if it was that already, or memory ran out.
 */
bool recorder_remember(trailback_recorder *rec, MemoTopic topic, uint64_t whose, const char *name,
                       uint64_t value_hash);

/* descriptions.c. Gives a life that has just begun what the game said of it. */
void recorder_describe_spawn(trailback_recorder *rec, LiveEntity *life, const trailback_entity *entity);

/* entities.c. The id's life, readied for changes; a tentative one if it is absent. NULL after an error. */
LiveEntity *recorder_life(trailback_recorder *rec, const char *function, EntityId id);

/* tick.c */
void recorder_sample_last_tick(trailback_recorder *rec);
/* Spells all that is still unwritten, and the end of the document. */
void recorder_write_ending(trailback_recorder *rec, const char *result);
/* Hands `text` to the queue. */
void recorder_send_text(trailback_recorder *rec);

/* samples.c. The world `share` of the way through the frame, as the previous tick's entities passed through
 * it; and the world as the frame leaves it. */
void recorder_sample_between(trailback_recorder *rec, Millis t, double share);
void recorder_sample_now(trailback_recorder *rec, Millis t);
/* Adds to `held` the sample that the last tick lacks, if it does, and leaves the recording as it is. False
 * when memory ran out. */
bool recorder_hold_last_tick(const trailback_recorder *rec, Backlog *held);

/* lines.c. Spells a record, after any lingering despawns that come before it. */
void recorder_write_line(trailback_recorder *rec, const Record *record);
/* Spells the frame's calls. */
void recorder_write_calls(trailback_recorder *rec, Millis t);
void recorder_write_lingering(trailback_recorder *rec);
