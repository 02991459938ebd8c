/* Finds a story's deaths, however the game told of them. */
#pragma once

#include "formats/replay/health.h"
#include "viewer/analysis/story.h"

/* Signs of different sorts, for one victim within this long, are one death. */
#define SAME_DEATH_MS 1000

/* Fills `story->deaths`. False when memory ran out. */
bool deaths_find(Story *story, const Replay *replay);
/* The life that something which befell the entity at `t` befell: just as one life hands over to the next, it
 * is the old one. NULL if `entity` is, or has no life. */
const Life *life_leading_to(const Entity *entity, Millis t);
/* The same for whoever answers for what the entity did: for a projectile, its owner. `*id` becomes theirs. */
const Life *life_to_blame(const Replay *replay, EntityId *id, Millis t);
/* For an event that tells of a death: whether the subject died, rather than the object. */
bool event_subject_died(const Replay *replay, const Event *event);
