#include "projectiles.h"

#define FAN_DEG 170.0
#define SCATTER_DRAG 0.955 /* the share of its speed that is left after a frame */
#define FLIGHT_SPEED 7.5
#define STEERING 7.0
#define HIT_RADIUS 0.55

static const char *const PHASE_NAMES[] = {
    [PHASE_SCATTER] = "Scatter", [PHASE_WAIT] = "Wait", [PHASE_HOME] = "Home", [PHASE_COAST] = "Coast"};

static void enter(Projectile *projectile, World *world, EntityId id, Phase phase) {
    projectile->phase = phase;
    bus_publish(&world->bus, (Event){.type = EVENT_PHASE, .subject = id, .text = PHASE_NAMES[phase]});
}

static void fire_burst(void *context, const Event *attack) {
    Projectiles *projectiles = context;
    World *world = projectiles->world;
    const Vec muzzle = world->bodies[attack->subject].place;
    const double aim_deg = vec_heading_deg(vec_sub(world->bodies[attack->object].place, muzzle));
    for (int slot = 0, fired = 0; slot < PROJECTILE_COUNT && fired < BURST_SIZE; slot++) {
        const EntityId id = FIRST_PROJECTILE + slot;
        if (world->bodies[id].present) continue;
        const double heading_deg = aim_deg + FAN_DEG * (fired++ / (BURST_SIZE - 1.0) - 0.5);
        projectiles->slots[slot] =
            (Projectile){.target = attack->object, .wait_frames = 15 + dice_below(&world->dice, 45)};
        world_spawn(world, id, muzzle, heading_deg);
        world->bodies[id].velocity = vec_polar(heading_deg, dice_between(&world->dice, 6, 10));
        enter(&projectiles->slots[slot], world, id, PHASE_SCATTER);
    }
}

void projectiles_init(Projectiles *projectiles, World *world, double stop_tracking) {
    *projectiles = (Projectiles){.world = world, .stop_tracking = stop_tracking};
    world_listen(world, ON(EVENT_ATTACK), fire_burst, projectiles);
}

static void set_course(Body *body, Vec direction) {
    body->velocity = vec_scale(vec_unit(direction), FLIGHT_SPEED);
}

static void steer(Projectile *projectile, World *world, EntityId id, double stop_tracking) {
    Body *body = &world->bodies[id];
    const Body *target = &world->bodies[projectile->target];
    const Vec straight = vec_toward(body->place, target->place);
    const double tracking_left = vec_distance(body->place, target->place) - stop_tracking;
    switch (projectile->phase) {
    case PHASE_SCATTER:
        body->velocity = vec_scale(body->velocity, SCATTER_DRAG);
        if (projectile->age_frames < SCATTER_FRAMES) break;
        body->velocity = (Vec){0, 0};
        enter(projectile, world, id, PHASE_WAIT);
        break;
    case PHASE_WAIT:
        if (projectile->age_frames < SCATTER_FRAMES + projectile->wait_frames) break;
        /* It swings out the way it scattered, if it has room to curve back. */
        set_course(body,
                   vec_mix(straight, vec_polar(body->heading_deg, 1), clamped(tracking_left / 8, 0, 0.45)));
        enter(projectile, world, id, PHASE_HOME);
        break;
    case PHASE_HOME:
        if (!target->present || tracking_left <= 0) {
            enter(projectile, world, id, PHASE_COAST);
        } else {
            set_course(body, vec_mix(vec_unit(body->velocity), straight, STEERING * FRAME_SECONDS));
        }
        break;
    case PHASE_COAST: break;
    }
}

static bool touches(const World *world, EntityId id, EntityId victim) {
    return world->bodies[victim].present && world_distance(world, id, victim) <= HIT_RADIUS;
}

/* False if its flight ends here. */
static bool fly(const Projectile *projectile, World *world, EntityId id) {
    Body *body = &world->bodies[id];
    const Vec next = vec_add(body->place, vec_scale(body->velocity, FRAME_SECONDS));
    if (projectile->phase < PHASE_HOME) {
        body->place = museum_keep_off_walls(next, 0.3);
        return true;
    }
    if (next.y < 0 || !museum_is_clear(body->place, next)) return false;
    body->place = next;
    body->heading_deg = vec_heading_deg(body->velocity);
    if (touches(world, id, DECOY)) return false;
    if (!touches(world, id, THIEF)) return true;
    bus_publish(&world->bus,
                (Event){.type = EVENT_HIT, .subject = id, .object = THIEF, .amount = PROJECTILE_DAMAGE});
    return false;
}

void projectiles_update(Projectiles *projectiles, World *world) {
    for (int slot = 0; slot < PROJECTILE_COUNT; slot++) {
        Projectile *projectile = &projectiles->slots[slot];
        const EntityId id = FIRST_PROJECTILE + slot;
        if (!world->bodies[id].present) continue;
        projectile->age_frames++;
        steer(projectile, world, id, projectiles->stop_tracking);
        if (!fly(projectile, world, id) || projectile->age_frames >= LIFE_FRAMES) world_despawn(world, id);
    }
}
