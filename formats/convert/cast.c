#include "formats/convert/cast.h"

#include "formats/replay/record_types.h"

typedef struct {
    Millis from, to;
    Lookup *cast;
    /* Of each id up to the end of the stretch: 1 if it is present, else 0. Later ids count only toward the
     * limit. */
    Lookup presence;
    ARRAY(EntityId) early_ids;
    bool out_of_memory;
} Casting;

static bool enlist(Casting *casting, EntityId id) {
    return id == NOBODY || lookup_set(casting->cast, id, 0);
}

static bool meet(Casting *casting, Millis t, EntityId id, bool is_present) {
    const bool is_new = lookup_get(&casting->presence, id) == NO_INDEX;
    if (t < casting->from) {
        return (!is_new || ARRAY_PUSH(casting->early_ids, id)) &&
               lookup_set(&casting->presence, id, is_present);
    }
    if (t <= casting->to && !enlist(casting, id)) return false;
    return !is_new || casting->presence.count > LIMIT_ENTITIES || lookup_set(&casting->presence, id, 0);
}

static bool take(Casting *casting, const Record *record) {
    const Millis t = record->t;
    switch (record->type) {
    case RECORD_SAMPLE:
        for (size_t i = 0; i < record->sample.count; i++) {
            if (!meet(casting, t, record->sample.rows[i].id, true)) return false;
        }
        return true;
    case RECORD_SPAWN: return meet(casting, t, record->spawn.id, true);
    case RECORD_TELEPORT: return meet(casting, t, record->teleport.id, true);
    case RECORD_DESPAWN: return meet(casting, t, record->despawn.id, false);
    case RECORD_STATE:
        return meet(casting, t, record->state.id, lookup_get(&casting->presence, record->state.id) == 1);
    case RECORD_CAMERA:
        return !(record->camera.given & CAMERA_FOLLOW) || enlist(casting, record->camera.follow);
    case RECORD_EVENT:
        return t < casting->from || t > casting->to ||
               (enlist(casting, record->event.subject) && enlist(casting, record->event.object));
    default: return true;
    }
}

static bool begin(void *context, const ReplayHeader *header) {
    (void)header;
    Casting *casting = context;
    lookup_free(casting->cast);
    lookup_free(&casting->presence);
    casting->early_ids.count = 0;
    return true;
}

static bool take_record(void *context, const Record *record) {
    Casting *casting = context;
    casting->out_of_memory = !take(casting, record);
    return !casting->out_of_memory;
}

bool cast_find(Lookup *cast, Source *source, const LoadOptions *options, Millis from, Millis to) {
    Casting casting = {.from = from, .to = to, .cast = cast};
    Problems told_when_loaded = {0};
    load_records(source, options, (RecordSink){begin, take_record, .context = &casting}, &(LoadOutcome){0},
                 &told_when_loaded);
    const bool is_too_large = casting.presence.count > LIMIT_ENTITIES;
    /* An empty cast would stand for everyone. */
    bool found = !casting.out_of_memory && (!is_too_large || lookup_set(cast, NOBODY, 0));
    for (size_t i = 0; found && is_too_large && i < casting.early_ids.count; i++) {
        const EntityId id = casting.early_ids.items[i];
        if (lookup_get(&casting.presence, id) == 1) found = enlist(&casting, id);
    }
    if (!is_too_large) lookup_free(cast);
    lookup_free(&casting.presence);
    ARRAY_FREE(casting.early_ids);
    return found;
}

static bool begin_filtered(void *context, const ReplayHeader *header) {
    const CastFilter *filter = context;
    return filter->sink.begin(filter->sink.context, header);
}

static bool pass_filtered(void *context, const Record *record) {
    CastFilter *filter = context;
    const EntityId id = record_entity(record);
    if (id != NOBODY && lookup_get(filter->cast, id) != NO_INDEX) {
        return filter->sink.record(filter->sink.context, record);
    }
    if (id == NOBODY && record->type != RECORD_SAMPLE)
        return filter->sink.record(filter->sink.context, record);

    /* What is left out still passes as an empty sample, which keeps the match its length. */
    filter->rows.count = 0;
    for (size_t i = 0; record->type == RECORD_SAMPLE && i < record->sample.count; i++) {
        const SampleRow row = record->sample.rows[i];
        if (lookup_get(filter->cast, row.id) != NO_INDEX && !ARRAY_PUSH(filter->rows, row)) {
            return problems_out_of_memory(filter->problems, NULL);
        }
    }
    const Record thinned = {record->t, RECORD_SAMPLE, record->line,
                            .sample = {.rows = filter->rows.items, .count = filter->rows.count}};
    return filter->sink.record(filter->sink.context, &thinned);
}

RecordSink cast_filter_sink(CastFilter *filter) {
    return (RecordSink){begin_filtered, pass_filtered, .context = filter};
}
