#include "formats/replay/record_parse.h"

#include <string.h>

#include "formats/base/limits.h"
#include "formats/replay/record_types.h"

static void run_out_of_memory(Fields *fields) {
    fields_judge(fields, VERDICT_REFUSED, NULL, "out of memory");
}

static bool parse_row(Fields *fields, const cJSON *list, SampleRow *row) {
    const int count = cJSON_IsArray(list) ? cJSON_GetArraySize(list) : 0;
    if (count < 3 || count > 5) {
        return fields_judge(fields, VERDICT_DAMAGED, list,
                            "a row of `at` must be [id,x,y], [id,x,y,z] or [id,x,y,z,heading]");
    }
    *row = (SampleRow){.id = fields_check_entity(fields, list->child, "id"), .has_heading = count == 5};
    const cJSON *item = list->child->next;
    for (; item && row->pos.count < 3; item = item->next) {
        fields_check_coordinate(fields, item, &row->pos.values[row->pos.count++]);
    }
    if (item && !json_to_number(item, &row->heading_deg)) {
        fields_judge(fields, VERDICT_DAMAGED, item, "a heading must be a finite number of degrees");
    }
    return fields->verdict == VERDICT_GOOD;
}

static void parse_sample(Fields *fields, RecordRoom *room, Record *record) {
    const cJSON *at = json_member(fields->object, "at");
    if (!cJSON_IsArray(at)) {
        fields_judge(fields, VERDICT_DAMAGED, at, "`at` must be a list of rows, but is %s",
                     json_type_name(at));
        return;
    }
    room->rows.count = 0;
    for (const cJSON *list = at->child; list; list = list->next) {
        SampleRow row;
        if (!parse_row(fields, list, &row)) return;
        if (!ARRAY_PUSH(room->rows, row)) run_out_of_memory(fields);
    }
    record->sample = (SampleRecord){room->rows.items, .count = room->rows.count};
}

static EntityKind parse_kind(Fields *fields, const char *key) {
    const char *name = fields_text(fields, key);
    const EntityKind kind = name ? entity_kind_parse(name) : KIND_UNSTATED;
    if (name && kind == KIND_UNSTATED)
        fields_ignore(fields, json_member(fields->object, key), "player, npc, projectile or object");
    return kind;
}

static bool parse_value(const cJSON *json, Value *value) {
    *value = (Value){.type = VALUE_NULL};
    if (cJSON_IsString(json)) *value = (Value){.type = VALUE_TEXT, .text = json->valuestring};
    if (cJSON_IsBool(json)) *value = (Value){.type = VALUE_BOOLEAN, .boolean = cJSON_IsTrue(json)};
    if (json_to_number(json, &value->number)) value->type = VALUE_NUMBER;
    return value->type != VALUE_NULL || cJSON_IsNull(json);
}

static void parse_data(Fields *fields, RecordRoom *room, EventRecord *event) {
    const cJSON *data = json_member(fields->object, "data");
    room->data.count = 0;
    if (!cJSON_IsObject(data)) {
        if (json_is_given(data)) fields_ignore(fields, data, "an object");
        return;
    }
    for (const cJSON *member = data->child; member; member = member->next) {
        Field field = {.name = member->string};
        if (!fields_check_name(fields, member, field.name, "data")) return;
        if (!parse_value(member, &field.value)) {
            fields_ignore(fields, member, "text, a number or a boolean, since `data` is flat");
        } else if (!ARRAY_PUSH(room->data, field)) {
            run_out_of_memory(fields);
        }
    }
    event->data = room->data.items;
    event->data_count = room->data.count;
}

static void parse_shape_points(Fields *fields, RecordRoom *room, ShapeRecord *shape) {
    const cJSON *points = json_member(fields->object, "points");
    if (cJSON_IsNull(points)) return;
    if (!cJSON_IsArray(points) || cJSON_GetArraySize(points) > LIMIT_SHAPE_POINTS) {
        fields_judge(fields, VERDICT_DAMAGED, points,
                     "`points` must be null, or a list of at most %d positions", LIMIT_SHAPE_POINTS);
        return;
    }
    room->shape_points.count = 0;
    for (const cJSON *list = points->child; list; list = list->next) {
        const Coordinates point = fields_check_position(fields, list, "each of ", "points");
        if (point.count == 0) return;
        if (!ARRAY_PUSH(room->shape_points, point)) run_out_of_memory(fields);
    }
    shape->points = room->shape_points.items;
    shape->point_count = room->shape_points.count;
}

/* A timer that overshoots is too natural for the shape to be lost over it. */
static bool parse_shape_progress(Fields *fields, const cJSON *json, ShapeRecord *shape) {
    if (!json_is_given(json)) return false;
    if (!json_to_number(json, &shape->progress)) return fields_ignore(fields, json, "a number from 0 to 1");
    shape->progress = clamp(shape->progress, 0, 1);
    return shape->has_progress = true;
}

/* Returns whether it has a usable value. */
static bool parse_member(Fields *fields, const Member *member, RecordRoom *room, Record *record) {
    const char *key = member->key;
    const cJSON *json = json_member(fields->object, key);
    const bool may_be_null = (member->rules & MEMBER_MAY_BE_NULL) && cJSON_IsNull(json);
    const bool is_required = (member->rules & MEMBER_REQUIRED) && !may_be_null;
    void *place = (char *)record + member->offset;
    const char **text = place;
    switch (member->type) {
    case MEMBER_ENTITY:
        *(EntityId *)place = (is_required ? fields_required_entity : fields_entity)(fields, key);
        return *(EntityId *)place != NOBODY;
    case MEMBER_NAME: return (*text = (is_required ? fields_required_name : fields_name)(fields, key));
    case MEMBER_TEXT: return (*text = fields_text(fields, key));
    case MEMBER_KIND: return (*(EntityKind *)place = parse_kind(fields, key)) != KIND_UNSTATED;
    case MEMBER_COLOR:
        return fields_text(fields, key) &&
               (color_parse(json->valuestring, place) || fields_ignore(fields, json, "#rrggbb"));
    case MEMBER_LENGTH: return fields_length(fields, key, place);
    case MEMBER_NUMBER:
        return json_to_number(json, place) ||
               fields_judge(fields, VERDICT_DAMAGED, json, "`%s` must be a finite number", key);
    case MEMBER_ANGLE: return fields_angle(fields, key, place);
    case MEMBER_POSITION:
        if (is_required && !json_is_given(json))
            fields_judge(fields, VERDICT_DAMAGED, NULL, "`%s` is missing", key);
        return (*(Coordinates *)place = fields_position(fields, key)).count > 0;
    case MEMBER_FLAG:
        *(bool *)place = cJSON_IsTrue(json);
        return json_is_given(json) && (cJSON_IsBool(json) || fields_ignore(fields, json, "true or false"));
    case MEMBER_VALUE:
        return parse_value(json, place) ||
               fields_judge(fields, VERDICT_DAMAGED, json, "`%s` must be text, a finite number or a boolean",
                            key);
    case MEMBER_SPAWN_HEADING:
        return record->spawn.has_heading = fields_angle(fields, key, &record->spawn.heading_deg);
    case MEMBER_SHAPE_PROGRESS: return parse_shape_progress(fields, json, &record->shape);
    case MEMBER_SHAPE_POINTS: parse_shape_points(fields, room, &record->shape); break;
    case MEMBER_LEVEL_WALLS: level_parse_paths(fields, key, 2, &room->level.walls, place); break;
    case MEMBER_LEVEL_AREAS: level_parse_paths(fields, key, 3, &room->level.areas, place); break;
    case MEMBER_LEVEL_MESH: level_parse_mesh(fields, &room->level, place); break;
    case MEMBER_SAMPLE_ROWS: parse_sample(fields, room, record); break;
    case MEMBER_EVENT_DATA: parse_data(fields, room, &record->event); break;
    }
    return true;
}

/* Reads what is newer than the format's version, where any fault may just be a game's own use of a name. */
typedef struct {
    Fields fields;
    Problems warnings;
} Trial;

static void trial_begin(Trial *trial, const Fields *fields) {
    trial->warnings.listener = NULL;
    trial->warnings.counts[SEVERITY_WARNING] = 0;
    trial->fields = (Fields){.object = fields->object, .problems = &trial->warnings};
}

static bool trial_passed(const Trial *trial, const Fields *fields, const char *name) {
    const bool was_warned = trial->warnings.counts[SEVERITY_WARNING] > 0;
    if (!was_warned && trial->fields.verdict == VERDICT_GOOD) return true;
    problems_depart(fields->problems, fields->file, json_line(fields->object),
                    "passed over this `%s`, which is not Trailback's own: %s", name,
                    was_warned ? trial->warnings.first[SEVERITY_WARNING] : trial->fields.cause);
    return false;
}

static bool parse_added_member(Fields *fields, const Member *member, RecordRoom *room, Record *record) {
    if (!json_member(fields->object, member->key)) return false;
    Trial trial;
    trial_begin(&trial, fields);
    const bool is_given = parse_member(&trial.fields, member, room, record);
    return trial_passed(&trial, fields, member->key) && is_given;
}

static void parse_members(Fields *fields, RecordRoom *room, Record *record) {
    const RecordShape *shape = record_shape(record->type);
    for (const Member *member = shape->members; member->key; member++) {
        const bool is_given = (member->rules & MEMBER_IS_ADDED ? parse_added_member
                                                               : parse_member)(fields, member, room, record);
        if (!member->bit || (!is_given && !cJSON_IsNull(json_member(fields->object, member->key)))) continue;
        *(uint32_t *)((char *)record + (is_given ? shape->given_at : shape->cleared_at)) |= member->bit;
    }
}

const char *record_settle(Record *record, bool has_members) {
    if (record->type == RECORD_LEVEL && !has_members) return "it needs `walls`, `areas` or a `mesh`";
    if (record->type == RECORD_SCORE) {
        ScoreRecord *score = &record->score;
        const bool is_figure = score->id != NOBODY && score->name;
        if (is_figure) score->team = NULL;
        if (!is_figure && (!score->team || score->id != NOBODY))
            return "it needs a `team`, or an `id` and a `name`";
    }
    const ShapeRecord *shape = &record->shape;
    if (record->type == RECORD_SHAPE && !shape->id && (shape->seconds == 0 || shape->point_count == 0))
        return "it needs an `id`, or `seconds` and `points`";
    return NULL;
}

static void parse_added_record(Fields *fields, RecordRoom *room, Record *record) {
    Trial trial;
    trial_begin(&trial, fields);
    parse_members(&trial.fields, room, record);
    bool has_members = false;
    for (const Member *member = record_shape(record->type)->members; member->key; member++)
        has_members |= json_member(fields->object, member->key) != NULL;
    const char *lack = record_settle(record, has_members);
    if (lack) fields_judge(&trial.fields, VERDICT_DAMAGED, NULL, "%s", lack);
    if (!trial_passed(&trial, fields, record_shape(record->type)->name)) record->type = RECORD_UNKNOWN;
}

bool camera_fields_parse(const cJSON *object, CameraFields *camera, const char *file, Problems *problems) {
    Fields fields = {.object = object, .file = file, .problems = problems};
    Record record = {.type = RECORD_CAMERA, .camera = {0}};
    if (!cJSON_IsObject(object)) fields_judge(&fields, VERDICT_DAMAGED, NULL, "a camera must be an object");
    parse_members(&fields, &(RecordRoom){0}, &record);
    *camera = record.camera;
    return fields_accept(&fields);
}

void record_parse(Fields *fields, RecordRoom *room, Record *record) {
    memset(record, 0, sizeof *record);
    record->type = RECORD_UNKNOWN;
    if (!cJSON_IsObject(fields->object)) {
        fields_judge(fields, VERDICT_DAMAGED, NULL, "a record must be an object, but this is %s",
                     json_type_name(fields->object));
        return;
    }
    record->t = fields_required_time(fields);
    const char *type = fields_required_name(fields, "type");
    if (fields->verdict != VERDICT_GOOD) return;
    record->type = record_type_parse(type);
    (record_shape(record->type)->is_added ? parse_added_record : parse_members)(fields, room, record);
}

void record_room_free(RecordRoom *room) {
    level_room_free(&room->level);
    ARRAY_FREE(room->rows);
    ARRAY_FREE(room->compact_rows);
    ARRAY_FREE(room->shape_points);
    ARRAY_FREE(room->data);
    arena_free(&room->texts);
}

/* A build number is too natural a tag to be lost for want of quotes. */
static const char *tag_value(Fields *fields, const cJSON *tag, Arena *storage) {
    if (cJSON_IsString(tag)) return tag->valuestring;
    if (!cJSON_IsNumber(tag) && !cJSON_IsBool(tag)) {
        fields_ignore(fields, tag, "text, as every tag is");
        return NULL;
    }
    problems_depart(fields->problems, fields->file, json_line(tag), "the tag `%.80s` should be in quotes",
                    tag->string);
    char *printed = json_print(tag);
    const char *value = printed ? arena_copy_text(storage, printed) : NULL;
    free(printed);
    if (!value) run_out_of_memory(fields);
    return value;
}

static void parse_tags(Fields *fields, ParsedHeader *parsed) {
    const cJSON *tags = json_member(fields->object, "tags");
    if (!cJSON_IsObject(tags)) {
        if (json_is_given(tags)) fields_ignore(fields, tags, "an object");
        return;
    }
    for (const cJSON *tag = tags->child; tag; tag = tag->next) {
        if (!fields_check_name(fields, tag, tag->string, "tags")) return;
        const char *value = tag_value(fields, tag, &parsed->tag_values);
        if (value && !ARRAY_PUSH(parsed->tags, (Tag){tag->string, value})) run_out_of_memory(fields);
    }
    parsed->header.tags = parsed->tags.items;
    parsed->header.tag_count = parsed->tags.count;
}

static void parse_map(Fields *fields, ParsedHeader *parsed) {
    const cJSON *map = json_member(fields->object, "map");
    parsed->header.map = cJSON_GetStringValue(map);
    if (cJSON_IsObject(map)) {
        parsed->header.map_object = parsed->map_object = json_print(map);
        if (!parsed->map_object) run_out_of_memory(fields);
    } else if (json_is_given(map) && !parsed->header.map) {
        fields_ignore(fields, map, "a path, a built-in map's name or a map object");
    }
}

static void parse_settings(Fields *fields, ReplayHeader *header) {
    const char *axes = fields_text(fields, "axes");
    header->axes = axes ? axes_parse(axes) : AXES_UNSTATED;
    if (axes && header->axes == AXES_UNSTATED) {
        fields_ignore(fields, json_member(fields->object, "axes"), "xy, x-y, xz or x-z");
    }
    const cJSON *interval = json_member(fields->object, "interval");
    const double interval_s = json_member_number(fields->object, "interval", 0);
    if (interval_s > 0 && interval_s <= millis_to_seconds(LIMIT_DURATION_MS)) {
        header->interval_s = interval_s;
    } else if (json_is_given(interval)) {
        fields_ignore(fields, interval, "a number of seconds above 0");
    }
}

void header_parse(Fields *fields, ParsedHeader *parsed) {
    static const char *const KNOWN[] = {"tail_from", "format",  "version", "id",   "title",
                                        "interval",  "started", "map",     "axes", "unit",
                                        "tags",      "log",     NULL};
    parsed_header_free(parsed);
    ReplayHeader *header = &parsed->header;
    header->id = fields_text(fields, "id");
    header->title = fields_text(fields, "title");
    header->started = fields_text(fields, "started");
    header->unit = fields_name(fields, "unit");
    parse_settings(fields, header);
    parse_map(fields, parsed);
    parse_tags(fields, parsed);
    /* Newer than format version 1, so anything else under this key is the game's own, and is kept as that. */
    const cJSON *tail_from = json_member(fields->object, "tail_from");
    const bool is_tail =
        cJSON_IsNumber(tail_from) && tail_from->valuedouble > 0 && tail_from->valuedouble < 1e15;
    if (is_tail) header->tail_from_s = tail_from->valuedouble;
    parsed->unknown_members = json_print_other_members(fields->object, is_tail ? KNOWN : KNOWN + 1);
    if (!parsed->unknown_members) run_out_of_memory(fields);
    if (parsed->unknown_members && parsed->unknown_members[0])
        header->unknown_members = parsed->unknown_members;
}

void parsed_header_free(ParsedHeader *parsed) {
    ARRAY_FREE(parsed->tags);
    arena_free(&parsed->tag_values);
    free(parsed->map_object);
    free(parsed->unknown_members);
    *parsed = (ParsedHeader){0};
}
