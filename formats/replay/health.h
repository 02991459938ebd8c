/* The state `health`, and how much of it is full. */
#pragma once

#include "formats/replay/replay.h"

/* The entity's `health` state, or NULL. */
const StateSeries *health_of(const Entity *entity);
/* For each kind, what is full for those without a `max_health`: the most that any of them had at a spawn.
 * 0 if none has health. */
void health_find_full(const Replay *replay, double full[KIND_COUNT]);
