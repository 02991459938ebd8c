#include "formats/replay/record.h"

#include <string.h>

static const char *const KIND_NAMES[KIND_COUNT] = {"player", "player", "npc", "projectile", "object"};

const char *entity_kind_name(EntityKind kind) {
    return KIND_NAMES[kind];
}

EntityKind entity_kind_parse(const char *name) {
    for (EntityKind kind = KIND_PLAYER; kind < KIND_COUNT; kind++) {
        if (strcmp(name, KIND_NAMES[kind]) == 0) return kind;
    }
    return KIND_UNSTATED;
}

const char **record_icon(Record *record) {
    if (record->type == RECORD_SPAWN) return &record->spawn.description.icon;
    if (record->type == RECORD_DESCRIBE) return &record->describe.description.icon;
    if (record->type == RECORD_SHAPE) return &record->shape.icon;
    return record->type == RECORD_EVENT ? &record->event.icon : NULL;
}

bool icon_is_image(const char *icon) {
    return icon && strpbrk(icon, "./\\");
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
    if (change->given & CAMERA_SPECTATOR) camera->spectator = change->spectator;
    camera->given = (camera->given & ~change->cleared) | change->given;
    camera->cleared = (camera->cleared | change->cleared) & ~change->given;
}
