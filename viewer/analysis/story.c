#include "viewer/analysis/story.h"

#include "viewer/analysis/deaths.h"

/* Every running figure is kept in one list, sorted by whose it is, what it is of, and time. */
typedef enum { FIGURE_KILLS, FIGURE_DEATHS, FIGURE_SCORE, FIGURE_FIRST_STAT } FigureKind;

typedef struct StoryFigure {
    uint64_t key;
    Millis t;
    size_t order;
    double value;
} StoryFigure;

static bool is_named(const char *name) {
    return name && name[0];
}

static uint64_t key_of(uint32_t kind, uint32_t owner) {
    return (uint64_t)owner << 32 | kind;
}

static uint32_t kind_of(const StoryFigure *figure) {
    return (uint32_t)figure->key;
}

static int compare_figures(const void *left, const void *right) {
    const StoryFigure *p = left, *q = right;
    return p->key != q->key ? COMPARE(p->key, q->key) : COMPARE(p->order, q->order);
}

static bool add_figure(Story *story, uint32_t kind, uint32_t owner, Millis t, double value) {
    return ARRAY_PUSH(story->figures, (StoryFigure){key_of(kind, owner), t, story->figures.count, value});
}

/* How many figures sort no later than that one at `t`. */
static size_t count_until(const Story *story, uint64_t key, Millis t) {
    size_t low = 0, high = story->figures.count;
    while (low < high) {
        const size_t middle = low + (high - low) / 2;
        const StoryFigure *figure = &story->figures.items[middle];
        if (figure->key < key || (figure->key == key && figure->t <= t)) {
            low = middle + 1;
        } else {
            high = middle;
        }
    }
    return low;
}

static double figure_at(const Story *story, uint32_t kind, uint32_t owner, Millis t, double otherwise) {
    const uint64_t key = key_of(kind, owner);
    const size_t passed = count_until(story, key, t);
    return passed > 0 && story->figures.items[passed - 1].key == key ? story->figures.items[passed - 1].value
                                                                     : otherwise;
}

static bool list_rounds_won(Story *story, const Replay *replay) {
    double *won = calloc(replay->teams.list.count + 1, sizeof *won);
    bool listed = won != NULL;
    for (size_t i = 0; listed && i < replay->rounds.count; i++) {
        const Round *round = &replay->rounds.items[i];
        const uint32_t team = replay_team(replay, round->winner);
        if (team != NO_INDEX) listed = ARRAY_PUSH(story->scores, (Score){round->end, team, ++won[team]});
    }
    free(won);
    return listed;
}

static bool list_scores(Story *story, const Replay *replay) {
    for (size_t i = 0; i < replay->scores.count; i++) {
        if (!ARRAY_PUSH(story->scores, replay->scores.items[i])) return false;
    }
    return replay->scores.count > 0 || list_rounds_won(story, replay);
}

/* A side that has not scored yet is still a side. */
static bool add_opening_scores(Story *story, const Replay *replay) {
    for (size_t i = 0; story->scores.count > 0 && i < replay->occupants.count; i++) {
        const Description *description =
            &occupant_first_life(replay, &replay->occupants.items[i])->description;
        if (description->kind != KIND_PLAYER || !is_named(description->team)) continue;
        if (!add_figure(story, FIGURE_SCORE, replay_team(replay, description->team), 0, 0)) return false;
    }
    return true;
}

static bool add_score_figures(Story *story, const Replay *replay) {
    bool listed = add_opening_scores(story, replay);
    for (size_t i = 0; listed && i < story->scores.count; i++) {
        const Score *score = &story->scores.items[i];
        listed = add_figure(story, FIGURE_SCORE, score->team, score->t, score->value);
    }
    return listed;
}

static bool list_figures(Story *story, const Replay *replay) {
    bool listed = add_score_figures(story, replay);
    for (size_t i = 0; listed && i < story->deaths.count; i++) {
        const Death *death = &story->deaths.items[i];
        story->has_killers |= death->is_kill;
        listed = add_figure(story, FIGURE_DEATHS, death->victim_occupant, death->t, 1) &&
                 (!death->is_kill || add_figure(story, FIGURE_KILLS, death->killer_occupant, death->t, 1));
    }
    for (size_t i = 0; listed && i < replay->stats.count; i++) {
        const Stat *stat = &replay->stats.items[i];
        const Entity *entity = replay_entity(replay, stat->id);
        const Life *life = entity ? entity_nearest_life(entity, stat->t) : NULL;
        if (life)
            listed = add_figure(story, FIGURE_FIRST_STAT + stat->name, life->occupant, stat->t, stat->value);
    }
    ARRAY_SORT(story->figures, compare_figures);
    for (size_t i = 1; i < story->figures.count; i++) {
        StoryFigure *count = &story->figures.items[i];
        if (kind_of(count) < FIGURE_SCORE && count->key == count[-1].key) count->value += count[-1].value;
    }
    return listed;
}

/* As it is spelled, else in any case. */
static uint32_t team_named(const Replay *replay, const char *name) {
    uint32_t team = replay_team(replay, name);
    for (uint32_t i = 0; team == NO_INDEX && i < replay->teams.list.count; i++) {
        if (text_equal_folded(replay->teams.list.items[i], name)) team = i;
    }
    return team;
}

static uint32_t find_winner(const Story *story, const Replay *replay) {
    if (is_named(replay->winner)) return team_named(replay, replay->winner);
    uint32_t winner = NO_INDEX;
    double best = -INFINITY;
    for (uint32_t team = 0; team < replay->teams.list.count; team++) {
        const double score = story_score(story, team, MILLIS_FOREVER);
        if (!story_has_score(story, team) || score < best) continue;
        winner = score > best ? team : NO_INDEX;
        best = score;
    }
    return winner;
}

static void settle_winner(Story *story, const Replay *replay) {
    story->winner = find_winner(story, replay);
    if (is_named(replay->winner)) story->winner_name = replay->winner;
    if (story->winner != NO_INDEX) story->winner_name = replay->teams.list.items[story->winner];
}

const char *story_find_winner_name(const Replay *replay) {
    Story scores = {0};
    if (is_named(replay->winner) || (list_scores(&scores, replay) && add_score_figures(&scores, replay))) {
        ARRAY_SORT(scores.figures, compare_figures);
        settle_winner(&scores, replay);
    }
    const char *name = scores.winner_name;
    story_free(&scores);
    return name;
}

bool story_build(Story *story, const Replay *replay) {
    story_free(story);
    if (!deaths_find(story, replay) || !list_scores(story, replay) || !list_figures(story, replay)) {
        story_free(story);
        return false;
    }
    settle_winner(story, replay);
    health_find_full(replay, story->full_health);
    return true;
}

void story_free(Story *story) {
    ARRAY_FREE(story->deaths);
    ARRAY_FREE(story->scores);
    ARRAY_FREE(story->figures);
    arena_free(&story->texts);
    *story = (Story){.winner = NO_INDEX};
}

size_t story_kills(const Story *story, uint32_t occupant, Millis t) {
    return (size_t)figure_at(story, FIGURE_KILLS, occupant, t, 0);
}

size_t story_deaths(const Story *story, uint32_t occupant, Millis t) {
    return (size_t)figure_at(story, FIGURE_DEATHS, occupant, t, 0);
}

double story_score(const Story *story, uint32_t team, Millis t) {
    return figure_at(story, FIGURE_SCORE, team, t, 0);
}

bool story_has_score(const Story *story, uint32_t team) {
    return !isnan(figure_at(story, FIGURE_SCORE, team, MILLIS_FOREVER, NAN));
}

double story_stat(const Story *story, uint32_t occupant, uint32_t name, Millis t) {
    return figure_at(story, FIGURE_FIRST_STAT + name, occupant, t, NAN);
}

uint32_t story_next_stat(const Story *story, uint32_t occupant, uint32_t name) {
    const size_t passed = count_until(story, key_of(FIGURE_FIRST_STAT + name, occupant), -1);
    if (passed == story->figures.count || story->figures.items[passed].key >> 32 != occupant) return NO_INDEX;
    return kind_of(&story->figures.items[passed]) - FIGURE_FIRST_STAT;
}

double story_health(const Story *story, const Entity *entity, Millis t) {
    const StateSeries *series = health_of(entity);
    const Value *health = series ? entity_state(entity, series, t) : NULL;
    if (!health || health->type != VALUE_NUMBER) return NAN;
    const Description *description = &entity_nearest_life(entity, t)->description;
    const double full =
        description->max_health > 0 ? description->max_health : story->full_health[description->kind];
    return full > 0 ? clamp(health->number / full, 0, 1) : NAN;
}

bool story_is_down(const Story *story, const Entity *entity, Millis t) {
    const Life *life = entity_nearest_life(entity, t);
    return !life || t < life->start || t >= life->end || story_health(story, entity, t) == 0;
}
