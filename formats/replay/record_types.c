#include "formats/replay/record_types.h"

#include <string.h>

#define IN_RECORD(member) offsetof(Record, member)
#define SUBJECT_RULES (MEMBER_REQUIRED | MEMBER_IS_SUBJECT)

static const RecordShape RECORD_SHAPES[RECORD_UNKNOWN + 1] = {
    [RECORD_SAMPLE] = {"sample", .members = {{"at", MEMBER_SAMPLE_ROWS, 0, MEMBER_REQUIRED, 0}}},
    [RECORD_SPAWN] = {"spawn",
                      .members = {{"id", MEMBER_ENTITY, IN_RECORD(spawn.id), SUBJECT_RULES, 0},
                                  {"name", MEMBER_NAME, IN_RECORD(spawn.description.name), 0, 0},
                                  {"team", MEMBER_NAME, IN_RECORD(spawn.description.team), 0, 0},
                                  {"kind", MEMBER_KIND, IN_RECORD(spawn.description.kind), 0, 0},
                                  {"color", MEMBER_COLOR, IN_RECORD(spawn.description.color), 0, 0},
                                  {"radius", MEMBER_LENGTH, IN_RECORD(spawn.description.radius), 0, 0},
                                  {"owner", MEMBER_ENTITY, IN_RECORD(spawn.description.owner), 0, 0},
                                  {"icon", MEMBER_NAME, IN_RECORD(spawn.description.icon), MEMBER_IS_ADDED,
                                   0},
                                  {"max_health", MEMBER_LENGTH, IN_RECORD(spawn.description.max_health),
                                   MEMBER_IS_ADDED, 0},
                                  {"fresh", MEMBER_FLAG, IN_RECORD(spawn.fresh), MEMBER_IS_ADDED, 0},
                                  {"pos", MEMBER_POSITION, IN_RECORD(spawn.pos), 0, 0},
                                  {"heading", MEMBER_SPAWN_HEADING, IN_RECORD(spawn.heading_deg), 0, 0}}},
    [RECORD_TELEPORT] = {"teleport",
                         .members = {{"id", MEMBER_ENTITY, IN_RECORD(teleport.id), SUBJECT_RULES, 0},
                                     {"pos", MEMBER_POSITION, IN_RECORD(teleport.pos), MEMBER_REQUIRED, 0},
                                     {"from", MEMBER_POSITION, IN_RECORD(teleport.from), 0, 0}}},
    [RECORD_DESPAWN] = {"despawn",
                        .members = {{"id", MEMBER_ENTITY, IN_RECORD(despawn.id), SUBJECT_RULES, 0},
                                    {"pos", MEMBER_POSITION, IN_RECORD(despawn.pos), 0, 0},
                                    {"died", MEMBER_FLAG, IN_RECORD(despawn.died), MEMBER_IS_ADDED, 0}}},
    [RECORD_CAMERA] = {"camera",
                       .members = {{"id", MEMBER_NAME, IN_RECORD(camera.id), MEMBER_REQUIRED, 0},
                                   {"name", MEMBER_NAME, IN_RECORD(camera.name), 0, CAMERA_NAME},
                                   {"pos", MEMBER_POSITION, IN_RECORD(camera.pos), 0, CAMERA_POS},
                                   {"heading", MEMBER_ANGLE, IN_RECORD(camera.heading_deg), 0,
                                    CAMERA_HEADING},
                                   {"fov", MEMBER_LENGTH, IN_RECORD(camera.fov_deg), 0, CAMERA_FOV},
                                   {"range", MEMBER_LENGTH, IN_RECORD(camera.range), 0, CAMERA_RANGE},
                                   {"width", MEMBER_LENGTH, IN_RECORD(camera.width), 0, CAMERA_WIDTH},
                                   {"follow", MEMBER_ENTITY, IN_RECORD(camera.follow), 0, CAMERA_FOLLOW},
                                   {"team", MEMBER_NAME, IN_RECORD(camera.team), 0, CAMERA_TEAM},
                                   {"spectator", MEMBER_FLAG, IN_RECORD(camera.spectator), MEMBER_IS_ADDED,
                                    CAMERA_SPECTATOR}},
                       .given_at = IN_RECORD(camera.given), .cleared_at = IN_RECORD(camera.cleared)},
    [RECORD_CUT] = {"cut", .members = {{"camera", MEMBER_NAME, IN_RECORD(cut_camera),
                                        MEMBER_REQUIRED | MEMBER_MAY_BE_NULL, 0}}},
    [RECORD_EVENT] = {"event",
                      .members = {{"name", MEMBER_NAME, IN_RECORD(event.name), MEMBER_REQUIRED, 0},
                                  {"subject", MEMBER_ENTITY, IN_RECORD(event.subject), 0, 0},
                                  {"object", MEMBER_ENTITY, IN_RECORD(event.object), 0, 0},
                                  {"pos", MEMBER_POSITION, IN_RECORD(event.pos), 0, 0},
                                  {"key", MEMBER_FLAG, IN_RECORD(event.key), 0, 0},
                                  {"icon", MEMBER_NAME, IN_RECORD(event.icon), MEMBER_IS_ADDED, 0},
                                  {"caption", MEMBER_NAME, IN_RECORD(event.caption), MEMBER_IS_ADDED, 0},
                                  {"data", MEMBER_EVENT_DATA, 0, 0, 0}}},
    [RECORD_STATE] = {"state",
                      .members = {{"id", MEMBER_ENTITY, IN_RECORD(state.id), SUBJECT_RULES, 0},
                                  {"name", MEMBER_NAME, IN_RECORD(state.name), MEMBER_REQUIRED, 0},
                                  {"value", MEMBER_VALUE, IN_RECORD(state.value), MEMBER_REQUIRED, 0}}},
    [RECORD_END] = {"end", .members = {{"result", MEMBER_TEXT, IN_RECORD(end.result), 0, 0},
                                       {"winner", MEMBER_NAME, IN_RECORD(end.winner), MEMBER_IS_ADDED, 0}}},
    [RECORD_SCORE] = {"score",
                      .members = {{"id", MEMBER_ENTITY, IN_RECORD(score.id), MEMBER_IS_SUBJECT, 0},
                                  {"name", MEMBER_NAME, IN_RECORD(score.name), 0, 0},
                                  {"team", MEMBER_NAME, IN_RECORD(score.team), 0, 0},
                                  {"value", MEMBER_NUMBER, IN_RECORD(score.value), MEMBER_REQUIRED, 0}},
                      .is_added = true},
    [RECORD_ROUND] = {"round", .members = {{"name", MEMBER_NAME, IN_RECORD(round_name), 0, 0}},
                      .is_added = true},
    [RECORD_ROUND_END] = {"round_end", .members = {{"winner", MEMBER_NAME, IN_RECORD(round_winner), 0, 0}},
                          .is_added = true},
    [RECORD_TEAM] = {"team",
                     .members = {{"name", MEMBER_NAME, IN_RECORD(team.name), MEMBER_REQUIRED, 0},
                                 {"label", MEMBER_NAME, IN_RECORD(team.label), 0, 0},
                                 {"color", MEMBER_COLOR, IN_RECORD(team.color), 0, 0}},
                     .is_added = true},
    [RECORD_DESCRIBE] =
        {"describe",
         .members = {{"id", MEMBER_ENTITY, IN_RECORD(describe.id), SUBJECT_RULES, 0},
                     {"name", MEMBER_NAME, IN_RECORD(describe.description.name), 0, DESCRIBED_NAME},
                     {"team", MEMBER_NAME, IN_RECORD(describe.description.team), 0, DESCRIBED_TEAM},
                     {"kind", MEMBER_KIND, IN_RECORD(describe.description.kind), 0, DESCRIBED_KIND},
                     {"color", MEMBER_COLOR, IN_RECORD(describe.description.color), 0, DESCRIBED_COLOR},
                     {"radius", MEMBER_LENGTH, IN_RECORD(describe.description.radius), 0, DESCRIBED_RADIUS},
                     {"owner", MEMBER_ENTITY, IN_RECORD(describe.description.owner), 0, DESCRIBED_OWNER},
                     {"icon", MEMBER_NAME, IN_RECORD(describe.description.icon), 0, DESCRIBED_ICON},
                     {"max_health", MEMBER_LENGTH, IN_RECORD(describe.description.max_health), 0,
                      DESCRIBED_MAX_HEALTH},
                     {"carried_by", MEMBER_ENTITY, IN_RECORD(describe.carried_by), 0, DESCRIBED_CARRIER}},
         .is_added = true, .given_at = IN_RECORD(describe.given), .cleared_at = IN_RECORD(describe.cleared)},
    [RECORD_SHAPE] = {"shape",
                      .members = {{"id", MEMBER_NAME, IN_RECORD(shape.id), 0, 0},
                                  {"seconds", MEMBER_LENGTH, IN_RECORD(shape.seconds), 0, 0},
                                  {"points", MEMBER_SHAPE_POINTS, 0, MEMBER_REQUIRED | MEMBER_MAY_BE_NULL, 0},
                                  {"radius", MEMBER_LENGTH, IN_RECORD(shape.radius), 0, 0},
                                  {"closed", MEMBER_FLAG, IN_RECORD(shape.closed), 0, 0},
                                  {"name", MEMBER_NAME, IN_RECORD(shape.name), 0, 0},
                                  {"team", MEMBER_NAME, IN_RECORD(shape.team), 0, 0},
                                  {"color", MEMBER_COLOR, IN_RECORD(shape.color), 0, 0},
                                  {"icon", MEMBER_NAME, IN_RECORD(shape.icon), 0, 0},
                                  {"progress", MEMBER_SHAPE_PROGRESS, IN_RECORD(shape.progress), 0, 0},
                                  {"over", MEMBER_LENGTH, IN_RECORD(shape.over_s), 0, 0},
                                  {"blocks_sight", MEMBER_FLAG, IN_RECORD(shape.blocks_sight), 0, 0}},
                      .is_added = true},
    [RECORD_LEVEL] = {"level",
                      .members = {{"walls", MEMBER_LEVEL_WALLS, IN_RECORD(level.walls), 0, 0},
                                  {"areas", MEMBER_LEVEL_AREAS, IN_RECORD(level.areas), 0, 0},
                                  {"mesh", MEMBER_LEVEL_MESH, IN_RECORD(level.mesh), 0, 0}},
                      .is_added = true},
    [RECORD_UNKNOWN] = {.name = "unknown"},
};

const RecordShape *record_shape(RecordType type) {
    return &RECORD_SHAPES[type];
}

RecordType record_type_parse(const char *name) {
    RecordType type = RECORD_SAMPLE;
    while (type < RECORD_UNKNOWN && strcmp(name, RECORD_SHAPES[type].name) != 0) type++;
    return type;
}

EntityId record_entity(const Record *record) {
    const Member *first = RECORD_SHAPES[record->type].members;
    return first->rules & MEMBER_IS_SUBJECT ? *(const EntityId *)((const char *)record + first->offset)
                                            : NOBODY;
}
