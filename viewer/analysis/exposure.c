#include "viewer/analysis/exposure.h"

/* How far ahead along a track one look reads, so that a look never costs much. */
#define MOST_POINTS_AHEAD 256
/* Looks are no closer together than this, or someone who creeps for days would take millions of them. */
#define FINEST_SHARE_OF_RANGE 1e-5

/* Where a moment falls among a camera's watches. */
typedef struct {
    bool active;
    Millis off_by; /* the time to the nearest watch */
    Millis until;  /* when this next changes between active, near a watch, and neither */
} Timing;

static Timing timing_at(const Stakeout *stakeout, Millis t) {
    const size_t begun = millis_count_until(stakeout->watches, stakeout->watch_count, sizeof(Watch), t);
    const Millis stopped = begun > 0 ? stakeout->watches[begun - 1].end : -MILLIS_FOREVER;
    const Millis starts = begun < stakeout->watch_count ? stakeout->watches[begun].start : MILLIS_FOREVER;
    if (t < stopped) return (Timing){true, 0, stopped};
    const Millis off_by = millis_min(t - stopped, starts - t);
    if (off_by > NEAR_MS) return (Timing){false, off_by, starts - NEAR_MS};
    return (Timing){false, off_by,
                    t - stopped <= NEAR_MS ? millis_min(stopped + NEAR_MS + 1, starts) : starts};
}

static double world_distance(WorldPoint p, WorldPoint q) {
    return sqrt((p.x - q.x) * (p.x - q.x) + (p.y - q.y) * (p.y - q.y) + (p.z - q.z) * (p.z - q.z));
}

/* A time, `latest` at most, before which the entity has neither jumped nor gone further than `distance`. */
static Millis time_within(const Entity *entity, Millis t, double distance, Millis latest) {
    const Track *track = &entity->track;
    const size_t passed = track_count_until(track, t);
    if (passed == 0) return track->count > 0 ? millis_min(track_time(track, 0), latest) : latest;
    WorldPoint pos = track_between(track, passed - 1, t).pos;
    for (size_t i = passed; i < track->count && t < latest; i++) {
        const PointHead head = track_head(track, i);
        if (head.starts_run) return millis_min(head.t, latest);
        const WorldPoint next = track_position(track, i);
        const double step = world_distance(pos, next);
        if (step > distance) return millis_min(t + (Millis)((double)(head.t - t) * distance / step), latest);
        if (i == passed + MOST_POINTS_AHEAD) return millis_min(head.t, latest);
        distance -= step;
        pos = next;
        t = head.t;
    }
    return latest;
}

static Millis next_camera_change(const Match *match, uint32_t camera, Millis t) {
    if (camera >= match->replay.cameras.count) return MILLIS_FOREVER;
    const ReplayCamera *recorded = &match->replay.cameras.items[camera];
    const size_t passed = COUNT_UNTIL(recorded->changes, t);
    return passed < recorded->changes.count ? recorded->changes.items[passed].t : MILLIS_FOREVER;
}

static Millis next_life_change(const Entity *entity, const Life *present, Millis t) {
    if (present) return present->end;
    const size_t begun = COUNT_UNTIL(entity->lives, t);
    return begun < entity->lives.count ? entity->lives.items[begun].start : MILLIS_FOREVER;
}

/* `entity` may be NULL. */
static Millis next_point_time(const Entity *entity, Millis t) {
    const size_t passed = entity ? track_count_until(&entity->track, t) : 0;
    return entity && passed < entity->track.count ? track_time(&entity->track, passed) : MILLIS_FOREVER;
}

/* A route turns at its points, so that is where it comes closest. */
static Millis next_step(const Entity *player, Millis t) {
    return millis_min((t / LOOK_STEP_MS + 1) * LOOK_STEP_MS, next_point_time(player, t));
}

/* Whether it goes anywhere or turns before its next point. */
static bool is_moving(const Entity *entity, Millis t) {
    const Track *track = &entity->track;
    const size_t passed = track_count_until(track, t);
    if (passed == 0 || passed == track->count || track_head(track, passed).starts_run) return false;
    return track_head(track, passed - 1).heading_microdeg != track_head(track, passed).heading_microdeg ||
           world_distance(track_position(track, passed - 1), track_position(track, passed)) > 0;
}

static bool is_watched(const Entity *player, const Life *life, const CameraPose *camera) {
    const bool on_its_team = camera->team && text_equal(camera->team, life->description.team);
    return life->description.kind == KIND_PLAYER && !camera->is_spectator && !on_its_team &&
           camera->follow != player->id;
}

/* The floor that the player is looked at on, with the blockers there brought up to date. */
static Obstacles obstacles_at(const Exposure *exposure, const Stakeout *stakeout, const CameraPose *camera) {
    const Match *match = stakeout->match;
    ViewMargin *view = stakeout->view;
    const int32_t floor = camera->floor != NO_FLOOR ? camera->floor : match_floor(match, exposure->pos);
    view->out_of_memory |= !blockers_update(&view->blockers, match, camera->cone, floor, exposure->t);
    return (Obstacles){&match->map, floor, &view->blockers.layer};
}

static void judge(Exposure *exposure, const Stakeout *stakeout, const CameraPose *camera, Timing timing) {
    const Match *match = stakeout->match;
    const PlanePoint point = match_plane(match, exposure->pos);
    const int32_t own_floor = match_floor(match, exposure->pos);
    if (own_floor != camera->floor && own_floor != NO_FLOOR && camera->floor != NO_FLOOR) return;
    const Obstacles obstacles = obstacles_at(exposure, stakeout, camera);
    const bool in_view = sight_sees(obstacles, camera->cone, point);
    if (in_view && timing.active) {
        exposure->kind = EXPOSURE_SEEN;
    } else if (in_view) {
        exposure->kind = EXPOSURE_NEAR;
        exposure->margin_kind = MARGIN_TIME;
        exposure->margin = millis_to_seconds(timing.off_by);
        exposure->closeness = (double)timing.off_by / NEAR_MS;
    } else if (timing.active) {
        const double reach = camera->cone.range * NEAR_SHARE_OF_RANGE;
        const double margin = view_margin_of(stakeout->view, camera->cone, obstacles.floor, point, reach);
        if (margin > reach) return;
        exposure->kind = EXPOSURE_NEAR;
        exposure->margin_kind = MARGIN_DISTANCE;
        exposure->margin = margin;
        exposure->closeness = margin / reach;
    }
}

/* The faster the player or the smaller the margin, the closer the looks, lest a brief sighting be missed. */
static Millis next_close_look(const Exposure *exposure, const Entity *player, const CameraPose *camera) {
    const bool is_near = exposure->margin_kind == MARGIN_DISTANCE;
    const double stride = is_near ? exposure->margin : camera->cone.range * NEAR_SHARE_OF_RANGE / 2;
    const Millis look = time_within(player, exposure->t, stride, next_step(player, exposure->t));
    if (!is_near || camera->follow == NOBODY) return look;
    return millis_min(look, exposure->t + (Millis)(exposure->closeness * 4 * LOOK_STEP_MS));
}

/* How far the player can go before anything can change for a camera that stands still. */
static double leeway_of(const Exposure *exposure, const Stakeout *stakeout, const CameraPose *camera,
                        double reach) {
    const Match *match = stakeout->match;
    if (exposure->margin_kind == MARGIN_DISTANCE) return 0;
    const double height = axes_height(match->axes, exposure->pos);
    const int32_t floor = obstacles_at(exposure, stakeout, camera).floor;
    double leeway = view_margin_leeway(stakeout->view, camera->cone, floor, match_plane(match, exposure->pos),
                                       exposure->kind == EXPOSURE_SAFE ? reach : 0);
    for (size_t i = 0; i < match->map.floors.count; i++) {
        const MapFloor *each = &match->map.floors.items[i];
        leeway = lesser(leeway, lesser(fabs(height - each->min_height), fabs(height - each->max_height)));
    }
    return leeway;
}

/* Judges a player whom the camera could see, and returns when to look again. The camera's own fields and the
 * timing hold up to `until`. */
static Millis observe(Exposure *exposure, const Stakeout *stakeout, const CameraPose *camera, Timing timing,
                      Millis until) {
    const Entity *player = stakeout->player;
    const Entity *carrier = replay_entity(&stakeout->match->replay, camera->follow);
    const Millis t = exposure->t;
    const PlanePoint point = match_plane(stakeout->match, exposure->pos);
    const double reach = timing.active ? camera->cone.range * NEAR_SHARE_OF_RANGE : 0;
    const double out_of_range = plane_distance(point, camera->cone.apex) - camera->cone.range - reach;
    if (carrier && out_of_range > 0) {
        until = time_within(carrier, t, out_of_range / 2, time_within(player, t, out_of_range / 2, until));
        return millis_max(until, next_step(player, t));
    }
    /* A point on the cone's very edge is left for sight_sees to decide. */
    double leeway = view_margin_at_least(camera->cone, point) - reach - camera->cone.range * 1e-9;
    if (leeway <= 0) {
        judge(exposure, stakeout, camera, timing);
        until = millis_min(until, blockers_still_until(stakeout->match, camera->cone, t));
    }
    const Millis look = next_close_look(exposure, player, camera);
    until = millis_min(until, next_point_time(carrier, t));
    if (until <= look + LOOK_STEP_MS || (carrier && is_moving(carrier, t))) return look;
    if (leeway <= 0) leeway = leeway_of(exposure, stakeout, camera, reach);
    return millis_max(
        look, time_within(player, t, greater(leeway, camera->cone.range * FINEST_SHARE_OF_RANGE), until));
}

Exposure exposure_at(const Stakeout *stakeout, Millis t) {
    const Timing timing = timing_at(stakeout, t);
    Exposure exposure = {.t = t, .look_again = timing.until};
    if (timing.off_by > NEAR_MS) return exposure;
    const Entity *player = stakeout->player;
    const Pose pose = entity_pose(player, t);
    Millis until = millis_min(timing.until, next_life_change(player, pose.life, t));
    if (pose.life) {
        const uint32_t index = stakeout->watches[0].camera;
        const CameraPose camera = match_camera(stakeout->match, index, t);
        until = millis_min(until, next_camera_change(stakeout->match, index, t));
        exposure.pos = pose.pos;
        if (is_watched(player, pose.life, &camera)) {
            /* What is missing can come with the next point of the player or the camera's carrier. */
            const Entity *awaited =
                pose.placed ? replay_entity(&stakeout->match->replay, camera.follow) : player;
            until = millis_min(until, pose.placed && camera.has_cone
                                          ? observe(&exposure, stakeout, &camera, timing, until)
                                          : next_point_time(awaited, t));
        }
    }
    exposure.look_again = millis_max(t + 1, until);
    return exposure;
}
