/* Sample records: where everyone is at one moment. */
#include "recorder/recorder.h"

/* A larger crowd takes several records, each well within a record's limit. */
#define MOST_ROWS_A_SAMPLE 65536
#define ROWS_A_HELD_SAMPLE 128

static void write_rows(trailback_recorder *rec, Millis t) {
    const Record record = {
        .t = t, .type = RECORD_SAMPLE, .sample = {.rows = rec->rows.items, .count = rec->rows.count}};
    recorder_write_line(rec, &record);
    rec->rows.count = 0;
    rec->sampled_at = t;
    rec->hitch_unsampled = false;
}

static inline void add_row(trailback_recorder *rec, Millis t, EntityId id, const Placement *pose) {
    if (!pose->placed) return;
    if (rec->rows.count == MOST_ROWS_A_SAMPLE) write_rows(rec, t);
    if (!LIST_MAKE_ROOM(rec->allocator, rec->rows)) {
        rec->text.failed = true;
        return;
    }
    SampleRow *row = &rec->rows.items[rec->rows.count++];
    row->id = id;
    row->pos.values[0] = pose->at.x;
    row->pos.values[1] = pose->at.y;
    row->pos.values[2] = pose->at.z;
    row->pos.count = 3;
    row->has_heading = pose->faced;
    row->heading_deg = pose->heading_deg;
}

void recorder_sample_between(trailback_recorder *rec, Millis t, double share) {
    for (size_t i = 0; i < rec->roster.lives.count; i++) {
        const LiveEntity *life = &rec->roster.lives.items[i];
        const uint32_t changes = life_changes(rec, life);
        if (changes == 0) {
            add_row(rec, t, life->id, &life->now);
        } else if (!(changes & LIFE_BORN)) {
            const Placement *end = changes & (LIFE_JUMPED | LIFE_ENDED) ? &life->landmark : &life->now;
            const Placement pose = pose_between(&life->before, end, share);
            add_row(rec, t, life->id, &pose);
        }
    }
    write_rows(rec, t);
}

void recorder_sample_now(trailback_recorder *rec, Millis t) {
    for (size_t i = 0; i < rec->roster.lives.count; i++) {
        const LiveEntity *life = &rec->roster.lives.items[i];
        if (!(life_changes(rec, life) & LIFE_ENDED)) add_row(rec, t, life->id, &life->now);
    }
    write_rows(rec, t);
}

bool recorder_hold_last_tick(const trailback_recorder *rec, Backlog *held) {
    SampleRow rows[ROWS_A_HELD_SAMPLE];
    Record record = {
        .t = nearest_millis(rec->schedule.tick_ms), .type = RECORD_SAMPLE, .sample = {.rows = rows}};
    if (rec->frame == 0 || rec->sampled_at == record.t) return true;
    for (size_t i = 0; i < rec->roster.lives.count; i++) {
        const LiveEntity *life = &rec->roster.lives.items[i];
        const uint32_t changes = life_changes(rec, life);
        const Placement *pose = changes == 0 ? &life->now : &life->before;
        if (changes & LIFE_BORN || !pose->placed) continue;
        rows[record.sample.count++] =
            (SampleRow){life->id, pose->faced, coordinates_from_world(pose->at), pose->heading_deg};
        if (record.sample.count < COUNT_OF(rows)) continue;
        if (!backlog_add(held, rec->allocator, &record)) return false;
        record.sample.count = 0;
    }
    return record.sample.count == 0 || backlog_add(held, rec->allocator, &record);
}
