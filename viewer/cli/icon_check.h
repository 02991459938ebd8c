/* Finds the icons of a match that cannot be drawn. */
#pragma once

#include "viewer/playback/match.h"

/* Reports each once. `source` is the match's own, and is read again for the lines of unknown names. */
void icon_check(const Match *match, Source *source, Problems *problems);
