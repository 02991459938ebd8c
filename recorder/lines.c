/* Spelling a frame's calls, now that their time and the frame's final positions are known. */
#include "recorder/recorder.h"

/* Every record passes through here, on its way to the file and to the tail. */
static void spell_line(trailback_recorder *rec, const Record *record) {
    if (rec->tail.keep_ms > 0 && rec->stopped == 0 && !tail_add(&rec->tail, record, rec->decimals))
        recorder_stop_for_memory(rec);
    if (rec->is_tail_only) return;
    record_write(&rec->text, record, rec->decimals);
    buffer_add(&rec->text, RECORD_SEPARATOR);
}

static void spell_despawn(trailback_recorder *rec, Millis t, DespawnRecord despawn) {
    spell_line(rec, &(Record){.t = t, .type = RECORD_DESPAWN, .despawn = despawn});
}

void recorder_write_lingering(trailback_recorder *rec) {
    for (size_t i = 0; i < rec->lingering.count; i++)
        spell_despawn(rec, rec->lingering_until, rec->lingering.items[i]);
    rec->lingering.count = 0;
}

void recorder_write_line(trailback_recorder *rec, const Record *record) {
    if (record->t >= rec->lingering_until) recorder_write_lingering(rec);
    spell_line(rec, record);
}

/* A despawn left over from an earlier frame of this same millisecond would end the id's new life. */
static void cut_lingering_short(trailback_recorder *rec, Millis t) {
    size_t kept = 0;
    for (size_t i = 0; i < rec->lingering.count; i++) {
        const DespawnRecord despawn = rec->lingering.items[i];
        const LiveEntity *life = roster_find(&rec->roster, despawn.id);
        if (life && !(life_changes(rec, life) & LIFE_TENTATIVE)) {
            spell_despawn(rec, t, despawn);
        } else {
            rec->lingering.items[kept++] = despawn;
        }
    }
    rec->lingering.count = kept;
}

static void let_linger(trailback_recorder *rec, const Record *despawn) {
    if (!LIST_MAKE_ROOM(rec->allocator, rec->lingering)) {
        recorder_stop_for_memory(rec);
        return;
    }
    rec->lingering.items[rec->lingering.count++] = despawn->despawn;
    rec->lingering_until = despawn->t + 1;
}

static void place_spawn(SpawnRecord *spawn, const LiveEntity *life) {
    const Placement *pose = life->changes & LIFE_ENDED ? &life->landmark : &life->now;
    if (pose->placed) spawn->pos = coordinates_from_world(pose->at);
    spawn->has_heading = pose->faced;
    spawn->heading_deg = pose->heading_deg;
}

/* Every id that a reader counts has a spawn. Ids that only an event or an owner names do not count. */
static void count_id(trailback_recorder *rec, EntityId id) {
    if (rec->has_too_many_ids || rec->is_tail_only) return;
    if (!id_set_add(&rec->ids, rec->allocator, id)) recorder_stop_for_memory(rec);
    if (rec->ids.count <= LIMIT_ENTITIES) return;
    rec->has_too_many_ids = true;
    id_set_free(&rec->ids, rec->allocator);
    recorder_report(rec, TRAILBACK_ERROR_LIMIT,
                    "more than the limit of %d different ids, so the replay will not open whole; reuse ids. "
                    "The recording goes on, and `trailback convert --from/--to` rescues any part that fits",
                    LIMIT_ENTITIES);
}

static void write_life_call(trailback_recorder *rec, uint32_t index) {
    Record *record = &rec->calls.items[index].record;
    const LiveEntity *life = &rec->roster.lives.items[rec->calls.items[index].life];
    if (life->changes & LIFE_TENTATIVE) return;
    if (record->type == RECORD_SPAWN) {
        place_spawn(&record->spawn, life);
        count_id(rec, life->id);
    }
    if (record->type == RECORD_TELEPORT && index == life->call && !(life->changes & LIFE_ENDED))
        record->teleport.pos = coordinates_from_world(life->now.at);
    if (record->type == RECORD_DESPAWN && (life->changes & (LIFE_BORN | LIFE_REPLACED)) == LIFE_BORN) {
        let_linger(rec, record);
    } else {
        spell_line(rec, record);
    }
}

void recorder_write_calls(trailback_recorder *rec, Millis t) {
    if (t >= rec->lingering_until) recorder_write_lingering(rec);
    cut_lingering_short(rec, t);
    for (uint32_t i = 0; i < rec->calls.count; i++) {
        Call *call = &rec->calls.items[i];
        call->record.t = t;
        if (call->life == NO_LIFE) {
            spell_line(rec, &call->record);
        } else {
            write_life_call(rec, i);
        }
    }
}
