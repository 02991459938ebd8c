#include "viewer/playback/presence.h"

#define GROUP_SIZE 16

/* Only whole groups are indexed, so a match of a few players needs no memory for it. */
bool presence_build(Presence *presence, const Replay *replay) {
    const size_t groups = replay->entities.count / GROUP_SIZE;
    presence_free(presence);
    if (groups == 0) return true;
    if (!span_index_reserve(&presence->ends, groups) || !ARRAY_RESERVE(presence->starts, groups))
        return false;
    Millis start = MILLIS_FOREVER;
    for (size_t group = groups; group-- > 0;) {
        Millis end = -1;
        for (size_t i = group * GROUP_SIZE; i < (group + 1) * GROUP_SIZE; i++) {
            const Entity *entity = &replay->entities.items[i];
            if (entity->lives.count == 0) continue;
            start = millis_min(start, entity->lives.items[0].start);
            end = millis_max(end, ARRAY_LAST(entity->lives).end);
        }
        presence->starts.items[group] = start;
        span_index_set_end(&presence->ends, group, end + 1);
    }
    presence->starts.count = groups;
    return true;
}

void presence_free(Presence *presence) {
    span_index_free(&presence->ends);
    ARRAY_FREE(presence->starts);
}

const Entity *presence_walk_next(PresenceWalk *walk) {
    const Presence *presence = walk->presence;
    const size_t groups = presence->starts.count;
    if (walk->next % GROUP_SIZE == 0 && walk->next / GROUP_SIZE < groups) {
        const size_t group = span_index_next(&presence->ends, walk->next / GROUP_SIZE, walk->from);
        walk->next =
            (group < groups && presence->starts.items[group] <= walk->to ? group : groups) * GROUP_SIZE;
    }
    return walk->next < walk->replay->entities.count ? &walk->replay->entities.items[walk->next++] : NULL;
}
