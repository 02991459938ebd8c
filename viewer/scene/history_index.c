#include "viewer/scene/history_index.h"

#include "viewer/scene/looks.h"
#include "viewer/scene/trail_walk.h"

#define SHORTEST_SLAB_MS 8192
#define LEG_POINTS 16

Millis history_slab_ms(const Match *match) {
    Millis slab = SHORTEST_SLAB_MS;
    while (slab * HISTORY_MOST_SLABS < match->replay.duration) slab *= 2;
    return slab;
}

/* Wide enough that single precision cuts nothing off. */
static PlaneBox around_points(const Match *match, const Track *track, size_t first, size_t last) {
    PlaneBox box = PLANE_BOX_EMPTY;
    for (size_t i = first; i <= last; i++)
        box = box_include(box, match_plane(match, track_position(track, i)));
    return box_grow(box, greater(greater(-box.min.a, box.max.a), greater(-box.min.b, box.max.b)) * 0x1p-23);
}

static bool add_life(HistoryIndex *index, const Match *match, const TrailWalk *walk, Millis from, Millis to) {
    const Entity *entity = walk->entity;
    const Life *life = walk->life;
    const Track *track = &entity->track;
    from = millis_max(from, life->start);
    to = millis_min(millis_min(to, life->end), match->replay.duration);
    const size_t lowest = life_first_point(entity, life), highest = life_end_point(entity, life);
    const Color color = entity_color(&match->replay, entity, life);
    size_t passed = track_count_until(track, from);
    while (from < to && passed < highest) {
        const size_t first = passed > lowest ? passed - 1 : lowest;
        const Millis until =
            first + LEG_POINTS < highest ? millis_min(track_time(track, first + LEG_POINTS), to) : to;
        passed = track_count_until(track, until);
        /* A leg that ends between two points heads for the second. */
        const bool ends_on_point = passed > first && track_time(track, passed - 1) == until;
        const size_t last = passed - ends_on_point < highest ? passed - ends_on_point : highest - 1;
        if (first < last) {
            const PlaneBox box = around_points(match, track, first, last);
            const HistoryLeg leg = {(uint32_t)(entity - match->replay.entities.items),
                                    (uint32_t)(life - entity->lives.items),
                                    (int32_t)from,
                                    (int32_t)until,
                                    color,
                                    (float)box.min.a,
                                    (float)box.min.b,
                                    (float)box.max.a,
                                    (float)box.max.b};
            if (!ARRAY_PUSH(index->legs, leg)) return false;
        }
        from = until;
    }
    return true;
}

bool history_index_extend(HistoryIndex *index, const Match *match, int32_t count) {
    assert(count < (int32_t)COUNT_OF(index->firsts));
    const Millis slab = history_slab_ms(match);
    while (index->slab_count < count) {
        const Millis from = index->slab_count * slab;
        for (TrailWalk walk = trail_walk_begin(match, from, from + slab); trail_walk_next(&walk);) {
            if (add_life(index, match, &walk, from, from + slab)) continue;
            history_index_free(index);
            return false;
        }
        index->firsts[++index->slab_count] = index->legs.count;
    }
    return true;
}

void history_index_free(HistoryIndex *index) {
    ARRAY_FREE(index->legs);
    index->slab_count = 0;
}
