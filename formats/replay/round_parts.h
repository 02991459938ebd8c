/* Cuts every life that outlasts a round into a part for each, so that each part can keep its round's clock.
 */
#pragma once

#include "formats/replay/replay.h"

/* Nothing can be added afterwards. False when memory ran out or the parts would be too many; the replay is
 * then only fit to be freed. */
bool round_parts_cut(Replay *replay);
