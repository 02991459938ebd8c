#include "viewer/playback/director.h"

#define CONE_MARGIN 0.08 /* of the range */
#define FOLLOW_SHARE 0.4 /* of the map */

Shot director_whole_map(const Match *match) {
    return (Shot){.box = match_shown_bounds(match), .is_whole_map = true};
}

static PlaneBox cone_bounds(Cone cone) {
    PlaneBox box = {cone.apex, cone.apex};
    box = box_include(box, plane_step(cone.apex, cone.heading_deg - cone.fov_deg / 2, cone.range));
    box = box_include(box, plane_step(cone.apex, cone.heading_deg + cone.fov_deg / 2, cone.range));
    for (int32_t compass_deg = 0; compass_deg < 360; compass_deg += 90) {
        if (fabs(heading_turn(cone.heading_deg, compass_deg)) > cone.fov_deg / 2) continue;
        box = box_include(box, plane_step(cone.apex, compass_deg, cone.range));
    }
    return box;
}

Shot director_cut(const Match *match, Millis t) {
    const uint32_t active = match_active_camera(match, t);
    if (active == NO_INDEX) return director_whole_map(match);
    const CameraPose camera = match_camera(match, active, t);
    const PlanePoint at = camera.cone.apex;
    if (camera.placed && camera.width > 0) {
        return (Shot){.box = {{at.a - camera.width / 2, at.b}, {at.a + camera.width / 2, at.b}},
                      .is_exact = true};
    }
    if (!camera.has_cone) return director_whole_map(match);
    /* Framing the cone of a camera that turns with someone would shake the picture; its whole reach holds
     * still. */
    if (camera.follow != NOBODY) return (Shot){.box = box_grow((PlaneBox){at, at}, camera.cone.range)};
    return (Shot){.box = box_grow(cone_bounds(camera.cone), camera.cone.range * CONE_MARGIN),
                  .may_slide = true};
}

static Shot follow_shot(const Match *match, EntityId id, Millis t) {
    const Entity *entity = replay_entity(&match->replay, id);
    if (!entity || entity->track.count == 0) return director_whole_map(match);
    TrackPoint point;
    const PlanePoint at = match_plane(
        match, entity_last_seen(entity, t, &point) ? point.pos : track_position(&entity->track, 0));
    const double across = box_width(match_shown_bounds(match)) * FOLLOW_SHARE / 2,
                 along = box_height(match_shown_bounds(match)) * FOLLOW_SHARE / 2;
    return (Shot){.box = {{at.a - across, at.b - along}, {at.a + across, at.b + along}}};
}

Shot director_shot(const Match *match, const View *view, Millis t, double speed) {
    switch (view->mode) {
    case CAMERA_MODE_CUTS: return director_cut(match, t);
    case CAMERA_MODE_FOLLOW: return follow_shot(match, view->followed, t);
    case CAMERA_MODE_AUTO: return director_auto(match, t, speed);
    default: return director_whole_map(match);
    }
}
