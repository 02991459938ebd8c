/* The recap's camera. It is an average over the shots wanted around a time, so it needs no memory of the last
 * frame and cannot jump. */
#include "viewer/analysis/recap.h"

#define EASE_S 0.9    /* how far the average reaches each way */
#define GRID_S 0.05   /* between the times that it weighs */
#define CLOSEST 0.46  /* the least of the map's width and height that stays in view */
#define HEADROOM 0.07 /* around the action, of the map's longer side */
#define OVERHANG 0.08
#define CAST_STEPS 8

static PlaneBox include_entity(PlaneBox box, const Match *match, const Entity *entity, Millis t,
                               Millis born) {
    const Pose pose = entity_pose(entity, t);
    /* Where a victim comes back is no part of the action. */
    if (!pose.life || !pose.placed || pose.life->born != born) return box;
    const PlanePoint at = match_plane(match, pose.pos);
    return match_is_stray(match, at) ? box : box_include(box, at);
}

PlaneBox stretch_action(const Stretch *stretch, const Telling *telling) {
    const Match *match = telling->match;
    const Moment *moment = &stretch->highlight.moment;
    const HighlightCast cast = highlight_cast(&stretch->highlight, telling);
    const Moment placed = stretch->highlight.event != NO_INDEX && moment->kind == MOMENT_SCORE
                              ? moment_of_event(&match->replay, stretch->highlight.event)
                              : *moment;
    PlaneBox box = PLANE_BOX_EMPTY;
    WorldPoint pos;
    if (moment_place(&placed, match, &pos) && !match_is_stray(match, match_plane(match, pos)))
        box = box_include(box, match_plane(match, pos));
    for (size_t i = 0; i < cast.count; i++) {
        const Entity *entity = replay_entity(&match->replay, cast.ids[i]);
        const Life *life = entity ? entity_nearest_life(entity, moment->start - 1) : NULL;
        for (Millis step = 0; life && step <= CAST_STEPS; step++) {
            box = include_entity(box, match, entity,
                                 stretch->from + (moment->t - 1 - stretch->from) * step / CAST_STEPS,
                                 life->born);
        }
    }
    return box;
}

/* Widens a range to `least`, and slides it back toward the map. The closer the shot, the more it may
 * overhang, which keeps action at the map's edge off the picture's. */
static void frame_range(double *low, double *high, double least, double map_low, double map_high) {
    const double half = lesser(greater(*high - *low, least), map_high - map_low) / 2;
    const double overhang = OVERHANG * (map_high - map_low - 2 * half);
    const double middle = clamp((*low + *high) / 2, map_low + half - overhang, map_high - half + overhang);
    *low = middle - half;
    *high = middle + half;
}

static PlaneBox close_up(PlaneBox action, PlaneBox map) {
    if (box_is_empty(action)) return map;
    PlaneBox box = box_grow(action, HEADROOM * greater(box_width(map), box_height(map)));
    frame_range(&box.min.a, &box.max.a, box_width(map) * CLOSEST, map.min.a, map.max.a);
    frame_range(&box.min.b, &box.max.b, box_height(map) * CLOSEST, map.min.b, map.max.b);
    return box;
}

/* A stop's shot takes in every stop within the average's reach. So all that is averaged during a stop holds
 * its action. */
static PlaneBox wanted_at(const Recap *recap, PlaneBox map, double at_s) {
    if (at_s < 0 || at_s >= recap->card_s || !recap_stretch_at(recap, at_s)->is_stop) return map;
    PlaneBox box = PLANE_BOX_EMPTY;
    for (const Stretch *near = recap_stretch_at(recap, at_s - EASE_S);
         near <= recap_stretch_at(recap, at_s + EASE_S); near++) {
        if (near->is_stop) box = box_union(box, close_up(near->action, map));
    }
    return box;
}

Shot recap_shot(const Recap *recap, const Match *match, double at_s) {
    const PlaneBox map = match_shown_bounds(match);
    PlaneBox mean = map;
    double weights = 0;
    for (int64_t step = (int64_t)ceil((at_s - EASE_S) / GRID_S); (double)step * GRID_S <= at_s + EASE_S;
         step++) {
        const double weight = 1 + cos(PI * ((double)step * GRID_S - at_s) / EASE_S);
        if (weight <= 0) continue;
        const PlaneBox wanted = wanted_at(recap, map, (double)step * GRID_S);
        weights += weight;
        mean = (PlaneBox){plane_lerp(mean.min, wanted.min, weight / weights),
                          plane_lerp(mean.max, wanted.max, weight / weights)};
    }
    return (Shot){.box = mean};
}
