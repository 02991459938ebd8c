/* A match's tags, with `result` and `winner` serving as two more unless it has tags of those names. */
#pragma once

#include "formats/replay/replay.h"

/* NULL if it has no such tag. Borrows from the replay. Finding the winner takes some work, so ask once. */
const char *tag_value(const Replay *replay, const char *name);
/* The names in turn, from 0: its own, then whichever of the two it has a value for. NULL after the last. */
const char *tag_name(const Replay *replay, size_t index);
