#include "guard.h"

#include "art.h"
#include "smoke.h"

#define REPORT_STEP 10.0

static void cut_to(Guard *guard, World *world, int camera) {
    guard->camera = camera;
    guard->cuts_at = world_seconds(world) + dice_between(&world->dice, 6, 15);
    bus_publish(&world->bus, (Event){.type = EVENT_CUT, .text = CAMERAS[camera].id});
}

/* Any other camera, with a hunch for one that the thief is near. */
static int next_camera(const Guard *guard, World *world) {
    int best = 0;
    double best_score = INFINITY;
    for (int i = 0; i < CAMERA_COUNT; i++) {
        const Cone *cone = &CAMERAS[i].cone;
        const Vec middle = vec_add(cone->place, vec_polar(cone->heading_deg, 0.6 * cone->range));
        const double score =
            vec_distance(middle, world->bodies[THIEF].place) + dice_between(&world->dice, 0, 45);
        if (i == guard->camera || score >= best_score) continue;
        best = i;
        best_score = score;
    }
    return best;
}

static double suspicion_per_second(const Guard *guard, const World *world) {
    const Body *thief = &world->bodies[THIEF];
    if (!guard->sees_thief) return -0.7;
    if (art_within_reach(world) != NOBODY) return 18;
    if (thief->disguised) return 3;
    return thief->suspect ? 13 : 8;
}

static void report(Guard *guard, World *world, double suspicion) {
    guard->reported_suspicion = suspicion;
    bus_publish(&world->bus, (Event){.type = EVENT_SUSPICION, .subject = THIEF, .amount = suspicion});
}

void guard_init(Guard *guard, World *world) {
    *guard = (Guard){0};
    cut_to(guard, world, dice_below(&world->dice, CAMERA_COUNT));
    report(guard, world, 0);
}

void guard_update(Guard *guard, World *world) {
    const double now = world_seconds(world);
    Body *thief = &world->bodies[THIEF];
    if (now >= guard->cuts_at) cut_to(guard, world, next_camera(guard, world));
    guard->sees_thief = smoke_lets_see(world, &CAMERAS[guard->camera].cone, THIEF);
    const double change = suspicion_per_second(guard, world) * FRAME_SECONDS;
    guard->suspicion = clamped(guard->suspicion + change, 0, SUSPICION_CERTAIN);

    if (fabs(guard->suspicion - guard->reported_suspicion) >= REPORT_STEP)
        report(guard, world, REPORT_STEP * round(guard->suspicion / REPORT_STEP));
    if (guard->sees_thief && guard->suspicion >= SUSPICION_ALERT && now >= guard->may_alert_at) {
        guard->may_alert_at = now + 15;
        thief->suspect = true;
        world_announce(world, EVENT_ALERT, NOBODY, THIEF);
    }
}
