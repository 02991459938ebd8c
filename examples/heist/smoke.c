#include "smoke.h"

void smoke_update(Smoke *smoke, World *world, bool pressed) {
    const double now = world_seconds(world);
    if (world->bodies[SMOKE].present && now >= smoke->clears_at) world_despawn(world, SMOKE);
    if (!pressed || now < smoke->ready_at) return;
    *smoke = (Smoke){.clears_at = now + SMOKE_SECONDS, .ready_at = now + SMOKE_COOLDOWN_SECONDS};
    world_spawn(world, SMOKE, world->bodies[THIEF].place, 0);
    world_announce(world, EVENT_SMOKE, THIEF, NOBODY);
}

bool smoke_lets_see(const World *world, const Cone *cone, EntityId id) {
    const Body *body = &world->bodies[id], *cloud = &world->bodies[SMOKE];
    if (!body->present || !museum_in_view(cone, body->place)) return false;
    const Vec passes = vec_nearest(cone->place, body->place, cloud->place);
    return !cloud->present || vec_distance(passes, cloud->place) > SMOKE_RADIUS;
}
