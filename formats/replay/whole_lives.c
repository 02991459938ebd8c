#include "formats/replay/whole_lives.h"

/* One walk serves both ways, so that the two cannot disagree on the order. */
typedef struct {
    WholeLives *whole;
    bool restores, has_failed;
    size_t next_life, next_number;
} Walk;

static void pass_number(Walk *walk, uint32_t *number) {
    if (walk->restores) {
        *number = walk->whole->numbers.items[walk->next_number++];
    } else if (!ARRAY_PUSH(walk->whole->numbers, *number)) {
        walk->has_failed = true;
    }
}

static void pass_entity(Walk *walk, Entity *entity) {
    uint32_t count = (uint32_t)entity->lives.count;
    pass_number(walk, &count);
    assert(count <= entity->lives.count);
    entity->lives.count = count;
    for (size_t i = 0; i < count; i++) {
        if (walk->restores) {
            entity->lives.items[i] = walk->whole->lives.items[walk->next_life++];
        } else if (!ARRAY_PUSH(walk->whole->lives, entity->lives.items[i])) {
            walk->has_failed = true;
        }
    }
    for (size_t i = 0; i < entity->states.count; i++) {
        StateSeries *series = &entity->states.items[i];
        for (size_t j = 0; j < series->changes.count; j++) pass_number(walk, &series->changes.items[j].life);
    }
}

static void pass_replay(Walk *walk, Replay *replay) {
    for (size_t i = 0; i < replay->entities.count; i++) pass_entity(walk, &replay->entities.items[i]);
    for (size_t i = 0; i < replay->occupants.count; i++) {
        pass_number(walk, &replay->occupants.items[i].first_life);
        pass_number(walk, &replay->occupants.items[i].last_life);
    }
    for (size_t i = 0; i < replay->events.count; i++) {
        pass_number(walk, &replay->events.items[i].subject.lives_before);
        pass_number(walk, &replay->events.items[i].object.lives_before);
    }
}

bool whole_lives_keep(WholeLives *whole, Replay *replay) {
    assert(whole->numbers.count == 0);
    Walk walk = {whole, .restores = false};
    pass_replay(&walk, replay);
    if (walk.has_failed) whole_lives_free(whole);
    return !walk.has_failed;
}

void whole_lives_restore(WholeLives *whole, Replay *replay) {
    Walk walk = {whole, .restores = true};
    if (whole->numbers.count > 0) pass_replay(&walk, replay);
    assert(walk.next_life == whole->lives.count && walk.next_number == whole->numbers.count);
    whole_lives_free(whole);
}

void whole_lives_free(WholeLives *whole) {
    ARRAY_FREE(whole->lives);
    ARRAY_FREE(whole->numbers);
}
