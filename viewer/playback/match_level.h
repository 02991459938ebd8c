/* Keeps a match's map in step with its replay's level, and with where its people have walked. */
#pragma once

#include "viewer/playback/match.h"

/* Does nothing unless there is a level or a mesh, and something new to make of it. False when memory ran out.
 */
bool match_level_update(Match *match, Problems *problems);
