#include "formats/replay/record_scan.h"

#include "formats/base/limits.h"
#include "formats/replay/record_types.h"
#include "formats/replay/sample_scan.h"

typedef struct {
    RecordRoom *room;
    Record *record;
    const RecordShape *shape; /* NULL until the type is known */
    size_t expected;          /* the member after the last, which is nearly always the next */
    uint32_t seen;            /* a bit for each member */
    bool has_time, has_type;
    int64_t line;
} Scan;

const char *scan_position(const char *at, Coordinates *pos, int64_t *line) {
    *pos = (Coordinates){0};
    for (DirectWalk walk = direct_open(&at, '[', line); direct_next(&walk, &at); pos->count++) {
        if (pos->count == 3) return NULL;
        at = direct_number(at, &pos->values[pos->count]);
        if (fabs(pos->values[pos->count]) > LIMIT_COORDINATE) return NULL;
    }
    return pos->count >= 2 ? at : NULL;
}

const char *scan_color(const char *at, Arena *texts, Color *color) {
    const char *spelled = NULL;
    at = direct_text(at, LIMIT_NAME_BYTES, texts, &spelled);
    return at && color_parse(spelled, color) ? at : NULL;
}

static const char *scan_value(Scan *scan, const char *at, Value *value) {
    *value = (Value){.type = *at == '"'   ? VALUE_TEXT
                             : *at == 'n' ? VALUE_NULL
                             : *at > '9'  ? VALUE_BOOLEAN
                                          : VALUE_NUMBER};
    switch (value->type) {
    case VALUE_TEXT: return direct_text(at, SIZE_MAX, &scan->room->texts, &value->text);
    case VALUE_NUMBER: return direct_number(at, &value->number);
    case VALUE_BOOLEAN: return direct_boolean(at, &value->boolean);
    default: return direct_null(at);
    }
}

static const char *scan_field(Scan *scan, const char *at, Field *field) {
    at = direct_text(at, LIMIT_NAME_BYTES, &scan->room->texts, &field->name);
    if (at) at = direct_colon(at, &scan->line);
    return at ? scan_value(scan, at, &field->value) : NULL;
}

static const char *scan_data(Scan *scan, const char *at, EventRecord *event) {
    RecordRoom *room = scan->room;
    for (DirectWalk walk = direct_open(&at, '{', &scan->line); direct_next(&walk, &at);) {
        if (!ARRAY_RESERVE(room->data, event->data_count + 1)) return NULL;
        at = scan_field(scan, at, &room->data.items[event->data_count++]);
    }
    event->data = room->data.items;
    return at;
}

static const char *scan_shape_points(Scan *scan, const char *at, ShapeRecord *shape) {
    RecordRoom *room = scan->room;
    for (DirectWalk walk = direct_open(&at, '[', &scan->line); direct_next(&walk, &at);) {
        if (shape->point_count == LIMIT_SHAPE_POINTS ||
            !ARRAY_RESERVE(room->shape_points, shape->point_count + 1))
            return NULL;
        at = scan_position(at, &room->shape_points.items[shape->point_count++], &scan->line);
    }
    shape->points = room->shape_points.items;
    return at;
}

static const char *scan_kind(Scan *scan, const char *at, EntityKind *kind) {
    const char *name = NULL;
    at = direct_text(at, LIMIT_NAME_BYTES, &scan->room->texts, &name);
    return at && (*kind = entity_kind_parse(name)) != KIND_UNSTATED ? at : NULL;
}

static const char *scan_amount(const char *at, MemberType type, Record *record, double *amount) {
    at = direct_number(at, amount);
    if (type == MEMBER_SPAWN_HEADING) record->spawn.has_heading = true;
    if (type == MEMBER_SHAPE_PROGRESS) {
        *amount = clamp(*amount, 0, 1);
        record->shape.has_progress = true;
    }
    return type != MEMBER_LENGTH || (*amount >= 0 && *amount <= LIMIT_COORDINATE) ? at : NULL;
}

/* No default, so that the compiler names a sort that was forgotten. */
static const char *scan_given(Scan *scan, const Member *member, const char *at) {
    Record *record = scan->record;
    RecordRoom *room = scan->room;
    void *place = (char *)record + member->offset;
    switch (member->type) {
    case MEMBER_ENTITY: return direct_index(at, place);
    case MEMBER_NAME: return direct_text(at, LIMIT_NAME_BYTES, &room->texts, place);
    case MEMBER_TEXT: return direct_text(at, SIZE_MAX, &room->texts, place);
    case MEMBER_KIND: return scan_kind(scan, at, place);
    case MEMBER_COLOR: return scan_color(at, &room->texts, place);
    case MEMBER_LENGTH:
    case MEMBER_NUMBER:
    case MEMBER_ANGLE:
    case MEMBER_SPAWN_HEADING:
    case MEMBER_SHAPE_PROGRESS: return scan_amount(at, member->type, record, place);
    case MEMBER_POSITION: return scan_position(at, place, &scan->line);
    case MEMBER_FLAG: return direct_boolean(at, place);
    case MEMBER_VALUE: return scan_value(scan, at, place);
    case MEMBER_SAMPLE_ROWS: return sample_scan(at, room, &record->sample, &scan->line);
    case MEMBER_SHAPE_POINTS: return scan_shape_points(scan, at, &record->shape);
    case MEMBER_EVENT_DATA: return scan_data(scan, at, &record->event);
    case MEMBER_LEVEL_WALLS:
        return level_scan_paths(at, 2, &room->level.walls, &room->texts, place, &scan->line);
    case MEMBER_LEVEL_AREAS:
        return level_scan_paths(at, 3, &room->level.areas, &room->texts, place, &scan->line);
    case MEMBER_LEVEL_MESH: return level_scan_mesh(at, &room->level, place, &scan->line);
    }
    return NULL;
}

static const char *scan_member(Scan *scan, size_t index, const char *at) {
    const Member *member = &scan->shape->members[index];
    if (!at || scan->seen & 1U << index) return NULL;
    scan->seen |= 1U << index;
    scan->expected = index + 1;
    char *record = (char *)scan->record;
    const bool is_null = *at == 'n' && member->type != MEMBER_VALUE;
    if (member->bit)
        *(uint32_t *)(record + (is_null ? scan->shape->cleared_at : scan->shape->given_at)) |= member->bit;
    if (!is_null) return scan_given(scan, member, at);
    if (member->type == MEMBER_ENTITY) *(EntityId *)(record + member->offset) = NOBODY;
    return (member->rules & (MEMBER_REQUIRED | MEMBER_MAY_BE_NULL)) == MEMBER_REQUIRED ? NULL
                                                                                       : direct_null(at);
}

static const char *scan_time(Scan *scan, const char *at) {
    double seconds = 0;
    at = at && !scan->has_time ? direct_number(at, &seconds) : NULL;
    scan->has_time = true;
    scan->record->t = millis_from_seconds(seconds);
    return scan->record->t >= 0 && scan->record->t <= LIMIT_DURATION_MS ? at : NULL;
}

static const char *scan_type(Scan *scan, const char *at) {
    const RecordShape *shapes = record_shape(RECORD_SAMPLE); /* the first of the table */
    for (RecordType type = 0; at && !scan->has_type && type < RECORD_UNKNOWN; type++) {
        const char *after = direct_word(at, shapes[type].name);
        if (!after) continue;
        if (scan->shape && scan->shape != &shapes[type]) return NULL;
        scan->has_type = true;
        scan->record->type = type;
        scan->shape = &shapes[type];
        return after;
    }
    return NULL;
}

/* A game's own key, with a flat value. An escape could be hiding one of ours. */
static const char *pass_over(Scan *scan, const char *at) {
    Field field;
    scan->record->has_only_our_keys = false;
    return at[1 + strcspn(at + 1, "\"\\")] == '"' ? scan_field(scan, at, &field) : NULL;
}

static const char *scan_pair(Scan *scan, const char *at) {
    const char *after = NULL;
    if (!scan->has_time || !scan->has_type) {
        if ((after = direct_word(at, "t"))) return scan_time(scan, direct_colon(after, &scan->line));
        if ((after = direct_word(at, "type"))) return scan_type(scan, direct_colon(after, &scan->line));
        /* Writers that sort their keys put a sample's rows before its type. */
        if (!scan->shape && !direct_word(at, "at")) return NULL;
        if (!scan->shape) scan->shape = record_shape(RECORD_SAMPLE);
    }
    const Member *members = scan->shape->members;
    for (size_t i = scan->expected; members[i].key; i++) {
        if ((after = direct_word(at, members[i].key)))
            return scan_member(scan, i, direct_colon(after, &scan->line));
    }
    for (size_t i = 0; i < scan->expected; i++) {
        if ((after = direct_word(at, members[i].key)))
            return scan_member(scan, i, direct_colon(after, &scan->line));
    }
    return *at != '"' || direct_word(at, "t") || direct_word(at, "type") ? NULL : pass_over(scan, at);
}

/* Gives the members that were absent their defaults. False if one is required. */
static bool complete(const Scan *scan) {
    const Member *members = scan->shape->members;
    for (size_t i = 0; members[i].key; i++) {
        if (scan->seen & 1U << i) continue;
        if (members[i].rules & MEMBER_REQUIRED) return false;
        if (members[i].type == MEMBER_ENTITY)
            *(EntityId *)((char *)scan->record + members[i].offset) = NOBODY;
    }
    return !scan->shape->is_added || !record_settle(scan->record, scan->seen != 0);
}

size_t record_scan(const char *text, RecordRoom *room, Record *record, int64_t *line) {
    Scan scan = {room, record, .line = *line};
    memset(record, 0, sizeof *record);
    record->has_only_our_keys = true;
    const char *at = text;
    for (DirectWalk walk = direct_open(&at, '{', &scan.line); direct_next(&walk, &at);)
        at = scan_pair(&scan, at);
    if (!at || !scan.has_time || !scan.has_type || at - text > LIMIT_RECORD_BYTES || !complete(&scan))
        return 0;
    *line = scan.line;
    return (size_t)(at - text);
}
