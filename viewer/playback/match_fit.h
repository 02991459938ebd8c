/* Whether a match lies on its map, and if not, the scale and offset that would put it there. */
#pragma once

#include "viewer/playback/match.h"

/* The view shows the map, so whoever is off it, or piled on one spot of it, would seem to be missing. */
void match_warn_if_off_the_map(const Match *match, Problems *problems);
