/* Turns records into a replay. The helpers return false when memory ran out. */
#include "formats/replay/replay_build_parts.h"

#include <assert.h>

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
    Entity *entity = build_entity_named(replay, record->state.id);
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
    case RECORD_SAMPLE: return build_sample(replay, record);
    case RECORD_SPAWN: return build_spawn(replay, record);
    case RECORD_TELEPORT: return build_teleport(replay, record);
    case RECORD_DESPAWN: return build_despawn(replay, record);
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
    case RECORD_DESCRIBE: return build_describe(replay, record);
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
