#include "sensor.h"

#include "smoke.h"

/* A target must back off this much further to leave the range, or one at the edge would flicker in and out.
 */
#define RANGE_SLACK 1.5

static bool notices(const Sensor *sensor, const World *world, EntityId id) {
    const Body *sentry = &world->bodies[SENTRY], *body = &world->bodies[id];
    const bool locked = id == sensor->target;
    const Cone sight = {sentry->place, sentry->heading_deg, locked ? 360 : 150, SENSOR_RANGE};
    return body->suspect && (locked || !body->disguised) && smoke_lets_see(world, &sight, id);
}

static void set_in_range(Sensor *sensor, World *world, bool in_range) {
    if (in_range == sensor->in_range) return;
    sensor->in_range = in_range;
    world_announce(world, in_range ? EVENT_TARGET_IN_RANGE : EVENT_TARGET_OUT_OF_RANGE, SENTRY,
                   sensor->target);
}

static void set_target(Sensor *sensor, World *world, EntityId target) {
    if (target == sensor->target) return;
    set_in_range(sensor, world, false);
    if (sensor->target != NOBODY) world_announce(world, EVENT_TARGET_LOST, SENTRY, sensor->target);
    sensor->target = target;
    if (target != NOBODY) world_announce(world, EVENT_TARGET_LOCK, SENTRY, target);
}

void sensor_update(Sensor *sensor, World *world) {
    const double now = world_seconds(world);
    if (notices(sensor, world, DECOY)) {
        set_target(sensor, world, DECOY);
    } else if (sensor->target == NOBODY && notices(sensor, world, THIEF)) {
        set_target(sensor, world, THIEF);
    }
    if (sensor->target == NOBODY) return;

    if (notices(sensor, world, sensor->target)) {
        sensor->seen_at = now;
        const double range = FIRING_RANGE + (sensor->in_range ? RANGE_SLACK : 0);
        set_in_range(sensor, world, world_distance(world, SENTRY, sensor->target) <= range);
    } else if (now - sensor->seen_at >= SENSOR_MEMORY_SECONDS || !world->bodies[sensor->target].present) {
        set_target(sensor, world, NOBODY);
    }
}
