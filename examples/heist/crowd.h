/* Visitors, who stroll from exhibit to exhibit and give the thief cover. */
#ifndef HEIST_CROWD_H
#define HEIST_CROWD_H

#include "world.h"

typedef struct {
    Route route;
    int room;
    double speed, lingers_until;
} Visitor;

typedef struct {
    Visitor visitors[VISITOR_COUNT];
} Crowd;

void crowd_init(Crowd *crowd, World *world);
void crowd_update(Crowd *crowd, World *world);
EntityId crowd_nearest(const World *world, Vec place);
/* A nudge that keeps `id` from walking through other people. */
Vec crowd_elbow_room(const World *world, EntityId id);

#endif
