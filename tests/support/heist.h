/* For the example game's tests: a listener that keeps what it hears, and bodies put in place by hand. */
#pragma once

#include "examples/heist/world.h"
#include "tests/support/testing.h"

enum { HEARD_MAX = 1024 };

typedef struct {
    World world;
    Event events[HEARD_MAX];
    int frames[HEARD_MAX];
    int count;
} Stage;

static inline void stage_hear(void *context, const Event *event) {
    Stage *stage = context;
    assert_true(stage->count < HEARD_MAX);
    stage->frames[stage->count] = stage->world.frame;
    stage->events[stage->count++] = *event;
}

static inline void stage_init(Stage *stage, EventSet wanted) {
    world_init(&stage->world, 1);
    stage->count = 0;
    world_listen(&stage->world, wanted, stage_hear, stage);
}

static inline Body *stage_put(Stage *stage, EntityId id, double x, double y) {
    stage->world.bodies[id] = (Body){.present = true, .place = {x, y}};
    return &stage->world.bodies[id];
}

static inline int stage_count(const Stage *stage, EventType type) {
    int count = 0;
    for (int i = 0; i < stage->count; i++) count += stage->events[i].type == type;
    return count;
}

/* Runs `update` once a frame, as the game does. */
#define RUN_FRAMES(stage, frame_count, update)                                                               \
    for (int left_ = (frame_count); left_ > 0; left_--) {                                                    \
        (stage).world.frame++;                                                                               \
        update;                                                                                              \
    }
