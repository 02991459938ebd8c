/* The entities' lives, found by id. Within a frame lives are only added, so an index into `lives` holds until
 * the tick. An id that respawns has two lives for that frame, and finds the later one. */
#pragma once

#include "formats/replay/record.h"
#include "recorder/scratch.h"

typedef struct {
    WorldPoint at;
    double heading_deg; /* from 0 up to 360 */
    bool placed, faced;
} Placement;

/* Within ±1e9, to a heading from 0 up to 360. */
static inline double wrap_heading(double heading_deg) {
    if (heading_deg >= 0 && heading_deg < 360) return heading_deg;
    const double rest = heading_deg - 360.0 * (double)(int64_t)(heading_deg / 360);
    return rest < 0 ? rest + 360 : rest;
}

static inline Placement pose_between(const Placement *from, const Placement *to, double share) {
    Placement pose = *from;
    pose.at = (WorldPoint){lerp(from->at.x, to->at.x, share), lerp(from->at.y, to->at.y, share),
                           lerp(from->at.z, to->at.z, share)};
    if (!from->faced) return pose;
    const double turn = to->heading_deg - from->heading_deg;
    const double shorter = turn > 180 ? turn - 360 : turn <= -180 ? turn + 360 : turn;
    pose.heading_deg = wrap_heading(from->heading_deg + shorter * share);
    return pose;
}

/* What has happened to a life in the current frame. */
typedef enum {
    LIFE_MOVED = 1 << 0,
    LIFE_TURNED = 1 << 1,
    LIFE_BORN = 1 << 2,
    LIFE_UNANNOUNCED = 1 << 3, /* born of some call other than a spawn, which may yet describe it */
    LIFE_TENTATIVE = 1 << 4,   /* has only a heading or states so far, and is dropped if it stays so */
    LIFE_JUMPED = 1 << 5,
    LIFE_ENDED = 1 << 6,
    LIFE_REPLACED = 1 << 7 /* its id has begun another life */
} LifeChange;

typedef struct {
    EntityId id;
    uint32_t
        changes; /* LifeChange bits; they and the members after `now` are stale unless `frame` is current */
    uint64_t frame;
    uint64_t serial; /* no two lives of a recording share it */
    Placement now;
    Placement before;   /* at the previous tick */
    Placement landmark; /* if born, where it was first put; else if it jumped or ended, where its way ended */
    uint32_t call;      /* if born, its spawn among the frame's calls; else its latest teleport */
    uint32_t renamings; /* how often its name, team or kind has been changed */
} LiveEntity;

typedef struct {
    EntityId id; /* NOBODY in a free slot */
    uint32_t index;
} RosterSlot;

/* A zeroed one is empty. */
typedef struct {
    ARRAY(LiveEntity) lives;
    RosterSlot *slots;
    uint32_t slot_bits;
    uint64_t births;
} Roster;

static inline uint32_t roster_home(const Roster *roster, EntityId id) {
    return (uint32_t)(id * 0x9e3779b1U) >> (32 - roster->slot_bits);
}

/* The slot that holds `id`, or the free one where it would go. */
static inline RosterSlot *roster_slot(const Roster *roster, EntityId id) {
    uint32_t at = roster_home(roster, id);
    while (roster->slots[at].id != id && roster->slots[at].id != NOBODY)
        at = (at + 1) & ((1U << roster->slot_bits) - 1);
    return &roster->slots[at];
}

static inline LiveEntity *roster_find(const Roster *roster, EntityId id) {
    if (!roster->slots) return NULL;
    const RosterSlot *slot = roster_slot(roster, id);
    return slot->id == NOBODY ? NULL : &roster->lives.items[slot->index];
}

/* A blank life for `id`. Other lives may move in memory. NULL when memory ran out. */
LiveEntity *roster_add(Roster *roster, Allocator allocator, EntityId id);
/* The last life takes the index. */
void roster_remove(Roster *roster, uint32_t index);
void roster_free(Roster *roster, Allocator allocator);
