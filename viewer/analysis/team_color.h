/* The colour that a team wears: the one it was given, else the one its name implies, else a free one. */
#pragma once

#include "formats/replay/replay.h"

/* `team` is an index in the replay's teams. */
Color team_color(const Replay *replay, uint32_t team);
