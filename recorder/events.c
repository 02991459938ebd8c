/* The calls that say what happened: events, and entities' states. */
#include "formats/base/hash.h"
#include "recorder/recorder.h"

static uint64_t hash_value(Value value) {
    const uint64_t seed = hash_word(HASH_START, value.type);
    if (value.type == VALUE_TEXT) return hash_text(seed, value.text);
    if (value.type == VALUE_NUMBER) return hash_number(seed, value.number);
    return hash_word(seed, value.boolean);
}

static Value keep_value(trailback_recorder *rec, Value value) {
    if (value.type == VALUE_TEXT) value.text = recorder_keep_text(rec, value.text);
    return value;
}

static void set_state(trailback_recorder *rec, const char *function, EntityId id, const char *name,
                      Value value) {
    if (!recorder_is_running(rec) || !recorder_check_value(rec, function, name, value)) return;
    const LiveEntity *life = recorder_life(rec, function, id);
    if (!life || life->changes & LIFE_ENDED) return;
    if (!recorder_remember(rec, MEMO_STATE, life->serial, name, hash_value(value))) return;
    Record *record = recorder_add_call(rec, RECORD_STATE, life);
    if (!record) return;
    record->state = (StateRecord){.id = id, .name = recorder_keep_text(rec, name)};
    record->state.value = keep_value(rec, value);
}

void trailback_state(trailback_recorder *rec, uint32_t id, const char *name, const char *text) {
    set_state(rec, __func__, id, name, (Value){.type = VALUE_TEXT, .text = text ? text : ""});
}

void trailback_state_number(trailback_recorder *rec, uint32_t id, const char *name, double number) {
    set_state(rec, __func__, id, name, (Value){.type = VALUE_NUMBER, .number = number});
}

void trailback_state_bool(trailback_recorder *rec, uint32_t id, const char *name, int32_t is_true) {
    set_state(rec, __func__, id, name, (Value){.type = VALUE_BOOLEAN, .boolean = is_true != 0});
}

static Value value_of_field(const trailback_field *field) {
    if (field->text) return (Value){.type = VALUE_TEXT, .text = field->text};
    if (field->is_bool) return (Value){.type = VALUE_BOOLEAN, .boolean = field->number != 0};
    return (Value){.type = VALUE_NUMBER, .number = field->number};
}

static void keep_event_data(trailback_recorder *rec, EventRecord *event, const trailback_event_info *info) {
    if (info->data_count == 0) return;
    if (!info->data || info->data_count > RECORDER_MOST_FIELDS) {
        recorder_report(rec, TRAILBACK_ERROR_VALUE,
                        "trailback_event: the data is NULL, or has over %d fields", RECORDER_MOST_FIELDS);
        return;
    }
    Field *fields = recorder_keep_bytes(rec, info->data_count * sizeof *fields);
    event->data = fields;
    for (uint32_t i = 0; fields && i < info->data_count; i++) {
        const Value value = value_of_field(&info->data[i]);
        if (!recorder_check_value(rec, "trailback_event", info->data[i].name, value)) continue;
        fields[event->data_count].name = recorder_keep_text(rec, info->data[i].name);
        fields[event->data_count++].value = keep_value(rec, value);
    }
}

void trailback_event(trailback_recorder *rec, const char *name, uint32_t subject, uint32_t object,
                     const trailback_event_info *info) {
    if (!recorder_is_running(rec) || !recorder_check_name(rec, __func__, name)) return;
    Record *record = recorder_add_call(rec, RECORD_EVENT, NULL);
    if (!record) return;
    EventRecord *event = &record->event;
    *event = (EventRecord){.name = recorder_keep_text(rec, name), .subject = subject, .object = object};
    if (!info) return;
    event->key = info->key != 0;
    event->icon = recorder_keep_name(rec, info->icon);
    event->caption = recorder_keep_name(rec, info->caption);
    keep_event_data(rec, event, info);
    if (!info->pos) return;
    if (is_place(info->pos->x, info->pos->y, info->pos->z)) {
        event->pos = (Coordinates){{info->pos->x, info->pos->y, info->pos->z}, 3};
    } else {
        recorder_report(rec, TRAILBACK_ERROR_VALUE,
                        "trailback_event: \"%.100s\": a coordinate is not a number from -1e9 to 1e9", name);
    }
}

void trailback_kill(trailback_recorder *rec, uint32_t killer, uint32_t victim, const char *cause) {
    if (!recorder_is_running(rec)) return;
    if (victim == NOBODY) {
        recorder_report(rec, TRAILBACK_ERROR_VALUE, "%s: the victim is TRAILBACK_NOBODY", __func__);
        return;
    }
    const trailback_field field = {.name = "cause", .text = cause};
    const trailback_event_info info = {.data = &field, .data_count = cause && *cause ? 1 : 0};
    trailback_event(rec, "Kill", killer, victim, &info);
}
