/* The calls that define cameras and cut between them. */
#include "recorder/recorder.h"

static CameraFields *add_camera_change(trailback_recorder *rec, const char *function, const char *camera) {
    if (!recorder_is_running(rec) || !recorder_check_name(rec, function, camera)) return NULL;
    Record *record = recorder_add_call(rec, RECORD_CAMERA, NULL);
    if (!record) return NULL;
    record->camera.id = recorder_keep_text(rec, camera);
    return &record->camera;
}

static double camera_size(trailback_recorder *rec, CameraFields *change, CameraField field, double size) {
    if (!is_within(size, LIMIT_COORDINATE) || (field == CAMERA_FOV && size > 360)) {
        recorder_report(
            rec, TRAILBACK_ERROR_VALUE,
            "trailback_camera: the fov is not a number up to 360, or a size is not one up to 1e9");
        return 0;
    }
    if (size > 0) change->given |= field;
    if (size < 0) change->cleared |= field;
    return size;
}

void trailback_camera(trailback_recorder *rec, const char *camera, const trailback_camera_info *info) {
    CameraFields *change = add_camera_change(rec, __func__, camera);
    if (!change || !info) return;
    change->given = (info->name ? CAMERA_NAME : 0) | (info->team ? CAMERA_TEAM : 0);
    change->name = recorder_keep_text(rec, info->name);
    change->team = recorder_keep_text(rec, info->team);
    change->fov_deg = camera_size(rec, change, CAMERA_FOV, info->fov);
    change->range = camera_size(rec, change, CAMERA_RANGE, info->range);
    change->width = camera_size(rec, change, CAMERA_WIDTH, info->width);
    change->spectator = info->spectator > 0;
    if (info->spectator > 0) change->given |= CAMERA_SPECTATOR;
    if (info->spectator < 0) change->cleared |= CAMERA_SPECTATOR;
}

void trailback_camera_place(trailback_recorder *rec, const char *camera, double x, double y, double z,
                            double heading) {
    if (recorder_is_running(rec) && !(is_place(x, y, z) && is_within(heading, LIMIT_COORDINATE))) {
        recorder_report(rec, TRAILBACK_ERROR_VALUE,
                        "%s: a coordinate or the heading is not a number from -1e9 to 1e9", __func__);
        return;
    }
    CameraFields *change = add_camera_change(rec, __func__, camera);
    if (!change) return;
    change->given = CAMERA_POS | CAMERA_HEADING;
    change->pos = (Coordinates){{x, y, z}, 3};
    change->heading_deg = wrap_heading(heading);
}

void trailback_camera_follow(trailback_recorder *rec, const char *camera, uint32_t id) {
    CameraFields *change = add_camera_change(rec, __func__, camera);
    if (!change) return;
    change->follow = id;
    change->given = id == NOBODY ? 0 : CAMERA_FOLLOW;
    change->cleared = id == NOBODY ? CAMERA_FOLLOW : 0;
}

void trailback_cut(trailback_recorder *rec, const char *camera) {
    Record *record = recorder_is_running(rec) ? recorder_add_call(rec, RECORD_CUT, NULL) : NULL;
    if (record) record->cut_camera = recorder_keep_name(rec, camera);
}
