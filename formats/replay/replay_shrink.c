#include "formats/replay/replay_shrink.h"

#include <string.h>

/* Moved and not cut short in place, which would leave holes too small for anything else. */
static void *trimmed(void *items, size_t *capacity, size_t count, size_t item_size) {
    void *exact = count > 0 && count < *capacity ? malloc(count * item_size) : NULL;
    if (!exact) return items;
    memcpy(exact, items, count * item_size);
    free(items);
    *capacity = count;
    return exact;
}

#define TRIM(array)                                                                                          \
    ((array).items = trimmed((array).items, &(array).capacity, (array).count, sizeof *(array).items))

static void shrink_entity(Entity *entity, bool packs) {
    Track *track = &entity->track;
    if (packs) track_pack(track);
    if (track->compact)
        track->compact = trimmed(track->compact, &track->capacity, track->count, sizeof *track->compact);
    if (track->wide) track->wide = trimmed(track->wide, &track->capacity, track->count, sizeof *track->wide);
    TRIM(entity->lives);
    TRIM(entity->states);
    for (size_t i = 0; i < entity->states.count; i++) TRIM(entity->states.items[i].changes);
}

void replay_shrink(Replay *replay, size_t most_plain_points) {
    size_t player_points = 0;
    for (size_t i = 0; i < replay->entities.count; i++) {
        const Entity *entity = &replay->entities.items[i];
        if (entity_ever_plays(entity)) player_points += entity->track.count;
    }
    for (size_t i = 0; i < replay->entities.count; i++) {
        Entity *entity = &replay->entities.items[i];
        shrink_entity(entity,
                      (entity_ever_plays(entity) ? player_points : replay->point_count) > most_plain_points);
    }
    for (size_t i = 0; i < replay->cameras.count; i++) TRIM(replay->cameras.items[i].changes);
    TRIM(replay->entities);
    TRIM(replay->occupants);
    TRIM(replay->events);
    TRIM(replay->stats);
    /* These serve only to add records. */
    ARRAY_FREE(replay->entity_of_row);
    lookup_free(&replay->state_by_key);
    lookup_free(&replay->occupant_by_hash);
}

void replay_pack_latest(Replay *replay, size_t first, size_t most_plain_points) {
    size_t points = 0;
    for (size_t i = first; i < replay->entities.count; i++) points += replay->entities.items[i].track.count;
    for (size_t i = first; i < replay->entities.count; i++)
        shrink_entity(&replay->entities.items[i], points > most_plain_points);
}
