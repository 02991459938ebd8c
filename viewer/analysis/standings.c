#include "viewer/analysis/standings.h"

#include <string.h>

#include "formats/base/number.h"
#include "viewer/analysis/deaths.h"

#define MOST_SCORES_SPELLED 4

size_t sides_find(const Sides *sides, uint32_t team) {
    size_t side = 0;
    while (side < sides->count && sides->teams[side] != team) side++;
    return side;
}

static void sides_add(Sides *sides, uint32_t team) {
    if (team != NO_INDEX && sides->count < MOST_SIDES && sides_find(sides, team) == sides->count)
        sides->teams[sides->count++] = team;
}

static int by_index(const void *left, const void *right) {
    return COMPARE(*(const uint32_t *)left, *(const uint32_t *)right);
}

Sides sides_of(const Replay *replay, const Story *story) {
    Sides sides = {0};
    sides_add(&sides, story->winner);
    for (size_t i = 0; i < story->scores.count; i++) sides_add(&sides, story->scores.items[i].team);
    for (size_t i = 0; i < replay->occupants.count; i++) {
        const Description *description =
            &occupant_first_life(replay, &replay->occupants.items[i])->description;
        if (description->kind == KIND_PLAYER) sides_add(&sides, replay_team(replay, description->team));
    }
    /* Their order must not give the result away. */
    array_sort(sides.teams, sides.count, sizeof *sides.teams, by_index);
    return sides;
}

/* From the highest down. Returns how many. */
static size_t rival_scores(const Sides *sides, const Story *story, uint32_t team, Millis t,
                           double scores[MOST_SIDES]) {
    size_t count = 0;
    for (size_t i = 0; i < sides->count; i++) {
        if (sides->teams[i] == team) continue;
        const double score = story_score(story, sides->teams[i], t);
        size_t at = count++;
        for (; at > 0 && scores[at - 1] < score; at--) scores[at] = scores[at - 1];
        scores[at] = score;
    }
    return count;
}

double sides_lead(const Sides *sides, const Story *story, uint32_t team, Millis t) {
    double rivals[MOST_SIDES];
    return story_score(story, team, t) - (rival_scores(sides, story, team, t, rivals) > 0 ? rivals[0] : 0);
}

ScoreText sides_score_text(const Sides *sides, const Story *story, uint32_t team, Millis t) {
    double rivals[MOST_SIDES];
    const size_t count = rival_scores(sides, story, team, t, rivals);
    ScoreText score;
    text_copy(score.text, sizeof score.text, number_rounded(story_score(story, team, t), 2).text);
    for (size_t i = 0; i < count && i + 1 < MOST_SCORES_SPELLED; i++)
        text_append(score.text, sizeof score.text, " – %s", number_rounded(rivals[i], 2).text);
    return score;
}

static int by_side(const void *left, const void *right) {
    const Contender *p = left, *q = right;
    return p->side != q->side ? COMPARE(p->side, q->side) : COMPARE(p->occupant, q->occupant);
}

bool standings_build(Standings *standings, const Replay *replay, const Story *story) {
    standings_free(standings);
    standings->sides = sides_of(replay, story);
    for (uint32_t i = 0; i < replay->occupants.count; i++) {
        const Occupant *occupant = &replay->occupants.items[i];
        const Description *description = &occupant_first_life(replay, occupant)->description;
        if (description->kind != KIND_PLAYER) continue;
        const Contender player = {i, sides_find(&standings->sides, replay_team(replay, description->team))};
        if (!ARRAY_PUSH(standings->players, player)) return false;
        standings->has_fates |=
            health_of(&replay->entities.items[occupant->entity]) ||
            story_deaths(story, i, MILLIS_FOREVER) + story_kills(story, i, MILLIS_FOREVER) > 0;
    }
    ARRAY_SORT(standings->players, by_side);
    standings->tally = story->scores.count > 0 ? TALLY_SCORE
                       : standings->sides.count < 2 || story->deaths.count == 0 || !standings->has_fates
                           ? TALLY_NONE
                       : story->has_killers ? TALLY_KILLS
                                            : TALLY_ALIVE;
    return true;
}

void standings_free(Standings *standings) {
    ARRAY_FREE(standings->players);
    standings->sides.count = 0;
    standings->tally = TALLY_NONE;
    standings->has_fates = false;
}

const Life *occupant_life_at(const Replay *replay, uint32_t occupant, Millis t) {
    const Life *life =
        entity_nearest_life(&replay->entities.items[replay->occupants.items[occupant].entity], t);
    return life->occupant == occupant && life->start <= t ? life : NULL;
}

double standings_tally(const Standings *standings, const Replay *replay, const Story *story, Tally tally,
                       size_t side, Millis t) {
    if (tally == TALLY_SCORE) return story_score(story, standings->sides.teams[side], t);
    size_t sum = 0;
    for (size_t i = 0; i < standings->players.count; i++) {
        const uint32_t occupant = standings->players.items[i].occupant;
        if (standings->players.items[i].side != side) continue;
        const Entity *entity = &replay->entities.items[replay->occupants.items[occupant].entity];
        sum += tally == TALLY_KILLS
                   ? story_kills(story, occupant, t)
                   : occupant_life_at(replay, occupant, t) && !story_is_down(story, entity, t);
    }
    return (double)sum;
}

static bool is_bare_number(const char *name) {
    return name[strspn(name, "0123456789")] == '\0';
}

EntityLabel team_title(const Match *match, uint32_t team) {
    const Replay *replay = &match->replay;
    const char *label = replay_team_style(replay, team).label;
    if (is_bare_number(label)) return words_fill(match->words, WORD_TEAM, label);
    EntityLabel title;
    text_copy(title.text, sizeof title.text, label);
    const bool is_own_label = !text_equal(label, replay->teams.list.items[team]);
    /* One or two letters are initials, as in `ct`. */
    const size_t capitals = is_own_label ? 0 : strlen(title.text) <= 2 ? 2 : 1;
    for (size_t i = 0; i < capitals && title.text[i] >= 'a' && title.text[i] <= 'z'; i++)
        title.text[i] += 'A' - 'a';
    return title;
}

EntityLabel shown_name(const Match *match, EntityId id, Millis t) {
    const Replay *replay = &match->replay;
    const Entity *entity = replay_entity(replay, id), stranger = {.id = id};
    const Life *life = entity ? entity_nearest_life(entity, t) : NULL;
    /* Where players have teams, one without is as likely to be a ball. */
    const bool is_player = life && life->description.kind == KIND_PLAYER &&
                           (life->description.team || replay->teams.list.count == 0);
    const EntityLabel label = entity_label(entity ? entity : &stranger, t);
    return is_player && is_bare_number(label.text) ? words_fill(match->words, WORD_PLAYER, label.text)
                                                   : label;
}

EntityLabel round_title(const Match *match, const Round *round) {
    if (round->name && round->name[0]) return round_label(&match->replay, round);
    return words_fill_count(match->words, WORD_ROUND, (size_t)(round - match->replay.rounds.items) + 1);
}
