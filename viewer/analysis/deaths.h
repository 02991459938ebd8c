/* Finds a story's deaths, however the game told of them. */
#pragma once

#include "viewer/analysis/story.h"

/* Fills `story->deaths`. False when memory ran out. */
bool deaths_find(Story *story, const Replay *replay);
/* The entity's `health` state, or NULL. */
const StateSeries *health_of(const Entity *entity);
