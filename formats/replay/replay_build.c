/* Turns records into a replay. The helpers return false when memory ran out. */
#include "formats/base/hash.h"
#include "formats/replay/replay.h"

#include <assert.h>

#define POINTS_THAT_SHOW_A_PACE 32
#define ROOM_TO_SPARE 1.15
#define MOST_GROWTH 64

static bool keep_text(Replay *replay, const char **text) {
    return names_keep(&replay->texts, text);
}

static bool keep_value(Replay *replay, Value *value) {
    return value->type != VALUE_TEXT || keep_text(replay, &value->text);
}

static bool keep_header(Replay *replay, const ReplayHeader *given) {
    ReplayHeader header = *given;
    const char **const texts[] = {&header.id,  &header.title,      &header.started,        &header.unit,
                                  &header.map, &header.map_object, &header.unknown_members};
    for (size_t i = 0; i < COUNT_OF(texts); i++) {
        if (!keep_text(replay, texts[i])) return false;
    }
    Tag *tags = arena_copy(&replay->storage, given->tags, given->tag_count * sizeof *tags);
    if (!tags) return false;
    for (size_t i = 0; i < given->tag_count; i++) {
        if (!keep_text(replay, &tags[i].name) || !keep_text(replay, &tags[i].value)) return false;
    }
    header.tags = tags;
    replay->header = header;
    return true;
}

static Entity *entity_named(Replay *replay, EntityId id) {
    const uint32_t known = lookup_get(&replay->entity_by_id, id);
    if (known != NO_INDEX) return &replay->entities.items[known];
    if (!ARRAY_RESERVE(replay->entities, replay->entities.count + 1)) return NULL;
    if (!lookup_set(&replay->entity_by_id, id, (uint32_t)replay->entities.count)) return NULL;
    replay->entities.items[replay->entities.count++] = (Entity){.id = id};
    return &ARRAY_LAST(replay->entities);
}

static Entity *entity_new_to_row(Replay *replay, size_t row, EntityId id) {
    Entity *entity = entity_named(replay, id);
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

static bool is_present(const Entity *entity) {
    return entity->lives.count > 0 && ARRAY_LAST(entity->lives).end == MILLIS_FOREVER;
}

/* Equal texts share one pointer in a replay, so the pointers can stand for them. */
static bool is_same_occupant(const Description *p, const Description *q) {
    return p->name == q->name && p->team == q->team && p->kind == q->kind;
}

/* The entity's occupant that fits `description`, or NO_INDEX with `*key` left as the one to file it under. */
static uint32_t find_occupant(const Replay *replay, uint32_t entity, const Description *description,
                              uint64_t *key) {
    const uint64_t parts[] = {entity, (uintptr_t)description->name, (uintptr_t)description->team,
                              description->kind};
    *key = HASH_START;
    for (size_t i = 0; i < COUNT_OF(parts); i++) *key = hash_word(*key, parts[i]);
    for (;; ++*key) {
        const uint32_t index = lookup_get(&replay->occupant_by_hash, *key);
        if (index == NO_INDEX) return NO_INDEX;
        const Occupant *known = &replay->occupants.items[index];
        if (known->entity == entity &&
            is_same_occupant(&occupant_first_life(replay, known)->description, description)) {
            return index;
        }
    }
}

/* Gives the entity's newest life to its occupant. Most ids have one, so the first needs no filing. */
static bool assign_occupant(Replay *replay, Entity *entity) {
    const uint32_t number = (uint32_t)entity->lives.count - 1,
                   index = (uint32_t)(entity - replay->entities.items);
    Life *life = &entity->lives.items[number];
    uint64_t key = 0;
    if (number == 0) {
        life->occupant = NO_INDEX;
    } else if (is_same_occupant(&entity->lives.items[0].description, &life->description)) {
        life->occupant = entity->lives.items[0].occupant;
    } else {
        life->occupant = find_occupant(replay, index, &life->description, &key);
    }
    if (life->occupant != NO_INDEX) {
        Occupant *occupant = &replay->occupants.items[life->occupant];
        entity->lives.items[occupant->last_life].next_of_occupant = number;
        occupant->last_life = number;
        return true;
    }
    life->occupant = (uint32_t)replay->occupants.count;
    return ARRAY_PUSH(replay->occupants, (Occupant){index, number, number}) &&
           (number == 0 || lookup_set(&replay->occupant_by_hash, key, life->occupant));
}

/* Ends the entity's present life, or part, where `life` starts. */
static bool add_life(Replay *replay, Entity *entity, Life life) {
    life.end = MILLIS_FOREVER;
    life.first_point = life.end_point = (uint32_t)entity->track.count;
    life.next_of_occupant = NO_INDEX;
    if (is_present(entity)) ARRAY_LAST(entity->lives).end = life.start;
    if (!ARRAY_PUSH(entity->lives, life)) return false;
    if (assign_occupant(replay, entity)) return true;
    entity->lives.count--;
    return false;
}

/* `spawn` may be NULL, for a life that only a point has begun. Its texts are the replay's own. */
static bool begin_life(Replay *replay, Entity *entity, Millis t, const SpawnRecord *spawn) {
    const bool inherits = entity->lives.count > 0 && !(spawn && spawn->fresh);
    Life life = {.start = t,
                 .born = t,
                 .birth = (uint32_t)entity->lives.count,
                 .carried_by = NOBODY,
                 .first_heading_deg =
                     spawn && spawn->has_heading ? heading_normalize(spawn->heading_deg) : NAN,
                 .description = inherits ? ARRAY_LAST(entity->lives).description : NO_DESCRIPTION};
    if (spawn) description_apply(&life.description, &spawn->description);
    if (!add_life(replay, entity, life)) return false;
    replay->lived_count += entity->lives.count == 1;
    replay->life_count++;
    return true;
}

static WorldPoint resolve(Replay *replay, Coordinates at) {
    replay->has_flat_points |= at.count == 2;
    return coordinates_to_world(at, replay->flat_axes);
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
    if (!entity || (!is_present(entity) && !begin_life(replay, entity, t, NULL))) return false;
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

static bool add_sample(Replay *replay, const Record *record) {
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

static bool keep_description(Replay *replay, Description *description) {
    return keep_text(replay, &description->name) && names_keep(&replay->teams, &description->team) &&
           keep_text(replay, &description->icon);
}

static bool add_spawn(Replay *replay, const Record *record) {
    SpawnRecord spawn = record->spawn;
    Entity *entity = keep_description(replay, &spawn.description) ? entity_named(replay, spawn.id) : NULL;
    return entity && begin_life(replay, entity, record->t, &spawn) &&
           add_position(replay, entity, record->t, spawn.pos, false);
}

/* NULL unless it is present. */
static Entity *present_entity(Replay *replay, EntityId id) {
    const uint32_t index = lookup_get(&replay->entity_by_id, id);
    return index != NO_INDEX && is_present(&replay->entities.items[index]) ? &replay->entities.items[index]
                                                                           : NULL;
}

static bool is_described_alike(const Life *a, const Life *b) {
    const Description *p = &a->description, *q = &b->description;
    return is_same_occupant(p, q) && p->icon == q->icon && p->color == q->color && p->radius == q->radius &&
           p->max_health == q->max_health && p->owner == q->owner && a->carried_by == b->carried_by;
}

static bool add_describe(Replay *replay, const Record *record) {
    DescribeRecord change = record->describe;
    Entity *entity = present_entity(replay, change.id);
    if (!entity) return true;
    if (!keep_description(replay, &change.description)) return false;
    const size_t last = entity->lives.count - 1;
    Life part = entity->lives.items[last];
    describe_apply(&part.description, &part.carried_by, &change);
    if (is_described_alike(&part, &entity->lives.items[last])) return true;
    if (part.start == record->t &&
        is_same_occupant(&part.description, &entity->lives.items[last].description)) {
        entity->lives.items[last] = part;
        return true;
    }
    part.start = record->t;
    if (!add_life(replay, entity, part)) return false;
    entity->lives.items[last].goes_on = true;
    return true;
}

static bool add_teleport(Replay *replay, const Record *record) {
    Entity *entity = entity_named(replay, record->teleport.id);
    if (!entity) return false;
    const bool ready = is_present(entity)
                           ? add_position(replay, entity, record->t, record->teleport.from, false)
                           : begin_life(replay, entity, record->t, NULL);
    if (!ready) return false;
    replay->teleport_count += life_first_point(entity, &ARRAY_LAST(entity->lives)) < entity->track.count;
    return add_position(replay, entity, record->t, record->teleport.pos, true);
}

static bool add_despawn(Replay *replay, const Record *record) {
    Entity *entity = present_entity(replay, record->despawn.id);
    if (!entity) return true;
    ARRAY_LAST(entity->lives).end = record->t;
    ARRAY_LAST(entity->lives).died = record->despawn.died;
    return add_position(replay, entity, record->t, record->despawn.pos, false);
}

static uint32_t camera_named(Replay *replay, const char *id) {
    if (!ARRAY_RESERVE(replay->cameras, replay->cameras.count + 1)) return NO_INDEX;
    const uint32_t index = names_add(&replay->camera_ids, id);
    if (index == replay->cameras.count) replay->cameras.items[replay->cameras.count++] = (ReplayCamera){0};
    return index;
}

static bool add_camera(Replay *replay, const Record *record) {
    const uint32_t index = camera_named(replay, record->camera.id);
    if (index == NO_INDEX) return false;
    ReplayCamera *camera = &replay->cameras.items[index];
    CameraFields fields = {.id = replay->camera_ids.list.items[index]};
    if (camera->changes.count > 0) fields = ARRAY_LAST(camera->changes).fields;
    camera_fields_apply(&fields, &record->camera);
    if (fields.given & CAMERA_POS) fields.pos = coordinates_from_world(resolve(replay, fields.pos));
    return keep_text(replay, &fields.name) && keep_text(replay, &fields.team) &&
           ARRAY_PUSH(camera->changes, (CameraChange){record->t, fields});
}

static bool add_cut(Replay *replay, const Record *record) {
    const uint32_t camera = record->cut_camera ? camera_named(replay, record->cut_camera) : NO_INDEX;
    if (record->cut_camera && camera == NO_INDEX) return false;
    return ARRAY_PUSH(replay->cuts, (Cut){record->t, camera});
}

static Participant participant(const Replay *replay, EntityId id) {
    const Entity *entity = replay_entity(replay, id);
    if (!entity) return (Participant){.id = id};
    return (Participant){id, (uint32_t)entity->track.count, (uint32_t)entity->lives.count};
}

static bool add_event(Replay *replay, const Record *record) {
    const EventRecord *given = &record->event;
    Field *data = arena_copy(&replay->storage, given->data, given->data_count * sizeof *data);
    if (!data) return false;
    for (size_t i = 0; i < given->data_count; i++) {
        if (!keep_text(replay, &data[i].name) || !keep_value(replay, &data[i].value)) return false;
    }
    Event event = {
        .t = record->t,
        .kind = names_add(&replay->event_kinds, given->name),
        .key = given->key,
        .has_pos = given->pos.count > 0,
        .subject = participant(replay, given->subject),
        .object = participant(replay, given->object),
        .pos = resolve(replay, given->pos),
        .data = data,
        .data_count = given->data_count,
        .icon = given->icon,
        .caption = given->caption,
    };
    if (!keep_text(replay, &event.icon) || !keep_text(replay, &event.caption)) return false;
    if (event.kind == NO_INDEX || !ARRAY_PUSH(replay->events, event)) return false;
    replay->key_event_count += event.key;
    return true;
}

static StateSeries *series_named(Replay *replay, Entity *entity, const char *name) {
    const uint32_t name_index = names_add(&replay->texts, name);
    if (name_index == NO_INDEX) return NULL;
    const uint64_t key = (uint64_t)entity->id << 32 | name_index;
    const uint32_t known = lookup_get(&replay->state_by_key, key);
    if (known != NO_INDEX) return &entity->states.items[known];
    if (!ARRAY_PUSH(entity->states, (StateSeries){.name = replay->texts.list.items[name_index]})) return NULL;
    if (!lookup_set(&replay->state_by_key, key, (uint32_t)entity->states.count - 1)) return NULL;
    return &ARRAY_LAST(entity->states);
}

static bool add_state(Replay *replay, const Record *record) {
    Entity *entity = entity_named(replay, record->state.id);
    StateSeries *series = entity ? series_named(replay, entity, record->state.name) : NULL;
    if (!series) return false;
    /* A state set between lives waits for the next, unless it was set just as the last one ended. */
    const bool for_last_life = entity->lives.count > 0 && ARRAY_LAST(entity->lives).end >= record->t;
    StateChange change = {record->t,
                          for_last_life ? ARRAY_LAST(entity->lives).birth : (uint32_t)entity->lives.count,
                          (uint32_t)replay->events.count, record->state.value};
    return keep_value(replay, &change.value) && ARRAY_PUSH(series->changes, change);
}

static bool add_end(Replay *replay, const Record *record) {
    replay->ended = true;
    replay->result = record->end.result;
    replay->winner = record->end.winner;
    return keep_text(replay, &replay->result) && keep_text(replay, &replay->winner);
}

static bool add_score(Replay *replay, const Record *record) {
    const ScoreRecord *score = &record->score;
    const uint32_t name =
        score->team ? names_add(&replay->teams, score->team) : names_add(&replay->stat_names, score->name);
    if (name == NO_INDEX) return false;
    if (score->team) return ARRAY_PUSH(replay->scores, (Score){record->t, name, score->value});
    return ARRAY_PUSH(replay->stats, (Stat){record->t, score->id, name, score->value});
}

static bool add_shape(Replay *replay, const Record *record) {
    for (size_t i = 0; i < record->shape.point_count; i++)
        replay->has_flat_points |= record->shape.points[i].count == 2;
    return shape_log_add(&replay->shapes, record->t, &record->shape, replay->flat_axes);
}

static bool is_in_round(const Replay *replay) {
    return replay->rounds.count > 0 && ARRAY_LAST(replay->rounds).end == MILLIS_FOREVER;
}

static bool add_round(Replay *replay, Millis t, const char *name) {
    if (is_in_round(replay)) ARRAY_LAST(replay->rounds).end = t;
    return keep_text(replay, &name) && ARRAY_PUSH(replay->rounds, (Round){t, MILLIS_FOREVER, .name = name});
}

static bool add_round_end(Replay *replay, const Record *record) {
    /* A game that only says when rounds end has had one since the last. */
    const Millis last_end = replay->rounds.count > 0 ? ARRAY_LAST(replay->rounds).end : 0;
    const bool is_repeat = replay->rounds.count > 0 && last_end == record->t;
    if (!is_in_round(replay) && !is_repeat && !add_round(replay, last_end, NULL)) return false;
    Round *round = &ARRAY_LAST(replay->rounds);
    round->end = record->t;
    round->was_ended = true;
    if (record->round_winner && record->round_winner[0]) round->winner = record->round_winner;
    return names_keep(&replay->teams, &round->winner);
}

bool replay_style_team(Replay *replay, const char *name, TeamStyle change) {
    const uint32_t team = names_add(&replay->teams, name);
    if (team == NO_INDEX || !keep_text(replay, &change.label)) return false;
    while (replay->team_styles.count <= team) {
        if (!ARRAY_PUSH(replay->team_styles, (TeamStyle){0})) return false;
    }
    TeamStyle *style = &replay->team_styles.items[team];
    if (change.label) style->label = change.label;
    style->is_renamed |= change.is_renamed;
    if (change.color != COLOR_NONE) style->color = change.color;
    return true;
}

/* No default, so that the compiler names a type that was forgotten. */
static bool add_record(Replay *replay, const Record *record) {
    switch (record->type) {
    case RECORD_SAMPLE:
        return (record->sample.compact_rows ? add_compact_sample : add_sample)(replay, record);
    case RECORD_SPAWN: return add_spawn(replay, record);
    case RECORD_TELEPORT: return add_teleport(replay, record);
    case RECORD_DESPAWN: return add_despawn(replay, record);
    case RECORD_CAMERA: return add_camera(replay, record);
    case RECORD_CUT: return add_cut(replay, record);
    case RECORD_EVENT: return add_event(replay, record);
    case RECORD_STATE: return add_state(replay, record);
    case RECORD_END: return add_end(replay, record);
    case RECORD_SCORE: return add_score(replay, record);
    case RECORD_ROUND: return add_round(replay, record->t, record->round_name);
    case RECORD_ROUND_END: return add_round_end(replay, record);
    case RECORD_TEAM:
        return replay_style_team(replay, record->team.name,
                                 (TeamStyle){record->team.label, .color = record->team.color});
    case RECORD_DESCRIBE: return add_describe(replay, record);
    case RECORD_SHAPE: return add_shape(replay, record);
    case RECORD_LEVEL: return level_store_add(&replay->level, &record->level, &replay->storage);
    case RECORD_UNKNOWN: break;
    }
    return true;
}

bool replay_begin(ReplayBuilder *builder, const ReplayHeader *header) {
    Replay *replay = builder->replay;
    const double share_read = replay->share_read;
    replay_free(replay);
    replay->share_read = share_read;
    replay->flat_axes = header->axes != AXES_UNSTATED ? header->axes : builder->fallback_axes;
    replay->lowest = (WorldPoint){INFINITY, INFINITY, INFINITY};
    replay->highest = (WorldPoint){-INFINITY, -INFINITY, -INFINITY};
    return keep_header(replay, header) || problems_out_of_memory(builder->problems, builder->file);
}

bool replay_allows_samples(size_t count, size_t max_samples, const char *file, int64_t line,
                           Problems *problems) {
    const size_t most = max_samples ? max_samples : LIMIT_SAMPLES_DEFAULT;
    return count <= most ||
           problems_fail(problems, file, line,
                         "more than the limit of %zu samples; raise it with --max-samples", most);
}

bool replay_add(ReplayBuilder *builder, const Record *record) {
    Replay *replay = builder->replay;
    if (record->type == RECORD_UNKNOWN) return true;
    assert(record->t >= replay->duration);
    if (record->t > LIMIT_DURATION_MS) {
        return problems_fail(builder->problems, builder->file, record->line,
                             "the time is past the limit of %d days; times are in seconds from the start",
                             LIMIT_DURATION_DAYS);
    }
    const size_t samples = replay->sample_count + (record->type == RECORD_SAMPLE ? record->sample.count : 0);
    if (!replay_allows_samples(samples, builder->max_samples, builder->file, record->line,
                               builder->problems)) {
        return false;
    }
    replay->duration = record->t;
    const bool added = add_record(replay, record);
    if (replay->entities.count > LIMIT_ENTITIES) {
        return problems_fail(
            builder->problems, builder->file, record->line,
            "more than the limit of %d entities; reuse ids, or cut out a part that fits with "
            "`trailback convert --from T --to T`",
            LIMIT_ENTITIES);
    }
    return added || problems_fail(builder->problems, builder->file, record->line, "out of memory");
}

static bool sink_begin(void *builder, const ReplayHeader *header) {
    return replay_begin(builder, header);
}

static bool sink_record(void *builder, const Record *record) {
    return replay_add(builder, record);
}

RecordSink replay_sink(ReplayBuilder *builder) {
    return (RecordSink){sink_begin, sink_record, builder, .takes_compact_rows = true};
}

static void entity_free(Entity *entity) {
    for (size_t i = 0; i < entity->states.count; i++) ARRAY_FREE(entity->states.items[i].changes);
    ARRAY_FREE(entity->states);
    ARRAY_FREE(entity->lives);
    track_free(&entity->track);
}

void replay_free(Replay *replay) {
    for (size_t i = 0; i < replay->entities.count; i++) entity_free(&replay->entities.items[i]);
    for (size_t i = 0; i < replay->cameras.count; i++) ARRAY_FREE(replay->cameras.items[i].changes);
    ARRAY_FREE(replay->entities);
    ARRAY_FREE(replay->occupants);
    ARRAY_FREE(replay->events);
    ARRAY_FREE(replay->cuts);
    ARRAY_FREE(replay->team_styles);
    ARRAY_FREE(replay->scores);
    ARRAY_FREE(replay->stats);
    ARRAY_FREE(replay->rounds);
    ARRAY_FREE(replay->level);
    shape_log_free(&replay->shapes);
    ARRAY_FREE(replay->cameras);
    ARRAY_FREE(replay->entity_of_row);
    names_free(&replay->event_kinds);
    names_free(&replay->camera_ids);
    names_free(&replay->teams);
    names_free(&replay->stat_names);
    names_free(&replay->texts);
    lookup_free(&replay->entity_by_id);
    lookup_free(&replay->state_by_key);
    lookup_free(&replay->occupant_by_hash);
    arena_free(&replay->storage);
    *replay = (Replay){0};
}
