#include "thief.h"

#include "art.h"
#include "crowd.h"

#define AGILITY 6.0
#define LUNGE_SPEED 1.2
/* Brushing past a visitor is not worth a line in the replay. */
#define SHORTEST_ACTION_SECONDS 1.0

static void report_health(const Thief *thief) {
    bus_publish(&thief->world->bus, (Event){.type = EVENT_HEALTH, .subject = THIEF, .amount = thief->health});
}

static void take_hit(void *context, const Event *hit) {
    Thief *thief = context;
    thief->health = fmax(0, thief->health - hit->amount);
    report_health(thief);
}

void thief_init(Thief *thief, World *world) {
    *thief = (Thief){.world = world, .health = FULL_HEALTH};
    world_spawn(world, THIEF, MUSEUM_EXIT, 90);
    world_set_action(world, THIEF, combo_name(COMBO_IDLE));
    report_health(thief);
    world_listen(world, ON(EVENT_HIT), take_hit, thief);
}

static void land_blow(const Thief *thief, World *world) {
    const Body *sentry = &world->bodies[SENTRY];
    if (!sentry->present || world_distance(world, THIEF, SENTRY) > STRIKE_REACH) return;
    if (!museum_is_clear(world->bodies[THIEF].place, sentry->place)) return;
    const EventType type = thief->combo.state == COMBO_ATTACK3 ? EVENT_COMBO : EVENT_STRIKE;
    world->bodies[THIEF].suspect = true;
    bus_publish(&world->bus,
                (Event){.type = type, .subject = THIEF, .object = SENTRY, .amount = thief->combo.state});
}

static const char *pastime(const World *world) {
    const Body *body = &world->bodies[THIEF];
    const double speed = vec_length(body->velocity);
    if (art_within_reach(world) != NOBODY) return "Steal";
    if (body->disguised) return "Blend in";
    return speed > 1.2 * WALK_SPEED ? "Run" : speed > 0.4 ? "Walk" : combo_name(COMBO_IDLE);
}

/* The action is the combo's state from its first attack to its return to Idle, and between combos what else
 * the thief is up to. */
static void report_action(Thief *thief, World *world, bool fighting) {
    const double now = world_seconds(world);
    const char *before = world->bodies[THIEF].action;
    if (!fighting && now < thief->action_holds_until) return;
    world_set_action(world, THIEF, fighting ? combo_name(thief->combo.state) : pastime(world));
    if (world->bodies[THIEF].action != before) thief->action_holds_until = now + SHORTEST_ACTION_SECONDS;
}

void thief_update(Thief *thief, World *world, const Input *input) {
    Body *body = &world->bodies[THIEF];
    const bool was_attacking = thief->combo.state != COMBO_IDLE;
    if (combo_update(&thief->combo, input->attack)) land_blow(thief, world);
    const bool attacking = thief->combo.state != COMBO_IDLE;

    const double speed = attacking ? LUNGE_SPEED : input->run ? RUN_SPEED : WALK_SPEED;
    body_walk(body, vec_scale(input->move, speed / fmax(1, vec_length(input->move))), AGILITY);
    const EntityId cover = crowd_nearest(world, body->place);
    body->disguised = !attacking && vec_length(body->velocity) <= 1.2 * WALK_SPEED && cover != NOBODY &&
                      world_distance(world, THIEF, cover) <= BLEND_DISTANCE;
    report_action(thief, world, attacking || was_attacking);
}
