#include "formats/replay/round_parts.h"

/* Without a limit, a small file of many rounds and many entities would ask for their product. */
#define MOST_NEW_PARTS 4000000

static size_t rounds_begun_by(const Replay *replay, Millis t) {
    return COUNT_UNTIL(replay->rounds, t);
}

static size_t count_cuts(const Replay *replay, const Life *life) {
    if (life->end <= life->start) return 0;
    return rounds_begun_by(replay, life->end - 1) - rounds_begun_by(replay, life->start);
}

/* Writes the life's parts from `parts[index]` on. `firsts` has the new index of each old life. */
static void cut_life(const Replay *replay, const Entity *entity, Life life, const uint32_t *firsts,
                     Life *parts, uint32_t index) {
    const size_t first_round = rounds_begun_by(replay, life.start), cuts = count_cuts(replay, &life);
    life.birth = firsts[life.birth];
    if (life.next_of_occupant != NO_INDEX) life.next_of_occupant = firsts[life.next_of_occupant];
    for (size_t i = 0; i < cuts; i++, index++) {
        const Millis t = replay->rounds.items[first_round + i].start;
        const size_t earlier_points = track_count_until(&entity->track, t - 1);
        Life *part = &parts[index];
        *part = life;
        part->end = life.start = t;
        part->end_point = life.first_point =
            (uint32_t)clamp((double)earlier_points, life.first_point, life.end_point);
        part->next_of_occupant = index + 1;
        part->goes_on = true;
        part->died = false;
    }
    parts[index] = life;
}

static void renumber(Replay *replay, Entity *entity, const uint32_t *firsts) {
    for (size_t i = 0; i < entity->states.count; i++) {
        StateSeries *series = &entity->states.items[i];
        for (size_t j = 0; j < series->changes.count; j++)
            series->changes.items[j].life = firsts[series->changes.items[j].life];
    }
    for (size_t i = 0; i < entity->lives.count; i++) {
        const Life *life = &entity->lives.items[i];
        if (life->next_of_occupant != NO_INDEX) continue;
        Occupant *occupant = &replay->occupants.items[life->occupant];
        occupant->first_life = firsts[occupant->first_life];
        occupant->last_life = firsts[i + 1] - 1;
    }
}

static bool cut_entity(Replay *replay, Entity *entity, size_t cuts) {
    const size_t count = entity->lives.count;
    uint32_t *firsts = calloc(count + 1, sizeof *firsts);
    Life *parts = firsts ? calloc(count + cuts, sizeof *parts) : NULL;
    if (!parts) {
        free(firsts);
        return false;
    }
    for (size_t i = 0; i < count; i++)
        firsts[i + 1] = firsts[i] + 1 + (uint32_t)count_cuts(replay, &entity->lives.items[i]);
    for (size_t i = 0; i < count; i++)
        cut_life(replay, entity, entity->lives.items[i], firsts, parts, firsts[i]);
    renumber(replay, entity, firsts);
    free(firsts);
    free(entity->lives.items);
    entity->lives.items = parts;
    entity->lives.count = entity->lives.capacity = count + cuts;
    return true;
}

/* Before its entity is cut: the part that `who` will be in at `t`, counted from 1. */
static uint32_t part_number(const Replay *replay, Participant who, Millis t, const uint32_t *firsts) {
    const Life *life = &replay_entity(replay, who.id)->lives.items[who.lives_before - 1];
    const size_t passed = rounds_begun_by(replay, t) - rounds_begun_by(replay, millis_min(life->start, t));
    return firsts[who.lives_before - 1] + 1 +
           (uint32_t)lesser((double)passed, (double)count_cuts(replay, life));
}

static bool renumber_participants(Replay *replay) {
    uint32_t *firsts = malloc((replay->entities.count + 1) * sizeof *firsts);
    ARRAY(uint32_t) parts = {0};
    bool going = firsts != NULL;
    for (size_t e = 0; going && e < replay->entities.count; e++) {
        const Entity *entity = &replay->entities.items[e];
        firsts[e] = (uint32_t)parts.count;
        uint32_t first = 0;
        for (size_t i = 0; going && i < entity->lives.count; i++) {
            going = ARRAY_PUSH(parts, first);
            first += 1 + (uint32_t)count_cuts(replay, &entity->lives.items[i]);
        }
    }
    for (size_t i = 0; going && parts.items && i < 2 * replay->events.count; i++) {
        Event *event = &replay->events.items[i / 2];
        Participant *who = i % 2 ? &event->object : &event->subject;
        if (who->lives_before == 0) continue;
        who->lives_before = part_number(replay, *who, event->t,
                                        parts.items + firsts[lookup_get(&replay->entity_by_id, who->id)]);
    }
    ARRAY_FREE(parts);
    free(firsts);
    return going;
}

bool round_parts_cut(Replay *replay) {
    size_t total = 0;
    if (!renumber_participants(replay)) return false;
    for (size_t i = 0; i < replay->entities.count; i++) {
        Entity *entity = &replay->entities.items[i];
        size_t cuts = 0;
        for (size_t j = 0; j < entity->lives.count; j++) cuts += count_cuts(replay, &entity->lives.items[j]);
        total += cuts;
        if (total > MOST_NEW_PARTS || (cuts > 0 && !cut_entity(replay, entity, cuts))) return false;
    }
    return true;
}
