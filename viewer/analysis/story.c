#include "viewer/analysis/story.h"

#include "viewer/analysis/deaths.h"

/* Every running figure is kept in one list, sorted by what it is of and then by time. */
typedef enum { FIGURE_KILLS, FIGURE_DEATHS, FIGURE_SCORE, FIGURE_FIRST_STAT } FigureKind;

typedef struct StoryFigure {
    uint64_t key;
    Millis t;
    size_t order;
    double value;
} StoryFigure;

static uint64_t key_of(uint32_t kind, uint32_t owner) {
    return (uint64_t)kind << 32 | owner;
}

static int compare_figures(const void *left, const void *right) {
    const StoryFigure *p = left, *q = right;
    return p->key != q->key ? COMPARE(p->key, q->key) : COMPARE(p->order, q->order);
}

static bool add_figure(Story *story, uint32_t kind, uint32_t owner, Millis t, double value) {
    return ARRAY_PUSH(story->figures, (StoryFigure){key_of(kind, owner), t, story->figures.count, value});
}

static double figure_at(const Story *story, uint32_t kind, uint32_t owner, Millis t, double otherwise) {
    const uint64_t key = key_of(kind, owner);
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
    return low > 0 && story->figures.items[low - 1].key == key ? story->figures.items[low - 1].value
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
        if (description->kind != KIND_PLAYER || !description->team) continue;
        if (!add_figure(story, FIGURE_SCORE, replay_team(replay, description->team), 0, 0)) return false;
    }
    return true;
}

static bool list_figures(Story *story, const Replay *replay) {
    bool listed = add_opening_scores(story, replay);
    for (size_t i = 0; listed && i < story->scores.count; i++) {
        const Score *score = &story->scores.items[i];
        listed = add_figure(story, FIGURE_SCORE, score->team, score->t, score->value);
    }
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
    for (size_t i = 1; i < story->figures.count && story->figures.items[i].key < key_of(FIGURE_SCORE, 0);
         i++) {
        StoryFigure *count = &story->figures.items[i];
        if (count->key == count[-1].key) count->value += count[-1].value;
    }
    return listed;
}

static uint32_t find_winner(const Story *story, const Replay *replay) {
    uint32_t winner = replay_team(replay, replay->winner);
    if (winner != NO_INDEX) return winner;
    double best = -INFINITY;
    for (uint32_t team = 0; team < replay->teams.list.count; team++) {
        const double score = story_score(story, team, MILLIS_FOREVER);
        if (!story_has_score(story, team) || score < best) continue;
        winner = score > best ? team : NO_INDEX;
        best = score;
    }
    return winner;
}

static void find_full_health(Story *story, const Entity *entity) {
    const StateSeries *health = health_of(entity);
    for (size_t i = 0; health && i < health->changes.count; i++) {
        const StateChange *change = &health->changes.items[i];
        const bool is_first_of_life = i == 0 || change[-1].life != change->life;
        if (!is_first_of_life || change->value.type != VALUE_NUMBER || change->life >= entity->lives.count)
            continue;
        double *full = &story->full_health[entity->lives.items[change->life].description.kind];
        *full = greater(*full, change->value.number);
    }
}

bool story_build(Story *story, const Replay *replay) {
    story_free(story);
    if (!deaths_find(story, replay) || !list_scores(story, replay) || !list_figures(story, replay)) {
        story_free(story);
        return false;
    }
    story->winner = find_winner(story, replay);
    for (size_t i = 0; i < replay->entities.count; i++) find_full_health(story, &replay->entities.items[i]);
    return true;
}

void story_free(Story *story) {
    ARRAY_FREE(story->deaths);
    ARRAY_FREE(story->scores);
    ARRAY_FREE(story->figures);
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
