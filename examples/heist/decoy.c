#include "decoy.h"

static void release(Decoy *decoy, World *world) {
    const Body *thief = &world->bodies[THIEF];
    const Vec far_room = {31, thief->place.y > MUSEUM_DEPTH / 2.0 ? 4 : 32};
    decoy->fades_at = world_seconds(world) + DECOY_SECONDS;
    decoy->ready_at = world_seconds(world) + DECOY_COOLDOWN_SECONDS;
    route_plan(&decoy->route, &world->terrain, thief->place, far_room);
    world_spawn(world, DECOY, thief->place, thief->heading_deg);
    world->bodies[DECOY].suspect = true;
    world_announce(world, EVENT_DECOY, THIEF, NOBODY);
}

void decoy_update(Decoy *decoy, World *world, bool pressed) {
    Body *body = &world->bodies[DECOY];
    if (pressed && world_seconds(world) >= decoy->ready_at) release(decoy, world);
    if (!body->present) return;
    body_walk(body, vec_scale(route_follow(&decoy->route, body->place), 0.8 * RUN_SPEED), 5);
    if (world_seconds(world) >= decoy->fades_at) world_despawn(world, DECOY);
}
