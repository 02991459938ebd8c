#include "viewer/desk/scoreline.h"

#include <string.h>

#include "formats/base/number.h"

/* Drops the lowest of those held if `score` beats it. False if there is still no room. */
static bool make_room(Scoreline *scoreline, const Story *story, double score, Millis t) {
    if (scoreline->count < SCORELINE_MOST_TEAMS) return true;
    size_t lowest = 0;
    for (size_t i = 1; i < scoreline->count; i++) {
        if (story_score(story, scoreline->teams[i], t) <= story_score(story, scoreline->teams[lowest], t))
            lowest = i;
    }
    if (score <= story_score(story, scoreline->teams[lowest], t)) return false;
    memmove(&scoreline->teams[lowest], &scoreline->teams[lowest + 1],
            (--scoreline->count - lowest) * sizeof *scoreline->teams);
    return true;
}

Scoreline scoreline_at(const Viewing *viewing, Millis t) {
    const Story *story = &viewing->story;
    Scoreline scoreline = {.leader = NO_INDEX};
    double best = -INFINITY;
    for (uint32_t team = 0; story->scores.count > 0 && team < viewing->match.replay.teams.list.count;
         team++) {
        if (!story_has_score(story, team)) continue;
        const double score = story_score(story, team, t);
        if (score >= best) scoreline.leader = score > best ? team : NO_INDEX;
        best = greater(best, score);
        if (make_room(&scoreline, story, score, t)) scoreline.teams[scoreline.count++] = team;
    }
    return scoreline;
}

Caption scoreline_text(const Viewing *viewing, const Scoreline *scoreline, Millis t) {
    Caption out = {""};
    for (size_t i = 0; i < scoreline->count; i++) {
        text_append(out.text, sizeof out.text, "%s%s", i > 0 ? " – " : "",
                    number_rounded(story_score(&viewing->story, scoreline->teams[i], t), 2).text);
    }
    return out;
}

Caption scoreline_explain(const Viewing *viewing, Millis t) {
    const Replay *replay = &viewing->match.replay;
    Caption out = {""};
    for (uint32_t team = 0; team < replay->teams.list.count; team++) {
        if (!story_has_score(&viewing->story, team)) continue;
        text_append(out.text, sizeof out.text, "%s%.40s %s", out.text[0] ? ", " : "",
                    replay_team_style(replay, team).label,
                    number_rounded(story_score(&viewing->story, team, t), 2).text);
    }
    return out;
}
