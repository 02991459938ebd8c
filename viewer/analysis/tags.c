#include "viewer/analysis/tags.h"

#include "viewer/analysis/story.h"

const char *tag_value(const Replay *replay, const char *name) {
    const char *own = replay_tag(replay, name);
    if (own) return own;
    if (text_equal(name, "result") && replay->result && replay->result[0]) return replay->result;
    return text_equal(name, "winner") ? replay_team_name(replay, story_find_winner_name(replay)) : NULL;
}

const char *tag_name(const Replay *replay, size_t index) {
    static const char *const DERIVED[] = {"result", "winner"};
    if (index < replay->header.tag_count) return replay->header.tags[index].name;
    size_t next = replay->header.tag_count;
    for (size_t i = 0; i < COUNT_OF(DERIVED); i++) {
        if (replay_tag(replay, DERIVED[i]) || !tag_value(replay, DERIVED[i])) continue;
        if (next++ == index) return DERIVED[i];
    }
    return NULL;
}
