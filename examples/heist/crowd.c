#include "crowd.h"

/* The last room, the vault, is closed to the public. */
enum { PUBLIC_ROOMS = ROOM_COUNT - 1 };
#define PERSONAL_SPACE 1.2

static Vec spot_in(const Room *room, World *world) {
    for (;;) {
        const int x = (int)dice_between(&world->dice, room->low.x + 2, room->high.x - 1);
        const int y = (int)dice_between(&world->dice, room->low.y + 2, room->high.y - 1);
        if (world->terrain.cost[y * GRID_COLUMNS + x]) return (Vec){x, y};
    }
}

void crowd_init(Crowd *crowd, World *world) {
    for (int i = 0; i < VISITOR_COUNT; i++) {
        Visitor *visitor = &crowd->visitors[i];
        *visitor = (Visitor){.room = i % PUBLIC_ROOMS, .speed = dice_between(&world->dice, 0.7, 1.25)};
        const Vec spot = spot_in(&ROOMS[visitor->room], world);
        world_spawn(world, FIRST_VISITOR + i, spot, dice_between(&world->dice, 0, 360));
    }
}

static void choose_exhibit(Visitor *visitor, World *world, Vec place) {
    if (dice_chance(&world->dice, 0.25)) visitor->room = dice_below(&world->dice, PUBLIC_ROOMS);
    route_plan(&visitor->route, &world->terrain, place, spot_in(&ROOMS[visitor->room], world));
}

static void stroll(Visitor *visitor, World *world, EntityId id) {
    Body *body = &world->bodies[id];
    const double now = world_seconds(world);
    Vec way = {0, 0};
    if (!route_is_done(&visitor->route)) {
        way = route_follow(&visitor->route, body->place);
        if (route_is_done(&visitor->route)) visitor->lingers_until = now + dice_between(&world->dice, 2, 9);
    } else if (now >= visitor->lingers_until) {
        choose_exhibit(visitor, world, body->place);
    }
    const Vec sway = vec_scale(vec_left(way), 0.45 * sin(now * visitor->speed * 0.9 + id));
    body_walk(body, vec_add(vec_scale(vec_add(way, sway), visitor->speed), crowd_elbow_room(world, id)), 2.5);
}

void crowd_update(Crowd *crowd, World *world) {
    for (int i = 0; i < VISITOR_COUNT; i++) stroll(&crowd->visitors[i], world, FIRST_VISITOR + i);
}

EntityId crowd_nearest(const World *world, Vec place) {
    EntityId nearest = NOBODY;
    double least = INFINITY;
    for (EntityId id = FIRST_VISITOR; id < FIRST_PROJECTILE; id++) {
        const double distance = vec_distance(world->bodies[id].place, place);
        if (!world->bodies[id].present || distance >= least) continue;
        nearest = id;
        least = distance;
    }
    return nearest;
}

Vec crowd_elbow_room(const World *world, EntityId id) {
    Vec nudge = {0, 0};
    for (EntityId other = THIEF; other < FIRST_PROJECTILE; other++) {
        const double overlap = PERSONAL_SPACE - world_distance(world, id, other);
        if (overlap <= 0 || other == SMOKE || !world->bodies[other].present) continue;
        const Vec away = vec_toward(world->bodies[other].place, world->bodies[id].place);
        nudge = vec_add(nudge, vec_scale(away, 1.5 * overlap));
    }
    return nudge;
}
