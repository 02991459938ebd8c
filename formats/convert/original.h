/* Keeping the whole of a replay, and its notes, when converting in place is about to drop part of it. */
#pragma once

#include "formats/base/problems.h"
#include "formats/platform/path.h"

/* Copies both beside `path`, as PATH.original or the next free PATH.original-N: a name that opens like any
 * replay, but that no folder scan takes for one. On failure nothing is left. */
bool original_keep(const char *path, Path *kept, Problems *problems);
/* Removes the copies, when the conversion has failed after all. */
void original_discard(const Path *kept);
