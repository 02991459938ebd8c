#include "viewer/desk/scoreline.h"

#include <string.h>

#include "formats/base/number.h"

/* Drops the lowest of those held if `value` beats it. False if there is still no room. */
static bool make_room(Scoreline *scoreline, double value) {
    ScorelineSide *sides = scoreline->sides;
    if (scoreline->count < SCORELINE_MOST_TEAMS) return true;
    size_t lowest = 0;
    for (size_t i = 1; i < scoreline->count; i++) lowest = sides[i].value <= sides[lowest].value ? i : lowest;
    if (value <= sides[lowest].value) return false;
    memmove(&sides[lowest], &sides[lowest + 1], (--scoreline->count - lowest) * sizeof *sides);
    return true;
}

static void add_side(Scoreline *scoreline, const Match *match, ScorelineSide side) {
    double best = -INFINITY;
    for (size_t i = 0; i < scoreline->count; i++) best = greater(best, scoreline->sides[i].value);
    if (side.value >= best) scoreline->leader = side.value > best ? side.team : NO_INDEX;
    text_append(scoreline->all.text, sizeof scoreline->all.text, "%s%.40s: %s",
                scoreline->count > 0 ? ", " : "", team_title(match, side.team).text,
                number_rounded(side.value, 2).text);
    if (make_room(scoreline, side.value)) scoreline->sides[scoreline->count++] = side;
}

Scoreline scoreline_at(const Viewing *viewing, const Standings *standings, Millis t) {
    const Replay *replay = &viewing->match.replay;
    const Story *story = &viewing->story;
    Scoreline scoreline = {.leader = NO_INDEX};
    if (standings->tally == TALLY_SCORE) {
        /* The standings hold only the first few sides, and the leader may be any. */
        for (uint32_t team = 0; team < replay->teams.list.count; team++) {
            if (story_has_score(story, team))
                add_side(&scoreline, &viewing->match, (ScorelineSide){team, story_score(story, team, t)});
        }
    } else if (standings->tally != TALLY_NONE && viewing->sources.count <= 1) {
        for (size_t side = 0; side < standings->sides.count; side++) {
            const double value = standings_tally(standings, replay, story, standings->tally, side, t);
            add_side(&scoreline, &viewing->match, (ScorelineSide){standings->sides.teams[side], value});
        }
    }
    return scoreline;
}

Caption scoreline_text(const Scoreline *scoreline) {
    Caption out = {""};
    for (size_t i = 0; i < scoreline->count; i++) {
        text_append(out.text, sizeof out.text, "%s%s", i > 0 ? " – " : "",
                    number_rounded(scoreline->sides[i].value, 2).text);
    }
    return out;
}
