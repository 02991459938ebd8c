/* Finds the entities that may be present during some time, at a cost that follows how many are and not how
 * many there ever were. */
#pragma once

#include "formats/base/span_index.h"
#include "formats/replay/replay.h"

/* Entities are numbered as they first appear, so neighbours live at much the same time and are indexed in
 * groups. A zeroed one rules nobody out. */
typedef struct {
    SpanIndex ends;       /* by group: just after its last life ends */
    ARRAY(Millis) starts; /* by group: when the first life of it or of any later group starts */
} Presence;

typedef struct {
    const Presence *presence;
    const Replay *replay;
    Millis from, to;
    size_t next;
} PresenceWalk;

/* False when memory ran out. */
bool presence_build(Presence *presence, const Replay *replay);
void presence_free(Presence *presence);

/* In order, every entity with a life that starts by `to` and ends no earlier than `from`, and perhaps some
 * others. NULL after the last. */
const Entity *presence_walk_next(PresenceWalk *walk);
