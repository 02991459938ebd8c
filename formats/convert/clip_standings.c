#include "formats/convert/clip_standings.h"

/* Every team is named if any is, because the order of first mention decides the colours of the others. */
static bool list_teams(Standings *standings, const Replay *replay, Millis from) {
    for (size_t i = 0; replay->team_styles.count > 0 && i < replay->teams.list.count; i++) {
        const TeamStyle style = i < replay->team_styles.count ? replay->team_styles.items[i] : (TeamStyle){0};
        const TeamRecord team = {replay->teams.list.items[i], style.label, style.color};
        if (!ARRAY_PUSH(*standings, (Record){from, RECORD_TEAM, .team = team})) return false;
    }
    return true;
}

/* Earlier rounds take no time. They keep the rounds' numbers, and a score that counts the rounds won. */
static bool list_rounds(Standings *standings, const Replay *replay, Millis from) {
    for (size_t i = 0; i < replay->rounds.count && replay->rounds.items[i].start < from; i++) {
        const Round *round = &replay->rounds.items[i];
        if (!ARRAY_PUSH(*standings, (Record){from, RECORD_ROUND, .round_name = round->name})) return false;
        if (round->was_ended && round->end < from &&
            !ARRAY_PUSH(*standings, (Record){from, RECORD_ROUND_END, .round_winner = round->winner}))
            return false;
    }
    return true;
}

/* A team that scores only later gets its 0, or the clip might count rounds in place of scores. */
static bool list_scores(Standings *standings, const Replay *replay, Millis from) {
    Lookup place_of_team = {0};
    bool listed = true;
    for (size_t i = 0; listed && i < replay->scores.count; i++) {
        const Score *score = &replay->scores.items[i];
        if (lookup_get(&place_of_team, score->team) == NO_INDEX) {
            const ScoreRecord zero = {replay->teams.list.items[score->team], NOBODY, NULL, 0};
            listed = lookup_set(&place_of_team, score->team, (uint32_t)standings->count) &&
                     ARRAY_PUSH(*standings, (Record){from, RECORD_SCORE, .score = zero});
        }
        if (listed && score->t < from)
            standings->items[lookup_get(&place_of_team, score->team)].score.value = score->value;
    }
    lookup_free(&place_of_team);
    return listed;
}

/* A stat goes to whoever has the id at its time, so an occupant that is not the clip's first must wait for
 * its own. Sets when each of the entity's can be told. */
static void find_entrances(Millis *entrances, const Entity *entity, Millis from, Millis to) {
    const Life *opening = entity_nearest_life(entity, from);
    bool is_first = true;
    for (size_t i = 0; i < entity->lives.count && entity->lives.items[i].start <= to; i++) {
        const Life *life = &entity->lives.items[i];
        if (life->end < from) continue;
        const Millis t = millis_max(life->start, from);
        if (entity_nearest_life(entity, t)->occupant == life->occupant &&
            entrances[life->occupant] == MILLIS_FOREVER)
            entrances[life->occupant] = is_first && life->occupant == opening->occupant ? from : t;
        is_first = false;
    }
}

static int compare_stats(const void *left, const void *right) {
    const Stat *p = left, *q = right;
    if (p->t != q->t) return COMPARE(p->t, q->t);
    return p->id != q->id ? COMPARE(p->id, q->id) : COMPARE(p->name, q->name);
}

static bool list_stats(Standings *standings, const Replay *replay, const Millis *entrances) {
    ARRAY(Stat) carried = {0};
    Lookup place_of_stat = {0};
    bool listed = true;
    for (size_t i = 0; listed && i < replay->stats.count; i++) {
        Stat stat = replay->stats.items[i];
        const Entity *entity = replay_entity(replay, stat.id);
        const Life *life = entity ? entity_nearest_life(entity, stat.t) : NULL;
        if (!life || entrances[life->occupant] == MILLIS_FOREVER || stat.t >= entrances[life->occupant])
            continue;
        stat.t = entrances[life->occupant];
        const uint64_t key = (uint64_t)life->occupant << 32 | stat.name;
        const uint32_t place = lookup_get(&place_of_stat, key);
        if (place < carried.count) {
            carried.items[place] = stat;
        } else {
            listed = lookup_set(&place_of_stat, key, (uint32_t)carried.count) && ARRAY_PUSH(carried, stat);
        }
    }
    ARRAY_SORT(carried, compare_stats);
    for (size_t i = 0; listed && i < carried.count; i++) {
        const Stat *stat = &carried.items[i];
        const ScoreRecord score = {NULL, stat->id, replay->stat_names.list.items[stat->name], stat->value};
        listed = ARRAY_PUSH(*standings, (Record){stat->t, RECORD_SCORE, .score = score});
    }
    lookup_free(&place_of_stat);
    ARRAY_FREE(carried);
    return listed;
}

bool clip_standings_list(Standings *standings, const Replay *replay, Millis from, Millis to) {
    Millis *entrances = calloc(replay->occupants.count + 1, sizeof *entrances);
    if (!entrances) return false;
    for (size_t i = 0; i < replay->occupants.count; i++) entrances[i] = MILLIS_FOREVER;
    for (size_t i = 0; replay->stats.count > 0 && i < replay->entities.count; i++)
        find_entrances(entrances, &replay->entities.items[i], from, to);
    const bool listed = list_teams(standings, replay, from) && list_rounds(standings, replay, from) &&
                        list_scores(standings, replay, from) && list_stats(standings, replay, entrances);
    free(entrances);
    return listed;
}
