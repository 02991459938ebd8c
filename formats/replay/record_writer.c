#include "formats/replay/record_writer.h"

#include <stdio.h>
#include <string.h>

#include "formats/base/limits.h"
#include "formats/replay/record_types.h"

#define HEADING_DECIMALS 3
#define ROW_MOST_BYTES (6 * (size_t)JSON_NUMBER_BYTES)

static int32_t heading_decimals(int32_t decimals) {
    return decimals == JSON_EXACT ? JSON_EXACT : HEADING_DECIMALS;
}

static void write_number_member(TextBuffer *json, const char *name, double value, int32_t decimals) {
    json_write_key(json, name);
    json_write_rounded(json, value, decimals);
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
    if (header->interval_s > 0) write_number_member(json, "interval", header->interval_s, JSON_EXACT);
    json_write_text_member(json, "started", header->started);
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
    out = json_spell_integer(out, row->id);
    for (size_t i = 0; i < row->pos.count; i++) {
        *out++ = ',';
        out = json_spell_number(out, row->pos.values[i], decimals);
    }
    if (row->has_heading && row->pos.count == 3) {
        *out++ = ',';
        out = json_spell_number(out, row->heading_deg, heading_decimals(decimals));
    }
    *out++ = ']';
    return out;
}

static void write_sample(TextBuffer *json, const SampleRecord *sample, int32_t decimals) {
    buffer_add(json, ",\"at\":[");
    for (size_t i = 0; i < sample->count; i++) {
        char *out = buffer_reserve(json, ROW_MOST_BYTES);
        if (!out) return;
        if (i > 0) *out++ = ',';
        buffer_commit(json, spell_row(out, &sample->rows[i], decimals));
    }
    buffer_add(json, "]");
}

/* Writes the key of a field that the camera mentions. True if the value is still to be written. */
static bool begin_camera_field(TextBuffer *json, const CameraFields *camera, CameraField field,
                               const char *name) {
    if (!((camera->given | camera->cleared) & field)) return false;
    json_write_key(json, name);
    if (camera->given & field) return true;
    buffer_add(json, "null");
    return false;
}

void record_write_camera_members(TextBuffer *json, const CameraFields *camera, int32_t decimals) {
    json_write_text_member(json, "id", camera->id);
    if (begin_camera_field(json, camera, CAMERA_NAME, "name")) json_write_string(json, camera->name);
    if (begin_camera_field(json, camera, CAMERA_POS, "pos"))
        record_write_coordinates(json, camera->pos, decimals);
    if (begin_camera_field(json, camera, CAMERA_HEADING, "heading"))
        json_write_rounded(json, camera->heading_deg, heading_decimals(decimals));
    if (begin_camera_field(json, camera, CAMERA_FOV, "fov")) json_write_number(json, camera->fov_deg);
    if (begin_camera_field(json, camera, CAMERA_RANGE, "range")) json_write_number(json, camera->range);
    if (begin_camera_field(json, camera, CAMERA_WIDTH, "width")) json_write_number(json, camera->width);
    if (begin_camera_field(json, camera, CAMERA_FOLLOW, "follow")) json_write_integer(json, camera->follow);
    if (begin_camera_field(json, camera, CAMERA_TEAM, "team")) json_write_string(json, camera->team);
}

static void write_event_data(TextBuffer *json, const EventRecord *event) {
    if (event->data_count == 0) return;
    buffer_add(json, ",\"data\":{");
    for (size_t i = 0; i < event->data_count; i++) {
        json_write_key(json, event->data[i].name);
        record_write_value(json, event->data[i].value);
    }
    buffer_add(json, "}");
}

/* Writes the key, if the member is to be written at all. */
static bool begin_member(TextBuffer *json, const Member *member, bool is_given) {
    if (is_given) json_write_key(json, member->key);
    return is_given;
}

static void write_member(TextBuffer *json, const Member *member, const Record *record, int32_t decimals) {
    const void *place = (const char *)record + member->offset;
    const char *const *text = place;
    const Coordinates *position = place;
    switch (member->type) {
    case MEMBER_ENTITY:
        if (begin_member(json, member, *(const EntityId *)place != NOBODY))
            json_write_integer(json, *(const EntityId *)place);
        break;
    case MEMBER_NAME:
    case MEMBER_TEXT:
        if (begin_member(json, member, *text || (member->rules & MEMBER_MAY_BE_NULL)))
            json_write_string(json, *text);
        break;
    case MEMBER_KIND:
        if (*(const EntityKind *)place == KIND_UNSTATED) break;
        json_write_text_member(json, member->key, entity_kind_name(*(const EntityKind *)place));
        break;
    case MEMBER_COLOR:
        if (begin_member(json, member, *(const Color *)place != COLOR_NONE))
            record_write_color(json, *(const Color *)place);
        break;
    case MEMBER_LENGTH:
        if (begin_member(json, member, *(const double *)place > 0))
            json_write_number(json, *(const double *)place);
        break;
    case MEMBER_POSITION:
        if (begin_member(json, member, position->count > 0))
            record_write_coordinates(json, *position, decimals);
        break;
    case MEMBER_FLAG:
        if (begin_member(json, member, *(const bool *)place)) json_write_bool(json, true);
        break;
    case MEMBER_VALUE:
        json_write_key(json, member->key);
        record_write_value(json, *(const Value *)place);
        break;
    case MEMBER_SAMPLE_ROWS: write_sample(json, &record->sample, decimals); break;
    case MEMBER_SPAWN_HEADING:
        if (!record->spawn.has_heading) break;
        write_number_member(json, member->key, record->spawn.heading_deg, heading_decimals(decimals));
        break;
    case MEMBER_EVENT_DATA: write_event_data(json, &record->event); break;
    case MEMBER_CAMERA_FIELDS: record_write_camera_members(json, &record->camera, decimals); break;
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
