/* What every mechanic shares: the clock, the dice, the bus, and where everybody is, by id. */
#ifndef HEIST_WORLD_H
#define HEIST_WORLD_H

#include "../common/dice.h"
#include "bus.h"
#include "route.h"

/* The game runs in fixed steps, so a match does not depend on the speed of the machine. */
enum { FRAMES_PER_SECOND = 60 };
#define FRAME_SECONDS (1.0 / FRAMES_PER_SECOND)

enum { ART_COUNT = 3, VISITOR_COUNT = 18, PROJECTILE_COUNT = 20 };
enum {
    THIEF = 1,
    SENTRY,
    DECOY,
    SMOKE,
    FIRST_ART,
    FIRST_VISITOR = FIRST_ART + ART_COUNT,
    FIRST_PROJECTILE = FIRST_VISITOR + VISITOR_COUNT,
    ENTITY_LIMIT = FIRST_PROJECTILE + PROJECTILE_COUNT
};

#define PERSON_RADIUS 0.4
#define WALK_SPEED 1.75
#define RUN_SPEED 3.7

typedef struct {
    bool present;
    bool suspect;   /* security knows to look for it */
    bool disguised; /* it passes for a visitor just now */
    Vec place, velocity;
    double heading_deg;
    const char *action; /* what it is doing, or NULL */
} Body;

typedef struct {
    int frame;
    Dice dice;
    Bus bus;
    Terrain terrain;
    Body bodies[ENTITY_LIMIT];
} World;

void world_init(World *world, uint64_t seed);
double world_seconds(const World *world);
double world_distance(const World *world, EntityId a, EntityId b);
void world_spawn(World *world, EntityId id, Vec place, double heading_deg);
void world_despawn(World *world, EntityId id);
void world_announce(World *world, EventType type, EntityId subject, EntityId object);
/* Announces the action if it is a new one. */
void world_set_action(World *world, EntityId id, const char *action);
/* bus_subscribe for the game's own parts, for which the bus always has room. */
void world_listen(World *world, EventSet wanted, Listener *listener, void *context);

/* One frame of walking: eases toward `velocity`, slides along walls, and faces the way it goes. */
void body_walk(Body *body, Vec velocity, double agility);
void body_turn(Body *body, Vec direction, double agility);

#endif
