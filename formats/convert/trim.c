#include "formats/convert/trim.h"

#include <string.h>

#include "formats/replay/health.h"
#include "formats/replay/record_writer.h"

/* `record.t` is still on the whole match's clock. */
static bool emit(Trim *trim, Record record) {
    if (record.type != RECORD_UNKNOWN) trim->latest = record.t;
    record.t -= trim->from;
    return trim->sink.record(trim->sink.context, &record);
}

/* A flat replay stays flat, so that it still takes its plane from the view if it states none. */
static Coordinates spell_exactly(const Replay *replay, WorldPoint pos) {
    if (!replay->has_flat_points || axes_height(replay->flat_axes, pos) != 0)
        return coordinates_from_world(pos);
    const PlanePoint flat = axes_to_plane(replay->flat_axes, pos);
    return (Coordinates){{flat.a, flat.b}, 2};
}

static Coordinates spell_position(const Replay *replay, WorldPoint pos) {
    return spell_exactly(replay, track_tidy_position(pos));
}

/* The opening: the world as the records before `from` left it, moved on to `from`. */

static bool emit_standings(Trim *trim, Millis until) {
    while (trim->standings_sent < trim->standings.count &&
           trim->standings.items[trim->standings_sent].t <= until) {
        if (!emit(trim, trim->standings.items[trim->standings_sent++])) return false;
    }
    return true;
}

/* The health that someone has at a spawn passes for full, so whoever is hurt at the opening needs a maximum.
 */
static double max_health_of(const Trim *trim, const Entity *entity, const Life *life) {
    const StateSeries *series = life->description.max_health > 0 ? NULL : health_of(entity);
    const Value *health = series ? entity_state(entity, series, trim->from - 1) : NULL;
    const double full = trim->full_health[life->description.kind];
    return health && health->type == VALUE_NUMBER && health->number != full && full <= LIMIT_COORDINATE
               ? full
               : life->description.max_health;
}

static bool emit_spawn(Trim *trim, const Entity *entity, const Life *life, size_t points_before,
                       bool is_placed) {
    SpawnRecord spawn = {entity->id, .heading_deg = life->first_heading_deg,
                         .description = life->description};
    spawn.description.max_health = max_health_of(trim, entity, life);
    if (is_placed) {
        const TrackPoint point = track_between(&entity->track, points_before - 1, trim->from);
        spawn.pos = spell_position(trim->replay, point.pos);
        spawn.heading_deg = track_tidy_heading(point.heading_deg);
    }
    spawn.has_heading = !isnan(spawn.heading_deg);
    trim->is_described[entity - trim->replay->entities.items] = true;
    return emit(trim, (Record){.t = trim->from, .type = RECORD_SPAWN, .spawn = spawn});
}

/* A camera holds the last pose of an entity that it follows, so one that has left gets a life of no length.
 */
static bool emit_departed(Trim *trim, const Entity *entity, const Life *last, size_t points_before) {
    return emit_spawn(trim, entity, last, points_before, true) &&
           emit(trim, (Record){.t = trim->from, .type = RECORD_DESPAWN, .despawn = {.id = entity->id}});
}

static bool emit_states(Trim *trim, const Entity *entity, size_t life) {
    for (size_t i = 0; i < entity->states.count; i++) {
        const StateSeries *series = &entity->states.items[i];
        const size_t passed = COUNT_UNTIL(series->changes, trim->from - 1);
        const StateChange *change = passed > 0 ? &series->changes.items[passed - 1] : NULL;
        if (!change || change->life != life || change->value.type == VALUE_NULL) continue;
        const StateRecord state = {entity->id, series->name, change->value};
        if (!emit(trim, (Record){.t = trim->from, .type = RECORD_STATE, .state = state})) return false;
    }
    return true;
}

static bool emit_carrier(Trim *trim, const Entity *entity, const Life *life) {
    const DescribeRecord change = {entity->id, DESCRIBED_CARRIER, .carried_by = life->carried_by};
    return life->carried_by == NOBODY ||
           emit(trim, (Record){.t = trim->from, .type = RECORD_DESCRIBE, .describe = change});
}

static bool open_entity(Trim *trim, const Entity *entity, bool is_followed) {
    const size_t begun = COUNT_UNTIL(entity->lives, trim->from - 1);
    const size_t points_before = track_count_until(&entity->track, trim->from - 1);
    const Life *last = begun > 0 ? &entity->lives.items[begun - 1] : NULL;
    const bool is_present = last && last->end >= trim->from;
    const bool is_placed = is_present && points_before > life_first_point(entity, last);
    if (is_followed && last && points_before > 0 && !is_placed &&
        !emit_departed(trim, entity, last, points_before))
        return false;
    trim->is_described[entity - trim->replay->entities.items] = !last;
    if (is_present && !emit_spawn(trim, entity, last, points_before, is_placed)) return false;
    if (is_present && !emit_carrier(trim, entity, last)) return false;
    return emit_states(trim, entity, is_present ? last->birth : begun);
}

static bool list_followed(const Replay *replay, Lookup *followed) {
    for (size_t i = 0; i < replay->cameras.count; i++) {
        const ReplayCamera *camera = &replay->cameras.items[i];
        for (size_t k = 0; k < camera->changes.count; k++) {
            const CameraFields *fields = &camera->changes.items[k].fields;
            if ((fields->given & CAMERA_FOLLOW) && !lookup_set(followed, fields->follow, 0)) return false;
        }
    }
    return true;
}

static bool open_entities(Trim *trim) {
    const Replay *replay = trim->replay;
    Lookup followed = {0};
    bool opened = list_followed(replay, &followed) || problems_out_of_memory(trim->problems, NULL);
    for (size_t i = 0; opened && i < replay->entities.count; i++) {
        const Entity *entity = &replay->entities.items[i];
        opened = open_entity(trim, entity, lookup_get(&followed, entity->id) != NO_INDEX);
    }
    lookup_free(&followed);
    return opened;
}

static bool open_cameras(Trim *trim) {
    const Replay *replay = trim->replay;
    for (size_t i = 0; i < replay->cameras.count; i++) {
        const ReplayCamera *camera = &replay->cameras.items[i];
        const size_t passed = COUNT_UNTIL(camera->changes, trim->from - 1);
        if (passed == 0) continue;
        CameraFields fields = camera->changes.items[passed - 1].fields;
        fields.pos = spell_position(replay, coordinates_to_world(fields.pos, replay->flat_axes));
        if (!emit(trim, (Record){.t = trim->from, .type = RECORD_CAMERA, .camera = fields})) return false;
    }
    const Cut *cut = replay_cut_at(replay, trim->from);
    if (!cut || cut->t == trim->from || cut->camera == NO_INDEX) return true;
    const char *camera = replay->camera_ids.list.items[cut->camera];
    return emit(trim, (Record){.t = trim->from, .type = RECORD_CUT, .cut_camera = camera});
}

/* It holds for the whole match, so a clip gets all of it, whenever it was recorded. */
static bool open_level(Trim *trim) {
    const LevelRecords *level = &trim->replay->level;
    for (size_t i = 0; i < level->count; i++) {
        if (!emit(trim, (Record){.t = trim->from, .type = RECORD_LEVEL, .level = level->items[i]}))
            return false;
    }
    return true;
}

/* With the points that the shape has at `t`. */
static bool emit_shape(Trim *trim, const Shape *shape, ShapeRecord record, Millis t) {
    if (!ARRAY_RESERVE(trim->room.shape_points, shape->point_count))
        return problems_out_of_memory(trim->problems, NULL);
    for (size_t i = 0; i < shape->point_count; i++)
        trim->room.shape_points.items[i] = spell_exactly(trim->replay, shape_point(shape, i, t));
    record.points = trim->room.shape_points.items;
    return emit(trim, (Record){.t = trim->from, .type = RECORD_SHAPE, .shape = record});
}

/* One in mid-move is given twice: as it stands, and then with the rest of its way. */
static bool open_shapes(Trim *trim) {
    ShapeWalk walk = shapes_standing(&trim->replay->shapes, SHAPES_ALL, trim->from - 1);
    for (const Shape *shape; (shape = shape_walk_next(&walk));) {
        if (shape->expires == trim->from) continue;
        const ShapeRecord goal = shape_restate(shape, trim->from);
        ShapeRecord present = goal;
        present.over_s = 0;
        present.radius = shape_radius(shape, trim->from);
        present.progress = shape_progress(shape, trim->from);
        if (!emit_shape(trim, shape, present, trim->from)) return false;
        if (goal.over_s > 0 && !emit_shape(trim, shape, goal, shape->arrives)) return false;
    }
    return true;
}

static bool begin(void *context, const ReplayHeader *header) {
    Trim *trim = context;
    trim->standings.count = trim->standings_sent = trim->events_seen = 0;
    trim->latest = trim->from;
    if (!trim->is_described) trim->is_described = calloc(trim->replay->entities.count + 1, sizeof(bool));
    if (!trim->is_described || !clip_standings_list(&trim->standings, trim->replay, trim->from, trim->to))
        return problems_out_of_memory(trim->problems, NULL);
    health_find_full(trim->replay, trim->full_health);
    return trim->sink.begin(trim->sink.context, header) && open_level(trim) &&
           emit_standings(trim, trim->from) && open_entities(trim) && open_cameras(trim) && open_shapes(trim);
}

/* The stretch itself. */

/* What carries over to an entity that was absent at the opening; NULL once the clip has said it. */
static const Description *take_description(Trim *trim, EntityId id) {
    const uint32_t index = lookup_get(&trim->replay->entity_by_id, id);
    if (index == NO_INDEX || trim->is_described[index]) return NULL;
    trim->is_described[index] = true;
    return &entity_nearest_life(&trim->replay->entities.items[index], trim->from - 1)->description;
}

static bool introduce(Trim *trim, EntityId id, Millis t) {
    const Description *description = take_description(trim, id);
    return !description ||
           emit(trim, (Record){.t = t, .type = RECORD_SPAWN, .spawn = {id, .description = *description}});
}

static void complete_spawn(Trim *trim, SpawnRecord *spawn) {
    const Description *earlier = take_description(trim, spawn->id), given = spawn->description;
    if (!earlier || spawn->fresh) return;
    spawn->description = *earlier;
    description_apply(&spawn->description, &given);
}

static void complete_event(const Replay *replay, size_t index, EventRecord *event) {
    WorldPoint pos;
    if (event->pos.count > 0 || index >= replay->events.count) return;
    if (event_position(replay, &replay->events.items[index], &pos)) event->pos = spell_position(replay, pos);
}

static void move_member(cJSON *from, cJSON *member, cJSON *to) {
    cJSON_AddItemToArray(to, cJSON_DetachItemViaPointer(from, member)); /* which keeps its key */
}

/* Gives `original` the time of `changed`, and those of its members that it lacks. */
static cJSON *merge(cJSON *original, cJSON *changed) {
    cJSON *merged = original && changed ? cJSON_CreateObject() : NULL;
    if (!merged) return NULL;
    move_member(changed, changed->child, merged);
    for (cJSON *member = changed->child, *next = NULL; member; member = next) {
        next = member->next;
        if (json_is_given(json_member(original, member->string)))
            cJSON_Delete(cJSON_DetachItemViaPointer(changed, member));
    }
    for (cJSON *member = original->child, *next = NULL; member; member = next) {
        next = member->next;
        if (!text_equal(member->string, "t") && !json_member(changed, member->string))
            move_member(original, member, merged);
    }
    while (changed->child) move_member(changed, changed->child, merged);
    return merged;
}

/* The record's original text, brought in line with its fields. NULL when memory ran out. */
static char *respell(Record record) {
    JsonOutcome outcome;
    TextBuffer text = {0};
    cJSON *original = json_parse(record.json, record.json_length, (JsonOptions){0}, &outcome);
    record.json = NULL;
    record_write(&text, &record, DECIMALS_EXACT);
    cJSON *changed = text.failed ? NULL : json_parse(text.text, text.length, (JsonOptions){0}, &outcome);
    cJSON *merged = merge(original, changed);
    char *spelled = merged ? json_print(merged) : NULL;
    cJSON_Delete(merged);
    cJSON_Delete(changed);
    cJSON_Delete(original);
    buffer_free(&text);
    return spelled;
}

static bool emit_keeping_members(Trim *trim, Record record) {
    if (record.type == RECORD_SAMPLE && record.has_only_our_keys) record.json = NULL;
    if (!record.json) return emit(trim, record);
    Record shifted = record;
    shifted.t -= trim->from;
    char *spelled = respell(shifted);
    if (!spelled) return problems_out_of_memory(trim->problems, NULL);
    record.json = spelled;
    record.json_length = strlen(spelled);
    const bool emitted = emit(trim, record);
    free(spelled);
    return emitted;
}

static bool pass_record(void *context, const Record *given) {
    Trim *trim = context;
    Record record = *given;
    trim->events_seen += record.type == RECORD_EVENT;
    if (record.type == RECORD_LEVEL) return true;
    if (record.t < trim->from || record.t > trim->to) return true;
    if (!emit_standings(trim, record.t)) return false;
    if (record.type == RECORD_EVENT) complete_event(trim->replay, trim->events_seen - 1, &record.event);
    if (record.type == RECORD_SPAWN) complete_spawn(trim, &record.spawn);
    if (record.type == RECORD_TELEPORT && !introduce(trim, record.teleport.id, record.t)) return false;
    for (size_t i = 0; record.type == RECORD_SAMPLE && i < record.sample.count; i++) {
        if (!introduce(trim, record.sample.rows[i].id, record.t)) return false;
    }
    return emit_keeping_members(trim, record);
}

RecordSink trim_sink(Trim *trim) {
    return (RecordSink){begin, pass_record, .context = trim};
}

/* The closing: a point at `to` for everyone who has none there. */

static bool list_closing_rows(Trim *trim) {
    const Replay *replay = trim->replay;
    trim->room.rows.count = 0;
    for (size_t i = 0; trim->to < replay->duration && i < replay->entities.count; i++) {
        const Entity *entity = &replay->entities.items[i];
        const Pose pose = entity_pose(entity, trim->to);
        if (!pose.placed ||
            track_time(&entity->track, track_count_until(&entity->track, trim->to) - 1) == trim->to) {
            continue;
        }
        const SampleRow row = {entity->id, !isnan(pose.heading_deg), spell_position(replay, pose.pos),
                               track_tidy_heading(pose.heading_deg)};
        if (!ARRAY_PUSH(trim->room.rows, row)) return false;
    }
    return true;
}

bool trim_finish(Trim *trim) {
    if (!list_closing_rows(trim)) return problems_out_of_memory(trim->problems, NULL);
    const SampleRecord sample = {trim->room.rows.items, .count = trim->room.rows.count};
    /* Even an empty sample gives the clip its length. */
    if (sample.count == 0 && trim->latest == trim->to) return true;
    return emit(trim, (Record){.t = trim->to, .type = RECORD_SAMPLE, .sample = sample});
}

void trim_free(Trim *trim) {
    free(trim->is_described);
    trim->is_described = NULL;
    ARRAY_FREE(trim->standings);
    record_room_free(&trim->room);
}
