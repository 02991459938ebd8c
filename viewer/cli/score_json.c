#include "viewer/cli/score_json.h"

void score_json_write(TextBuffer *json, const Replay *replay, const Story *story, Millis t) {
    json_write_key(json, "score");
    buffer_add(json, "{");
    for (uint32_t team = 0; team < replay->teams.list.count; team++) {
        if (!story_has_score(story, team)) continue;
        json_write_key(json, replay_team_name(replay, replay->teams.list.items[team]));
        json_write_number(json, story_score(story, team, t));
    }
    buffer_add(json, "}");
}
