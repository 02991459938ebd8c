/* Time is divided into scenes. Each has one frame around all its action, holds it for the first half, and
 * spends the second half easing toward the next scene's; or holds throughout and cuts, if that one is far
 * away. */
#include "viewer/playback/director.h"

#define SCENE_VIEWING_MS 4000
#define LOOKS_PER_SCENE 6
#define MOST_PLAYERS 128
#define MOST_HIGHLIGHTS 24
#define MOST_EVENTS_SCANNED 4096
#define TIGHTEST_SHARE 0.4 /* of the map */

static PlaneBox include_route(PlaneBox box, const Match *match, const Entity *entity, Millis from,
                              Millis to) {
    for (int32_t look = 0; entity && look <= LOOKS_PER_SCENE; look++) {
        const Pose pose = entity_pose(entity, from + (to - from) * look / LOOKS_PER_SCENE);
        if (pose.placed) box = box_include(box, match_plane(match, pose.pos));
    }
    return box;
}

static PlaneBox around_highlights(const Match *match, Millis from, Millis to) {
    const Replay *replay = &match->replay;
    const size_t first = COUNT_UNTIL(replay->events, from - 1), end = COUNT_UNTIL(replay->events, to);
    PlaneBox box = PLANE_BOX_EMPTY;
    for (size_t i = first, found = 0; i < end && i < first + MOST_EVENTS_SCANNED && found < MOST_HIGHLIGHTS;
         i++) {
        const Event *event = &replay->events.items[i];
        WorldPoint pos;
        if (!event_is_highlight(replay, event) || !event_position(replay, event, &pos)) continue;
        box = box_include(box, match_plane(match, pos));
        box = include_route(box, match, replay_entity(replay, event->subject.id), from, event->t);
        box = include_route(box, match, replay_entity(replay, event->object.id), from, event->t);
        found++;
    }
    return box;
}

static PlaneBox around_kind(const Match *match, EntityKind kind, Millis from, Millis to) {
    PlaneBox box = PLANE_BOX_EMPTY;
    PresenceWalk walk = match_present(match, from, to);
    size_t found = 0;
    for (const Entity *entity; found < MOST_PLAYERS && (entity = presence_walk_next(&walk));) {
        const Life *life = entity_nearest_life(entity, to);
        if (!life || life->description.kind != kind || life->start > to || life->end < from) continue;
        box = include_route(box, match, entity, from, to);
        found++;
    }
    return box;
}

/* Along one axis: room around the action, no tighter than is calm, and no farther off the map than need be.
 */
static void frame_axis(double *low, double *high, double map_low, double map_high) {
    const double map_size = map_high - map_low, action = *high - *low;
    const double size = greater(lesser(greater(action * 1.25, map_size * TIGHTEST_SHARE), map_size), action);
    const double start =
        clamp((*low + *high - size) / 2, lesser(map_low, *low), greater(map_high, *high) - size);
    *low = start;
    *high = start + size;
}

/* It looks half a scene back, since the ease toward this frame begins then. */
static PlaneBox scene_frame(const Match *match, int64_t scene, Millis length) {
    const Millis from = millis_clamp(scene * length - length / 2, 0, match->replay.duration);
    const Millis to = millis_min((scene + 1) * length, match->replay.duration);
    PlaneBox box = around_highlights(match, from, to);
    for (EntityKind kind = KIND_PLAYER; kind < KIND_COUNT && box_is_empty(box); kind++) {
        box = around_kind(match, kind, from, to);
    }
    if (box_is_empty(box)) return match_shown_bounds(match);
    frame_axis(&box.min.a, &box.max.a, match_shown_bounds(match).min.a, match_shown_bounds(match).max.a);
    frame_axis(&box.min.b, &box.max.b, match_shown_bounds(match).min.b, match_shown_bounds(match).max.b);
    return box;
}

Shot director_auto(const Match *match, Millis t, double speed) {
    const Millis length = (Millis)(SCENE_VIEWING_MS * greater(speed, 1));
    const PlaneBox now = scene_frame(match, t / length, length);
    const double late = (double)(t % length) / (double)length * 2 - 1;
    if (late <= 0 || (t / length + 1) * length > match->replay.duration)
        return (Shot){.box = now, .may_slide = true};

    const PlaneBox next = scene_frame(match, t / length + 1, length);
    const double smaller = lesser(plane_distance(now.min, now.max), plane_distance(next.min, next.max));
    if (plane_distance(box_center(now), box_center(next)) > smaller * 0.6)
        return (Shot){.box = now, .may_slide = true};
    const double eased = late * late * (3 - 2 * late);
    return (Shot){.box = {plane_lerp(now.min, next.min, eased), plane_lerp(now.max, next.max, eased)},
                  .may_slide = true};
}
