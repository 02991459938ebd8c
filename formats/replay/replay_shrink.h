/* Makes a replay small, to be kept among many. It reads as before, but nothing can be added to it. */
#pragma once

#include "formats/replay/replay.h"

/* Packs every track if they have more than `most_plain_points` in all, but spares the players' if those alone
 * have not. Pointers into its arrays do not survive. */
void replay_shrink(Replay *replay, size_t most_plain_points);
/* Packs the tracks of the entities from `first` on, which must be whole, if they have more than that. The
 * rest of the replay can still be added to. */
void replay_pack_latest(Replay *replay, size_t first, size_t most_plain_points);
