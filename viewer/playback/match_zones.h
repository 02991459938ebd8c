/* The zones that go with a match: those of --zones, else those that were drawn on its map. */
#pragma once

#include "viewer/playback/match.h"

/* The file need not exist. Empty if the match takes no zones. */
Path match_zones_path(const Match *match);
/* A file that cannot be read is a warning. */
void match_zones_load(Match *match, Problems *problems);
