#include "viewer/scene/trail_walk.h"

#include "viewer/scene/looks.h"

TrailWalk trail_walk_begin(const Match *match, Millis from, Millis to) {
    return (TrailWalk){.present = match_present(match, from, to), .layer = to > from ? 0 : LOOK_LAYERS};
}

static bool next_life_in_layer(TrailWalk *walk) {
    const Entity *entity = walk->entity;
    while (entity && entity->track.count >= 2 && walk->next_life < entity->lives.count) {
        const Life *life = walk->life = &entity->lives.items[walk->next_life++];
        if (life->start > walk->present.to) break;
        if (life->end < walk->present.from) continue;
        const int32_t layer = kind_look(life->description.kind)->layer;
        walk->layers |= 1U << layer;
        if (layer == walk->layer) return true;
    }
    return false;
}

bool trail_walk_next(TrailWalk *walk) {
    while (walk->layer < LOOK_LAYERS) {
        if (next_life_in_layer(walk)) return true;
        walk->entity = presence_walk_next(&walk->present);
        if (walk->entity) {
            const size_t begun = COUNT_UNTIL(walk->entity->lives, walk->present.from);
            walk->next_life = begun > 0 ? begun - 1 : 0;
            continue;
        }
        walk->present.next = 0;
        walk->layer++;
        while (walk->layer < LOOK_LAYERS && !(walk->layers & 1U << walk->layer)) walk->layer++;
    }
    return false;
}
