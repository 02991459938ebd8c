#include "world.h"

#include <assert.h>
#include <string.h>

void world_init(World *world, uint64_t seed) {
    *world = (World){.dice = {seed}};
    terrain_survey(&world->terrain, NULL);
}

double world_seconds(const World *world) {
    return (double)world->frame / FRAMES_PER_SECOND;
}

double world_distance(const World *world, EntityId a, EntityId b) {
    return vec_distance(world->bodies[a].place, world->bodies[b].place);
}

void world_spawn(World *world, EntityId id, Vec place, double heading_deg) {
    world->bodies[id] = (Body){.present = true, .place = place, .heading_deg = heading_deg};
    world_announce(world, EVENT_SPAWN, id, NOBODY);
}

void world_despawn(World *world, EntityId id) {
    world->bodies[id].present = false;
    world_announce(world, EVENT_DESPAWN, id, NOBODY);
}

void world_announce(World *world, EventType type, EntityId subject, EntityId object) {
    bus_publish(&world->bus, (Event){.type = type, .subject = subject, .object = object});
}

void world_set_action(World *world, EntityId id, const char *action) {
    Body *body = &world->bodies[id];
    if (body->action && strcmp(body->action, action) == 0) return;
    body->action = action;
    bus_publish(&world->bus, (Event){.type = EVENT_ACTION, .subject = id, .text = action});
}

void world_listen(World *world, EventSet wanted, Listener *listener, void *context) {
    const bool had_room = bus_subscribe(&world->bus, wanted, listener, context);
    assert(had_room);
    (void)had_room;
}

void body_walk(Body *body, Vec velocity, double agility) {
    body->velocity = vec_mix(body->velocity, velocity, agility * FRAME_SECONDS);
    const Vec moved = vec_add(body->place, vec_scale(body->velocity, FRAME_SECONDS));
    body->place = museum_keep_off_walls(moved, PERSON_RADIUS);
    if (vec_length(body->velocity) > 0.3) body_turn(body, body->velocity, 2 * agility);
}

void body_turn(Body *body, Vec direction, double agility) {
    const double turn = turn_deg(body->heading_deg, vec_heading_deg(direction));
    body->heading_deg = fmod(body->heading_deg + turn * agility * FRAME_SECONDS + 360, 360);
}
