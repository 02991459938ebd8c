/* Who is in a replay: its entities, their lives, and the occupants of those. */
#include "formats/base/hash.h"
#include "formats/replay/replay_build_parts.h"

Entity *build_entity_named(Replay *replay, EntityId id) {
    const uint32_t known = lookup_get(&replay->entity_by_id, id);
    if (known != NO_INDEX) return &replay->entities.items[known];
    if (!ARRAY_RESERVE(replay->entities, replay->entities.count + 1)) return NULL;
    if (!lookup_set(&replay->entity_by_id, id, (uint32_t)replay->entities.count)) return NULL;
    replay->entities.items[replay->entities.count++] = (Entity){.id = id};
    return &ARRAY_LAST(replay->entities);
}

/* Equal texts share one pointer in a replay, so the pointers can stand for them. */
static bool is_same_occupant(const Description *p, const Description *q) {
    return p->name == q->name && p->team == q->team && p->kind == q->kind;
}

/* The entity's occupant that fits `description`, or NO_INDEX with `*key` left as the one to file it under. */
static uint32_t find_occupant(const Replay *replay, uint32_t entity, const Description *description,
                              uint64_t *key) {
    const uint64_t parts[] = {entity, (uintptr_t)description->name, (uintptr_t)description->team,
                              description->kind};
    *key = HASH_START;
    for (size_t i = 0; i < COUNT_OF(parts); i++) *key = hash_word(*key, parts[i]);
    for (;; ++*key) {
        const uint32_t index = lookup_get(&replay->occupant_by_hash, *key);
        if (index == NO_INDEX) return NO_INDEX;
        const Occupant *known = &replay->occupants.items[index];
        if (known->entity == entity &&
            is_same_occupant(&occupant_first_life(replay, known)->description, description)) {
            return index;
        }
    }
}

/* Gives the entity's newest life to its occupant. Most ids have one, so the first needs no filing. */
static bool assign_occupant(Replay *replay, Entity *entity) {
    const uint32_t number = (uint32_t)entity->lives.count - 1,
                   index = (uint32_t)(entity - replay->entities.items);
    Life *life = &entity->lives.items[number];
    uint64_t key = 0;
    if (number == 0) {
        life->occupant = NO_INDEX;
    } else if (is_same_occupant(&entity->lives.items[0].description, &life->description)) {
        life->occupant = entity->lives.items[0].occupant;
    } else {
        life->occupant = find_occupant(replay, index, &life->description, &key);
    }
    if (life->occupant != NO_INDEX) {
        Occupant *occupant = &replay->occupants.items[life->occupant];
        entity->lives.items[occupant->last_life].next_of_occupant = number;
        occupant->last_life = number;
        return true;
    }
    life->occupant = (uint32_t)replay->occupants.count;
    return ARRAY_PUSH(replay->occupants, (Occupant){index, number, number}) &&
           (number == 0 || lookup_set(&replay->occupant_by_hash, key, life->occupant));
}

/* Ends the entity's present life, or part, where `life` starts. */
static bool add_life(Replay *replay, Entity *entity, Life life) {
    life.end = MILLIS_FOREVER;
    life.first_point = life.end_point = (uint32_t)entity->track.count;
    life.next_of_occupant = NO_INDEX;
    if (is_present(entity)) ARRAY_LAST(entity->lives).end = life.start;
    if (!ARRAY_PUSH(entity->lives, life)) return false;
    if (assign_occupant(replay, entity)) return true;
    entity->lives.count--;
    return false;
}

bool build_begin_life(Replay *replay, Entity *entity, Millis t, const SpawnRecord *spawn) {
    const bool inherits = entity->lives.count > 0 && !(spawn && spawn->fresh);
    Life life = {.start = t,
                 .born = t,
                 .birth = (uint32_t)entity->lives.count,
                 .carried_by = NOBODY,
                 .first_heading_deg =
                     spawn && spawn->has_heading ? heading_normalize(spawn->heading_deg) : NAN,
                 .description = inherits ? ARRAY_LAST(entity->lives).description : NO_DESCRIPTION};
    if (spawn) description_apply(&life.description, &spawn->description);
    if (!add_life(replay, entity, life)) return false;
    replay->lived_count += entity->lives.count == 1;
    replay->life_count++;
    return true;
}

bool build_keep_description(Replay *replay, Description *description) {
    return keep_text(replay, &description->name) && names_keep(&replay->teams, &description->team) &&
           keep_text(replay, &description->icon);
}

Entity *build_present_entity(Replay *replay, EntityId id) {
    const uint32_t index = lookup_get(&replay->entity_by_id, id);
    return index != NO_INDEX && is_present(&replay->entities.items[index]) ? &replay->entities.items[index]
                                                                           : NULL;
}

static bool is_described_alike(const Life *a, const Life *b) {
    const Description *p = &a->description, *q = &b->description;
    return is_same_occupant(p, q) && p->icon == q->icon && p->color == q->color && p->radius == q->radius &&
           p->max_health == q->max_health && p->owner == q->owner && a->carried_by == b->carried_by;
}

bool build_describe(Replay *replay, const Record *record) {
    DescribeRecord change = record->describe;
    Entity *entity = build_present_entity(replay, change.id);
    if (!entity) return true;
    if (!build_keep_description(replay, &change.description)) return false;
    const size_t last = entity->lives.count - 1;
    Life part = entity->lives.items[last];
    describe_apply(&part.description, &part.carried_by, &change);
    if (is_described_alike(&part, &entity->lives.items[last])) return true;
    if (part.start == record->t &&
        is_same_occupant(&part.description, &entity->lives.items[last].description)) {
        entity->lives.items[last] = part;
        return true;
    }
    part.start = record->t;
    if (!add_life(replay, entity, part)) return false;
    entity->lives.items[last].goes_on = true;
    return true;
}
