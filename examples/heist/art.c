#include "art.h"

/* Each stands in the view of a camera. */
const Artwork ARTWORKS[] = {{"Jade horse", {10, 31}}, {"Lady in blue", {53, 29}}, {"Crown", {52, 6}}};

void art_init(Art *art, World *world) {
    *art = (Art){0};
    for (int i = 0; i < ART_COUNT; i++) world_spawn(world, FIRST_ART + i, ARTWORKS[i].place, 0);
}

EntityId art_within_reach(const World *world) {
    for (EntityId id = FIRST_ART; id < FIRST_ART + ART_COUNT; id++)
        if (world->bodies[id].present && world_distance(world, THIEF, id) <= ART_REACH) return id;
    return NOBODY;
}

void art_update(Art *art, World *world) {
    const EntityId work = art_within_reach(world);
    art->frames_at_work = work == NOBODY ? 0 : art->frames_at_work + 1;
    if (art->frames_at_work < STEAL_FRAMES) return;
    *art = (Art){.stolen = art->stolen + 1};
    world->bodies[THIEF].suspect = true;
    world_announce(world, EVENT_STEAL, THIEF, work);
    world_despawn(world, work);
}
