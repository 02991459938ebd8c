/* Where everyone is: the records that add points to tracks. */
#include "formats/replay/replay_build_parts.h"

#include <assert.h>

#define POINTS_THAT_SHOW_A_PACE 32
#define ROOM_TO_SPARE 1.15
#define MOST_GROWTH 64

static Entity *entity_new_to_row(Replay *replay, size_t row, EntityId id) {
    Entity *entity = build_entity_named(replay, id);
    if (!entity || !ARRAY_RESERVE(replay->entity_of_row, row + 1)) return NULL;
    replay->entity_of_row.items[row] = (uint32_t)(entity - replay->entities.items);
    replay->entity_of_row.count += row == replay->entity_of_row.count;
    return entity;
}

static inline Entity *entity_in_row(Replay *replay, size_t row, EntityId id) {
    if (row < replay->entity_of_row.count) {
        Entity *as_before = &replay->entities.items[replay->entity_of_row.items[row]];
        if (as_before->id == id) return as_before;
    }
    return entity_new_to_row(replay, row, id);
}

/* Adds to the present life, which a point without a heading leaves facing as it was. */
__attribute__((always_inline)) static inline bool add_point(Entity *entity, Millis t, WorldPoint pos,
                                                            uint32_t microdeg, bool starts_run) {
    Life *life = &ARRAY_LAST(entity->lives);
    assert(life->end == MILLIS_FOREVER || life->end == t);
    const bool is_first = life_first_point(entity, life) == life->end_point;
    if (microdeg == TRACK_NO_HEADING) {
        microdeg = is_first ? track_microdegrees(life->first_heading_deg)
                            : track_head(&entity->track, life->end_point - 1).heading_microdeg;
    }
    const PointHead head = {(int32_t)t, microdeg & TRACK_NO_HEADING, starts_run || is_first};
    if (!track_append_head(&entity->track, head, pos)) return false;
    life->end_point++;
    return true;
}

static inline void enclose(WorldPoint *low, WorldPoint *high, WorldPoint pos) {
    *low = (WorldPoint){lesser(low->x, pos.x), lesser(low->y, pos.y), lesser(low->z, pos.z)};
    *high = (WorldPoint){greater(high->x, pos.x), greater(high->y, pos.y), greater(high->z, pos.z)};
}

static bool add_position(Replay *replay, Entity *entity, Millis t, Coordinates at, bool starts_run) {
    if (at.count == 0) return true;
    const WorldPoint pos = resolve(replay, at);
    if (!add_point(entity, t, pos, TRACK_NO_HEADING, starts_run)) return false;
    enclose(&replay->lowest, &replay->highest, pos);
    replay->point_count++;
    return true;
}

/* Growing a track in small steps copies it over and over. Whoever has been there for most of the match so far
 * will most likely stay, and room that is never written to takes no memory. */
static void make_room_for_the_rest(const Replay *replay, Track *track, Millis t) {
    if (track->count < track->capacity || track->count < POINTS_THAT_SHOW_A_PACE) return;
    const Millis first = track_time(track, 0), known_end = replay->header.known_duration;
    if (2 * first >= t || (known_end == 0 && replay->share_read <= 0)) return;
    const double end = known_end > 0 ? (double)known_end : (double)t / replay->share_read;
    const double growth = greater(end - (double)first, 0) / (double)(t - first);
    track_reserve(track, (size_t)((double)track->count * lesser(growth * ROOM_TO_SPARE, MOST_GROWTH)));
}

__attribute__((noinline)) static bool add_row(Replay *replay, Entity *entity, Millis t,
                                              const SampleRow *row) {
    if (!entity || (!is_present(entity) && !build_begin_life(replay, entity, t, NULL))) return false;
    const WorldPoint pos = resolve(replay, row->pos);
    const uint32_t microdeg =
        row->has_heading ? track_microdegrees(heading_normalize(row->heading_deg)) : TRACK_NO_HEADING;
    make_room_for_the_rest(replay, &entity->track, t);
    if (!add_point(entity, t, pos, microdeg, false)) return false;
    enclose(&replay->lowest, &replay->highest, pos);
    replay->sample_count++;
    replay->point_count++;
    return true;
}

/* Where one more point of a run can go as it is, or NULL. */
static inline CompactPoint *room_in_run(Entity *entity) {
    Track *track = &entity->track;
    if (!track->compact || track->count == track->capacity) return NULL;
    Life *life = &ARRAY_LAST(entity->lives);
    if (life->end != MILLIS_FOREVER || life->first_point == life->end_point) return NULL;
    life->end_point++;
    /* A hundred tracks grow side by side, which is more than the processor follows by itself. */
    if (track->count + 4 < track->capacity) __builtin_prefetch(&track->compact[track->count + 4], 1);
    return &track->compact[track->count++];
}

static void count_joined(Replay *replay, size_t count, WorldPoint low, WorldPoint high) {
    if (count == 0) return;
    enclose(&replay->lowest, &replay->highest, low);
    enclose(&replay->lowest, &replay->highest, high);
    replay->sample_count += count;
    replay->point_count += count;
}

static bool add_spelled_sample(Replay *replay, const Record *record) {
    /* Copies, so that they can stay in registers. */
    const SampleRecord sample = record->sample;
    WorldPoint low = replay->lowest, high = replay->highest;
    size_t joined = 0, done = 0;
    for (; done < sample.count; done++) {
        const SampleRow *row = &sample.rows[done];
        Entity *entity = entity_in_row(replay, done, row->id);
        const WorldPoint pos = resolve(replay, row->pos);
        int32_t at[3];
        CompactPoint *point =
            entity && entity->track.compact && track_compress(pos, at) ? room_in_run(entity) : NULL;
        if (!point && !add_row(replay, entity, record->t, row)) break;
        if (!point) continue;
        const uint32_t microdeg = row->has_heading ? track_microdegrees(heading_normalize(row->heading_deg))
                                                   : point[-1].head.heading_microdeg;
        *point =
            (CompactPoint){{(int32_t)record->t, microdeg & TRACK_NO_HEADING, false}, {at[0], at[1], at[2]}};
        enclose(&low, &high, pos);
        joined++;
    }
    count_joined(replay, joined, low, high);
    return done == sample.count;
}

static inline uint32_t compact_heading(const CompactRow *row, const CompactPoint *before) {
    const int32_t thousandths = row->thousandths[3];
    if (row->count < 4) return before->head.heading_microdeg;
    return (uint32_t)thousandths < 360000 ? (uint32_t)thousandths * 1000
                                          : track_microdegrees(heading_normalize(thousandths / 1000.0));
}

/* What add_row does, without ever leaving whole numbers. Opening a replay does little else. */
static bool add_compact_sample(Replay *replay, const Record *record) {
    const SampleRecord sample = record->sample;
    const int32_t t = (int32_t)record->t;
    const bool flat_has_z = axes_plane_has_z(replay->flat_axes);
    int32_t low[3] = {INT32_MAX, INT32_MAX, INT32_MAX}, high[3] = {INT32_MIN, INT32_MIN, INT32_MIN};
    size_t joined = 0, done = 0;
    bool has_flat = false;
    for (; done < sample.count; done++) {
        const CompactRow *row = &sample.compact_rows[done];
        Entity *entity = entity_in_row(replay, done, row->id);
        CompactPoint *point = entity ? room_in_run(entity) : NULL;
        if (!point) {
            const SampleRow spelled = compact_row_spelled_out(row);
            if (!add_row(replay, entity, t, &spelled)) break;
            continue;
        }
        const bool swaps = flat_has_z && row->count == 2;
        const int32_t at[3] = {row->thousandths[0], row->thousandths[swaps ? 2 : 1],
                               row->thousandths[swaps ? 1 : 2]};
        *point = (CompactPoint){{t, compact_heading(row, point - 1) & TRACK_NO_HEADING, false},
                                {at[0], at[1], at[2]}};
#pragma GCC unroll 3
        for (size_t axis = 0; axis < 3; axis++) {
            low[axis] = at[axis] < low[axis] ? at[axis] : low[axis];
            high[axis] = at[axis] > high[axis] ? at[axis] : high[axis];
        }
        has_flat |= row->count == 2;
        joined++;
    }
    count_joined(replay, joined, (WorldPoint){low[0] / 1000.0, low[1] / 1000.0, low[2] / 1000.0},
                 (WorldPoint){high[0] / 1000.0, high[1] / 1000.0, high[2] / 1000.0});
    replay->has_flat_points |= has_flat;
    return done == sample.count;
}

bool build_sample(Replay *replay, const Record *record) {
    return (record->sample.compact_rows ? add_compact_sample : add_spelled_sample)(replay, record);
}

bool build_spawn(Replay *replay, const Record *record) {
    SpawnRecord spawn = record->spawn;
    Entity *entity =
        build_keep_description(replay, &spawn.description) ? build_entity_named(replay, spawn.id) : NULL;
    return entity && build_begin_life(replay, entity, record->t, &spawn) &&
           add_position(replay, entity, record->t, spawn.pos, false);
}

bool build_teleport(Replay *replay, const Record *record) {
    Entity *entity = build_entity_named(replay, record->teleport.id);
    if (!entity) return false;
    const bool ready = is_present(entity)
                           ? add_position(replay, entity, record->t, record->teleport.from, false)
                           : build_begin_life(replay, entity, record->t, NULL);
    if (!ready) return false;
    replay->teleport_count += life_first_point(entity, &ARRAY_LAST(entity->lives)) < entity->track.count;
    return add_position(replay, entity, record->t, record->teleport.pos, true);
}

bool build_despawn(Replay *replay, const Record *record) {
    Entity *entity = build_present_entity(replay, record->despawn.id);
    if (!entity) return true;
    ARRAY_LAST(entity->lives).end = record->t;
    ARRAY_LAST(entity->lives).died = record->despawn.died;
    return add_position(replay, entity, record->t, record->despawn.pos, false);
}
