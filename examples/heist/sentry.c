#include "sentry.h"

#define PATROL_SPEED 1.6
#define CHASE_SPEED 2.7
#define AIM_SECONDS 0.8
#define STANDOFF 8.0

static const Vec POSTS[] = {{54, 10}, {51, 24}, {38, 32}, {31, 18}, {11, 19}, {15, 8}, {31, 11}};
enum { POST_COUNT = sizeof POSTS / sizeof *POSTS };

static void go_to(Sentry *sentry, Vec place) {
    route_plan(&sentry->route, &sentry->world->terrain, sentry->world->bodies[SENTRY].place, place);
}

static void hear(void *context, const Event *event) {
    Sentry *sentry = context;
    const double now = world_seconds(sentry->world);
    switch (event->type) {
    case EVENT_TARGET_LOCK: sentry->target = event->object; break;
    case EVENT_TARGET_LOST: sentry->target = NOBODY; break;
    case EVENT_TARGET_IN_RANGE:
        sentry->in_range = true;
        sentry->fires_at = fmax(sentry->fires_at, now + AIM_SECONDS);
        break;
    case EVENT_TARGET_OUT_OF_RANGE: sentry->in_range = false; break;
    case EVENT_STRIKE: sentry->fires_at = fmax(sentry->fires_at, now + AIM_SECONDS); break;
    case EVENT_COMBO: sentry->wakes_at = now + SENTRY_STUN_SECONDS; break;
    case EVENT_ALERT:
    case EVENT_STEAL:
        sentry->searching = true;
        go_to(sentry, sentry->world->bodies[THIEF].place);
        break;
    default: break;
    }
}

void sentry_init(Sentry *sentry, World *world) {
    *sentry = (Sentry){.world = world, .post = dice_below(&world->dice, 4)};
    world_spawn(world, SENTRY, POSTS[sentry->post], 180);
    world_listen(world,
                 ON(EVENT_TARGET_LOCK) | ON(EVENT_TARGET_LOST) | ON(EVENT_TARGET_IN_RANGE) |
                     ON(EVENT_TARGET_OUT_OF_RANGE) | ON(EVENT_STRIKE) | ON(EVENT_COMBO) | ON(EVENT_ALERT) |
                     ON(EVENT_STEAL),
                 hear, sentry);
}

bool sentry_is_stunned(const Sentry *sentry) {
    return world_seconds(sentry->world) < sentry->wakes_at;
}

static void walk(Sentry *sentry, double speed) {
    Body *body = &sentry->world->bodies[SENTRY];
    body_walk(body, vec_scale(route_follow(&sentry->route, body->place), speed), 3);
}

static const char *chase(Sentry *sentry, World *world) {
    const double now = world_seconds(world);
    Body *body = &world->bodies[SENTRY];
    const Vec quarry = world->bodies[sentry->target].place;
    if (now >= sentry->replans_at) {
        sentry->replans_at = now + 1;
        sentry->searching = true;
        go_to(sentry, quarry);
    }
    const bool close_enough =
        vec_distance(body->place, quarry) < STANDOFF && museum_is_clear(body->place, quarry);
    walk(sentry, close_enough ? 0 : CHASE_SPEED);
    if (close_enough) body_turn(body, vec_sub(quarry, body->place), 6);
    if (sentry->in_range && now >= sentry->fires_at) {
        sentry->fires_at = now + SENTRY_RELOAD_SECONDS;
        world_announce(world, EVENT_ATTACK, SENTRY, sentry->target);
    }
    return "Chase";
}

static const char *act(Sentry *sentry, World *world) {
    if (sentry_is_stunned(sentry)) {
        walk(sentry, 0);
        return "Stunned";
    }
    if (sentry->target != NOBODY) return chase(sentry, world);
    if (route_is_done(&sentry->route)) {
        sentry->searching = false;
        sentry->post = (sentry->post + 1 + dice_below(&world->dice, 2)) % POST_COUNT;
        go_to(sentry, POSTS[sentry->post]);
    }
    walk(sentry, sentry->searching ? CHASE_SPEED : PATROL_SPEED);
    return sentry->searching ? "Search" : "Patrol";
}

void sentry_update(Sentry *sentry, World *world) {
    world_set_action(world, SENTRY, act(sentry, world));
}
