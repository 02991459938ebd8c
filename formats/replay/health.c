#include "formats/replay/health.h"

const StateSeries *health_of(const Entity *entity) {
    const StateSeries *found = NULL;
    for (size_t i = 0; i < entity->states.count; i++) {
        const StateSeries *series = &entity->states.items[i];
        if (text_equal(series->name, "health")) return series;
        if (!found && text_equal_folded(series->name, "health")) found = series;
    }
    return found;
}

static void take_in_spawns(const Entity *entity, double full[KIND_COUNT]) {
    const StateSeries *health = health_of(entity);
    for (size_t i = 0; health && i < health->changes.count; i++) {
        const StateChange *change = &health->changes.items[i];
        if (change->value.type != VALUE_NUMBER || change->life >= entity->lives.count) continue;
        const Life *life = &entity->lives.items[change->life];
        const bool is_first_of_life = i == 0 || change[-1].life != change->life;
        if ((is_first_of_life || change->t <= life->born) && life->description.max_health == 0)
            full[life->description.kind] = greater(full[life->description.kind], change->value.number);
    }
}

void health_find_full(const Replay *replay, double full[KIND_COUNT]) {
    for (EntityKind kind = 0; kind < KIND_COUNT; kind++) full[kind] = 0;
    for (size_t i = 0; i < replay->entities.count; i++) take_in_spawns(&replay->entities.items[i], full);
}
