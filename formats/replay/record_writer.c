#include "formats/replay/record_writer.h"

#include <stdio.h>
#include <string.h>

#include "formats/base/limits.h"
#include "formats/replay/record_types.h"

#define HEADING_DECIMALS 3
#define ROW_MOST_BYTES (6 * (size_t)NUMBER_TEXT_BYTES)

static int32_t heading_decimals(int32_t decimals) {
    return decimals == DECIMALS_EXACT ? DECIMALS_EXACT : HEADING_DECIMALS;
}

static void write_tags(TextBuffer *json, const Tag *tags, size_t count) {
    json_write_key(json, "tags");
    buffer_add(json, "{");
    for (size_t i = 0; i < count; i++) json_write_text_member(json, tags[i].name, tags[i].value);
    buffer_add(json, "}");
}

void record_write_header(TextBuffer *json, const ReplayHeader *header) {
    buffer_add(json, "{\"format\":\"trailback\",\"version\":");
    json_write_integer(json, FORMAT_VERSION);
    json_write_text_member(json, "id", header->id);
    json_write_text_member(json, "title", header->title);
    if (header->interval_s > 0)
        json_write_number_member(json, "interval", header->interval_s, DECIMALS_EXACT);
    json_write_text_member(json, "started", header->started);
    if (header->tail_from_s > 0) json_write_number_member(json, "tail_from", header->tail_from_s, 3);
    if (header->map_object) {
        json_write_key(json, "map");
        json_write_compact(json, header->map_object, strlen(header->map_object));
    } else {
        json_write_text_member(json, "map", header->map);
    }
    if (header->axes != AXES_UNSTATED) json_write_text_member(json, "axes", axes_name(header->axes));
    json_write_text_member(json, "unit", header->unit);
    if (header->tag_count > 0) write_tags(json, header->tags, header->tag_count);
    if (header->unknown_members) {
        json_write_comma(json);
        json_write_compact(json, header->unknown_members, strlen(header->unknown_members));
    }
    json_write_key(json, "log");
    buffer_add(json, "[\n");
}

void record_write_time(TextBuffer *json, Millis t) {
    json_write_rounded(json, millis_to_seconds(t), 3);
}

void record_write_coordinates(TextBuffer *json, Coordinates at, int32_t decimals) {
    buffer_add(json, "[");
    for (size_t i = 0; i < at.count; i++) {
        json_write_comma(json);
        json_write_rounded(json, at.values[i], decimals);
    }
    buffer_add(json, "]");
}

void record_write_color(TextBuffer *json, Color color) {
    char text[8];
    snprintf(text, sizeof text, "#%06x", (unsigned)(color & 0xffffffU));
    json_write_string(json, text);
}

void record_write_value(TextBuffer *json, Value value) {
    switch (value.type) {
    case VALUE_NULL: buffer_add(json, "null"); break;
    case VALUE_TEXT: json_write_string(json, value.text); break;
    case VALUE_NUMBER: json_write_number(json, value.number); break;
    case VALUE_BOOLEAN: json_write_bool(json, value.boolean); break;
    }
}

static char *spell_row(char *out, const SampleRow *row, int32_t decimals) {
    *out++ = '[';
    out = number_spell_whole(out, row->id);
    for (size_t i = 0; i < row->pos.count; i++) {
        *out++ = ',';
        out = number_spell(out, row->pos.values[i], decimals);
    }
    if (row->has_heading && row->pos.count == 3) {
        *out++ = ',';
        out = number_spell(out, row->heading_deg, heading_decimals(decimals));
    }
    *out++ = ']';
    return out;
}

static void write_sample(TextBuffer *json, const SampleRecord *sample, int32_t decimals) {
    buffer_add(json, "[");
    for (size_t i = 0; i < sample->count; i++) {
        char *out = buffer_reserve(json, ROW_MOST_BYTES);
        if (!out) return;
        if (i > 0) *out++ = ',';
        buffer_commit(json, spell_row(out, &sample->rows[i], decimals));
    }
    buffer_add(json, "]");
}

static void write_event_data(TextBuffer *json, const EventRecord *event) {
    buffer_add(json, "{");
    for (size_t i = 0; i < event->data_count; i++) {
        json_write_key(json, event->data[i].name);
        record_write_value(json, event->data[i].value);
    }
    buffer_add(json, "}");
}

static void write_shape_points(TextBuffer *json, const ShapeRecord *shape, int32_t decimals) {
    buffer_add(json, "[");
    for (size_t i = 0; i < shape->point_count; i++) {
        json_write_comma(json);
        record_write_coordinates(json, shape->points[i], decimals);
    }
    buffer_add(json, "]");
}

static void write_level_paths(TextBuffer *json, const LevelPaths *paths, int32_t decimals) {
    buffer_add(json, "[");
    for (size_t i = 0; i < paths->count; i++) {
        const LevelPath *path = &paths->items[i];
        buffer_add(json, i > 0 ? ",{" : "{");
        json_write_text_member(json, "name", path->name);
        json_write_key(json, "points");
        buffer_add(json, "[");
        for (size_t k = 0; k < path->count; k++) {
            json_write_comma(json);
            record_write_coordinates(json, path->points[k], decimals);
        }
        buffer_add(json, path->closed ? "],\"closed\":true" : "]");
        if (path->color != COLOR_NONE) {
            json_write_key(json, "color");
            record_write_color(json, path->color);
        }
        buffer_add(json, "}");
    }
    buffer_add(json, "]");
}

static void write_level_mesh(TextBuffer *json, const LevelMesh *mesh, int32_t decimals) {
    buffer_add(json, "{\"vertices\":[");
    for (size_t i = 0; i < mesh->vertex_count; i++) {
        const Coordinates vertex = coordinates_from_world(mesh->vertices[i]);
        for (size_t k = 0; k < 3; k++) {
            json_write_comma(json);
            json_write_rounded(json, vertex.values[k], decimals);
        }
    }
    buffer_add(json, "],\"triangles\":[");
    for (size_t i = 0; i < 3 * mesh->triangle_count; i++) {
        json_write_comma(json);
        json_write_integer(json, mesh->triangles[i]);
    }
    buffer_add(json, "]}");
}

static bool has_value(const Member *member, const void *place, const Record *record) {
    switch (member->type) {
    case MEMBER_ENTITY: return *(const EntityId *)place != NOBODY;
    case MEMBER_NAME:
    case MEMBER_TEXT: return *(const char *const *)place;
    case MEMBER_KIND: return *(const EntityKind *)place != KIND_UNSTATED;
    case MEMBER_COLOR: return *(const Color *)place != COLOR_NONE;
    case MEMBER_LENGTH: return *(const double *)place > 0;
    case MEMBER_POSITION: return ((const Coordinates *)place)->count > 0;
    case MEMBER_FLAG: return *(const bool *)place;
    case MEMBER_SPAWN_HEADING: return record->spawn.has_heading;
    case MEMBER_SHAPE_POINTS: return record->shape.point_count > 0;
    case MEMBER_SHAPE_PROGRESS: return record->shape.has_progress;
    case MEMBER_LEVEL_WALLS:
    case MEMBER_LEVEL_AREAS: return ((const LevelPaths *)place)->count > 0;
    case MEMBER_LEVEL_MESH: return ((const LevelMesh *)place)->triangle_count > 0;
    case MEMBER_EVENT_DATA: return record->event.data_count > 0;
    default: return true;
    }
}

static void write_value(TextBuffer *json, const Member *member, const void *place, const Record *record,
                        int32_t decimals) {
    switch (member->type) {
    case MEMBER_ENTITY: json_write_integer(json, *(const EntityId *)place); break;
    case MEMBER_NAME:
    case MEMBER_TEXT: json_write_string(json, *(const char *const *)place); break;
    case MEMBER_KIND: json_write_string(json, entity_kind_name(*(const EntityKind *)place)); break;
    case MEMBER_COLOR: record_write_color(json, *(const Color *)place); break;
    case MEMBER_NUMBER:
    case MEMBER_SHAPE_PROGRESS:
    case MEMBER_LENGTH: json_write_number(json, *(const double *)place); break;
    case MEMBER_SPAWN_HEADING:
    case MEMBER_ANGLE: json_write_rounded(json, *(const double *)place, heading_decimals(decimals)); break;
    case MEMBER_POSITION: record_write_coordinates(json, *(const Coordinates *)place, decimals); break;
    case MEMBER_FLAG: json_write_bool(json, *(const bool *)place); break;
    case MEMBER_VALUE: record_write_value(json, *(const Value *)place); break;
    case MEMBER_SHAPE_POINTS: write_shape_points(json, &record->shape, decimals); break;
    case MEMBER_LEVEL_WALLS:
    case MEMBER_LEVEL_AREAS: write_level_paths(json, place, decimals); break;
    case MEMBER_LEVEL_MESH: write_level_mesh(json, place, decimals); break;
    case MEMBER_SAMPLE_ROWS: write_sample(json, &record->sample, decimals); break;
    case MEMBER_EVENT_DATA: write_event_data(json, &record->event); break;
    }
}

static void write_member(TextBuffer *json, const Member *member, const Record *record, int32_t decimals) {
    const RecordShape *shape = record_shape(record->type);
    const char *bytes = (const char *)record;
    const bool is_given = member->bit ? *(const uint32_t *)(bytes + shape->given_at) & member->bit
                                      : has_value(member, bytes + member->offset, record);
    const bool is_null = member->bit ? *(const uint32_t *)(bytes + shape->cleared_at) & member->bit
                                     : member->rules & MEMBER_MAY_BE_NULL;
    if (!is_given && !is_null) return;
    json_write_key(json, member->key);
    if (is_given) {
        write_value(json, member, bytes + member->offset, record, decimals);
    } else {
        buffer_add(json, "null");
    }
}

void record_write(TextBuffer *json, const Record *record, int32_t decimals) {
    if (record->type == RECORD_UNKNOWN && record->json) {
        json_write_compact(json, record->json, record->json_length);
        return;
    }
    buffer_add(json, "{\"t\":");
    record_write_time(json, record->t);
    buffer_add(json, ",\"type\":\"");
    buffer_add(json, record_shape(record->type)->name);
    buffer_add(json, "\"");
    for (const Member *member = record_shape(record->type)->members; member->key; member++)
        write_member(json, member, record, decimals);
    buffer_add(json, "}");
}
