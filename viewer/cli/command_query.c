#include "formats/replay/record_writer.h"
#include "viewer/cli/commands.h"
#include "viewer/cli/score_json.h"
#include "viewer/cli/shapes_json.h"
#include "viewer/cli/terminal.h"

static void write_position(TextBuffer *json, Pose pose) {
    json_write_key(json, "pos");
    if (pose.placed) {
        record_write_coordinates(json, coordinates_from_world(track_tidy_position(pose.pos)), DECIMALS_EXACT);
    } else {
        buffer_add(json, "null");
    }
    json_write_number_member(json, "heading", track_tidy_heading(pose.heading_deg), DECIMALS_EXACT);
}

static void write_states(TextBuffer *json, const Entity *entity, Millis t) {
    buffer_add(json, ",\"states\":{");
    for (size_t i = 0; i < entity->states.count; i++) {
        const Value *value = entity_state(entity, &entity->states.items[i], t);
        if (!value) continue;
        json_write_key(json, entity->states.items[i].name);
        record_write_value(json, *value);
    }
    buffer_add(json, "}");
}

static void write_entity(TextBuffer *json, const Replay *replay, const Entity *entity, Millis t) {
    const Pose pose = entity_pose(entity, t);
    if (!pose.life) return;
    const Description *description = &pose.life->description;
    json_write_comma(json);
    buffer_add(json, "{\"id\":");
    json_write_integer(json, entity->id);
    json_write_key(json, "name");
    json_write_string(json, description->name);
    json_write_key(json, "team");
    json_write_string(json, replay_team_name(replay, description->team));
    json_write_text_member(json, "kind", entity_kind_name(description->kind));
    write_position(json, pose);
    write_states(json, entity, t);
    if (description->icon) json_write_text_member(json, "icon", description->icon);
    if (pose.life->carried_by != NOBODY) {
        json_write_key(json, "carried_by");
        json_write_integer(json, pose.life->carried_by);
    }
    buffer_add(json, "}");
}

static int compare_ids(const void *first, const void *second) {
    const Entity *const *a = first, *const *b = second;
    return COMPARE((*a)->id, (*b)->id);
}

static void write_entities(TextBuffer *json, const Replay *replay, Millis t) {
    ARRAY(const Entity *) by_id = {0};
    for (size_t i = 0; i < replay->entities.count; i++) {
        if (!ARRAY_PUSH(by_id, &replay->entities.items[i])) json->failed = true;
    }
    ARRAY_SORT(by_id, compare_ids);
    buffer_add(json, ",\"entities\":[");
    for (size_t i = 0; i < by_id.count; i++) write_entity(json, replay, by_id.items[i], t);
    buffer_add(json, "]");
    ARRAY_FREE(by_id);
}

static void write_standing(TextBuffer *json, const Replay *replay, Millis t) {
    const Round *round = replay_round_at(replay, t);
    json_write_key(json, "round");
    json_write_string(json, round && t < round->end ? round_label(replay, round).text : NULL);
    Story story = {0};
    json->failed |= !story_build(&story, replay);
    score_json_write(json, replay, &story, t);
    story_free(&story);
}

Status command_query(const Arguments *arguments, Problems *problems) {
    if (!arguments_has(arguments, OPTION_AT)) {
        problems_fail(problems, NULL, 0, "query needs --at T");
        return STATUS_USAGE;
    }
    const MatchOptions options = arguments_match_options(arguments);
    Match match;
    if (!match_open(&match, arguments->files.items[0], &options, problems)) return STATUS_FAILED;
    const Millis t = millis_clamp(arguments_time(arguments, OPTION_AT, 0), 0, match.replay.duration);
    const uint32_t camera = match_active_camera(&match, t);

    TextBuffer json = {0};
    buffer_add(&json, "{\"t\":");
    record_write_time(&json, t);
    json_write_key(&json, "camera");
    json_write_string(&json, camera == NO_INDEX ? NULL : match.cameras.items[camera].id);
    write_entities(&json, &match.replay, t);
    write_standing(&json, &match.replay, t);
    shapes_json_write(&json, &match.replay, t);
    buffer_add(&json, "}");
    match_close(&match);
    return terminal_print_json(&json, problems) ? STATUS_DONE : STATUS_FAILED;
}
