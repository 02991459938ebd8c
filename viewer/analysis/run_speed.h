/* How fast a match's players go when they hurry. */
#pragma once

#include "viewer/playback/match.h"

/* The speed that a tenth of their steps exceed, from an even sample of those that move. 0 if none do. */
double run_speed_of(const Match *match);
