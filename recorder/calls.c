/* Keeping a frame's calls until the tick gives them a time. */
#include <float.h>

#include "recorder/recorder.h"

Record *recorder_add_call(trailback_recorder *rec, RecordType type, const LiveEntity *life) {
    if (!LIST_MAKE_ROOM(rec->allocator, rec->calls)) {
        recorder_stop_for_memory(rec);
        return NULL;
    }
    Call *call = &rec->calls.items[rec->calls.count++];
    memset(call, 0, sizeof *call);
    call->record.type = type;
    call->life = life ? (uint32_t)(life - rec->roster.lives.items) : NO_LIFE;
    return &call->record;
}

const char *recorder_keep_text(trailback_recorder *rec, const char *text) {
    const char *copy = text ? scratch_copy_name(&rec->scratch, rec->allocator, text) : NULL;
    if (text && !copy) recorder_stop_for_memory(rec);
    return copy;
}

const char *recorder_keep_name(trailback_recorder *rec, const char *name) {
    return name && *name ? recorder_keep_text(rec, name) : NULL;
}

void *recorder_keep_bytes(trailback_recorder *rec, size_t size) {
    void *bytes = scratch_take(&rec->scratch, rec->allocator, size);
    if (!bytes) recorder_stop_for_memory(rec);
    return bytes;
}

bool recorder_check_name(trailback_recorder *rec, const char *function, const char *name) {
    if (name && *name) return true;
    recorder_report(rec, TRAILBACK_ERROR_VALUE, "%s: a name is NULL or empty", function);
    return false;
}

bool recorder_check_value(trailback_recorder *rec, const char *function, const char *name, Value value) {
    if (!recorder_check_name(rec, function, name)) return false;
    if (value.type != VALUE_NUMBER || is_within(value.number, DBL_MAX)) return true;
    recorder_report(rec, TRAILBACK_ERROR_VALUE, "%s: \"%.100s\" is not a finite number", function, name);
    return false;
}
