#include "formats/replay/record.h"

#include <string.h>

static const char *const KIND_NAMES[KIND_COUNT] = {"player", "player", "npc", "projectile", "object"};
static const char *const TYPE_NAMES[] = {"sample", "spawn", "teleport", "despawn", "camera",
                                         "cut",    "event", "state",    "end",     "unknown"};

const char *entity_kind_name(EntityKind kind) {
    return KIND_NAMES[kind];
}

EntityKind entity_kind_parse(const char *name) {
    for (EntityKind kind = KIND_PLAYER; kind < KIND_COUNT; kind++) {
        if (strcmp(name, KIND_NAMES[kind]) == 0) return kind;
    }
    return KIND_UNSTATED;
}

const char *record_type_name(RecordType type) {
    return TYPE_NAMES[type];
}

RecordType record_type_parse(const char *name) {
    RecordType type = RECORD_SAMPLE;
    while (type < RECORD_UNKNOWN && strcmp(name, TYPE_NAMES[type]) != 0) type++;
    return type;
}

EntityId record_entity(const Record *record) {
    switch (record->type) {
    case RECORD_SPAWN: return record->spawn.id;
    case RECORD_TELEPORT: return record->teleport.id;
    case RECORD_DESPAWN: return record->despawn.id;
    case RECORD_STATE: return record->state.id;
    default: return NOBODY;
    }
}

void camera_fields_apply(CameraFields *camera, const CameraFields *change) {
    if (change->given & CAMERA_NAME) camera->name = change->name;
    if (change->given & CAMERA_TEAM) camera->team = change->team;
    if (change->given & CAMERA_POS) camera->pos = change->pos;
    if (change->given & CAMERA_HEADING) camera->heading_deg = change->heading_deg;
    if (change->given & CAMERA_FOV) camera->fov_deg = change->fov_deg;
    if (change->given & CAMERA_RANGE) camera->range = change->range;
    if (change->given & CAMERA_WIDTH) camera->width = change->width;
    if (change->given & CAMERA_FOLLOW) camera->follow = change->follow;
    camera->given = (camera->given & ~change->cleared) | change->given;
    camera->cleared = (camera->cleared | change->cleared) & ~change->given;
}
