/* What the three parts of the replay builder share: replay_build.c takes each record, replay_build_tracks.c
 * those that place an entity, and replay_build_lives.c keeps the entities' lives. False or NULL means that
 * memory ran out, unless a comment says otherwise. */
#pragma once

#include "formats/replay/replay.h"

static inline bool keep_text(Replay *replay, const char **text) {
    return names_keep(&replay->texts, text);
}

static inline bool is_present(const Entity *entity) {
    return entity->lives.count > 0 && ARRAY_LAST(entity->lives).end == MILLIS_FOREVER;
}

static inline WorldPoint resolve(Replay *replay, Coordinates at) {
    replay->has_flat_points |= at.count == 2;
    return coordinates_to_world(at, replay->flat_axes);
}

/* Lives */

/* Adds it if it is new. */
Entity *build_entity_named(Replay *replay, EntityId id);
/* NULL unless it is present. */
Entity *build_present_entity(Replay *replay, EntityId id);
bool build_keep_description(Replay *replay, Description *description);
/* `spawn` may be NULL, for a life that only a point has begun. Its texts are the replay's own. */
bool build_begin_life(Replay *replay, Entity *entity, Millis t, const SpawnRecord *spawn);
bool build_describe(Replay *replay, const Record *record);

/* Tracks */

bool build_sample(Replay *replay, const Record *record);
bool build_spawn(Replay *replay, const Record *record);
bool build_teleport(Replay *replay, const Record *record);
bool build_despawn(Replay *replay, const Record *record);
