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

void description_apply(Description *description, const Description *change) {
    if (change->name) description->name = change->name;
    if (change->team) description->team = change->team;
    if (change->icon) description->icon = change->icon;
    if (change->max_health > 0) description->max_health = change->max_health;
    if (change->kind != KIND_UNSTATED) description->kind = change->kind;
    if (change->color != COLOR_NONE) description->color = change->color;
    if (change->radius > 0) description->radius = change->radius;
    if (change->owner != NOBODY) description->owner = change->owner;
}

/* Gives each of the `fields` the value that it has in `from`. */
static void copy_described(Description *to, uint32_t fields, const Description *from) {
    if (fields & DESCRIBED_NAME) to->name = from->name;
    if (fields & DESCRIBED_TEAM) to->team = from->team;
    if (fields & DESCRIBED_ICON) to->icon = from->icon;
    if (fields & DESCRIBED_KIND) to->kind = from->kind;
    if (fields & DESCRIBED_COLOR) to->color = from->color;
    if (fields & DESCRIBED_RADIUS) to->radius = from->radius;
    if (fields & DESCRIBED_MAX_HEALTH) to->max_health = from->max_health;
    if (fields & DESCRIBED_OWNER) to->owner = from->owner;
}

void describe_apply(Description *description, EntityId *carried_by, const DescribeRecord *change) {
    copy_described(description, change->cleared, &NO_DESCRIPTION);
    copy_described(description, change->given, &change->description);
    if (change->cleared & DESCRIBED_CARRIER) *carried_by = NOBODY;
    if (change->given & DESCRIBED_CARRIER) *carried_by = change->carried_by;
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
