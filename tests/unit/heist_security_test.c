#include "examples/heist/decoy.h"
#include "examples/heist/guard.h"
#include "examples/heist/sensor.h"
#include "examples/heist/sentry.h"
#include "examples/heist/smoke.h"
#include "tests/support/heist.h"

#define TARGETING                                                                                            \
    (ON(EVENT_TARGET_LOCK) | ON(EVENT_TARGET_LOST) | ON(EVENT_TARGET_IN_RANGE) |                             \
     ON(EVENT_TARGET_OUT_OF_RANGE))

/* The sentry faces east across the lobby. */
static Body *face_off(Stage *stage, double distance) {
    stage_init(stage, TARGETING);
    stage_put(stage, SENTRY, 2, 7);
    Body *thief = stage_put(stage, THIEF, 2 + distance, 7);
    thief->suspect = true;
    return thief;
}

TEST(the_sensor_reports_lock_range_and_loss_once_each_and_in_order) {
    Stage stage;
    Sensor sensor = {0};
    Body *thief = face_off(&stage, 17);
    const double distances[] = {17, 14, 11, 12.5, 14, 17};
    for (int i = 0; i < 6; i++) {
        thief->place.x = 2 + distances[i];
        RUN_FRAMES(stage, 100, sensor_update(&sensor, &stage.world))
    }
    const EventType types[] = {EVENT_TARGET_LOCK, EVENT_TARGET_IN_RANGE, EVENT_TARGET_OUT_OF_RANGE,
                               EVENT_TARGET_LOST};
    const int frames[] = {101, 201, 401, 590};
    assert_int_equal(stage.count, 4);
    for (int i = 0; i < 4; i++) {
        assert_int_equal(stage.events[i].type, types[i]);
        assert_in_range(stage.frames[i], frames[i], frames[i] + 1);
        assert_int_equal(stage.events[i].subject, SENTRY);
        assert_int_equal(stage.events[i].object, THIEF);
    }
}

static bool is_noticed(Stage *stage) {
    Sensor sensor = {0};
    sensor_update(&sensor, &stage->world);
    return sensor.target == THIEF;
}

TEST(the_sensor_misses_the_innocent_the_disguised_and_the_hidden) {
    Stage stage;
    face_off(&stage, 10);
    assert_true(is_noticed(&stage));
    face_off(&stage, 10)->suspect = false;
    assert_false(is_noticed(&stage));
    face_off(&stage, 10)->disguised = true;
    assert_false(is_noticed(&stage));
    face_off(&stage, -1.5);
    assert_false(is_noticed(&stage));
    face_off(&stage, 3)->place.y = 15;
    assert_false(is_noticed(&stage));
    face_off(&stage, 10);
    stage_put(&stage, SMOKE, 7, 9.5);
    assert_false(is_noticed(&stage));
    stage_put(&stage, SMOKE, 7, 10.5);
    assert_true(is_noticed(&stage));
}

TEST(smoke_lasts_six_seconds_and_recharges_in_thirty_five) {
    Stage stage;
    Smoke smoke = {0};
    stage_init(&stage, ON(EVENT_SMOKE) | ON(EVENT_DESPAWN));
    stage_put(&stage, THIEF, 5, 5);
    RUN_FRAMES(stage, 2200, smoke_update(&smoke, &stage.world, true))
    assert_int_equal(stage.count, 3);
    assert_in_range(stage.frames[1] - stage.frames[0], 360, 361);
    assert_in_range(stage.frames[2] - stage.frames[0], 2100, 2101);
}

TEST(a_decoy_takes_the_lock_runs_off_and_fades) {
    Stage stage;
    Sensor sensor = {0};
    Decoy decoy = {0};
    face_off(&stage, 5);
    sensor_update(&sensor, &stage.world);
    RUN_FRAMES(stage, 180, decoy_update(&decoy, &stage.world, true))
    sensor_update(&sensor, &stage.world);
    assert_int_equal(sensor.target, DECOY);
    assert_int_equal(stage_count(&stage, EVENT_TARGET_LOST), 1);
    assert_true(world_distance(&stage.world, THIEF, DECOY) > 6);
    RUN_FRAMES(stage, 302, decoy_update(&decoy, &stage.world, true))
    assert_false(stage.world.bodies[DECOY].present);
}

static void engage(Stage *stage, Sentry *sentry) {
    stage_init(stage, ON(EVENT_ATTACK));
    sentry_init(sentry, &stage->world);
    stage_put(stage, SENTRY, 2, 7);
    stage_put(stage, THIEF, 8, 7);
    world_announce(&stage->world, EVENT_TARGET_LOCK, SENTRY, THIEF);
}

TEST(the_sentry_attacks_every_eight_seconds_while_its_target_is_in_range) {
    Stage stage;
    Sentry sentry;
    engage(&stage, &sentry);
    RUN_FRAMES(stage, 600, sentry_update(&sentry, &stage.world))
    assert_int_equal(stage.count, 0);
    world_announce(&stage.world, EVENT_TARGET_IN_RANGE, SENTRY, THIEF);
    RUN_FRAMES(stage, 600, sentry_update(&sentry, &stage.world))
    world_announce(&stage.world, EVENT_TARGET_OUT_OF_RANGE, SENTRY, THIEF);
    RUN_FRAMES(stage, 600, sentry_update(&sentry, &stage.world))
    assert_int_equal(stage.count, 2);
    assert_in_range(stage.frames[1] - stage.frames[0], 480, 481);
    assert_int_equal(stage.events[0].object, THIEF);
}

TEST(a_combo_stuns_the_sentry_for_nine_seconds) {
    Stage stage;
    Sentry sentry;
    engage(&stage, &sentry);
    world_announce(&stage.world, EVENT_TARGET_IN_RANGE, SENTRY, THIEF);
    world_announce(&stage.world, EVENT_COMBO, THIEF, SENTRY);
    RUN_FRAMES(stage, 600, sentry_update(&sentry, &stage.world))
    assert_int_equal(stage.count, 1);
    assert_int_equal(stage.frames[0], 540);
}

TEST(an_alert_brings_the_sentry) {
    Stage stage;
    Sentry sentry;
    stage_init(&stage, 0);
    sentry_init(&sentry, &stage.world);
    stage_put(&stage, THIEF, 3, 33);
    world_announce(&stage.world, EVENT_ALERT, NOBODY, THIEF);
    while (world_distance(&stage.world, SENTRY, THIEF) > 1 && stage.world.frame < 2400)
        RUN_FRAMES(stage, 1, sentry_update(&sentry, &stage.world))
    assert_true(world_distance(&stage.world, SENTRY, THIEF) <= 1);
}

TEST(the_guard_cuts_to_another_camera_every_six_to_fifteen_seconds) {
    Stage stage;
    Guard guard;
    stage_init(&stage, ON(EVENT_CUT));
    guard_init(&guard, &stage.world);
    RUN_FRAMES(stage, 36000, guard_update(&guard, &stage.world))
    assert_in_range(stage.count, 40, 101);
    for (int i = 1; i < stage.count; i++) {
        assert_in_range(stage.frames[i] - stage.frames[i - 1], 360, 901);
        assert_string_not_equal(stage.events[i].text, stage.events[i - 1].text);
    }
}

static double suspicion_after_five_seconds(Stage *stage, int camera, bool disguised) {
    Guard guard = {.camera = camera, .cuts_at = 100};
    stage_init(stage, ON(EVENT_ALERT) | ON(EVENT_SUSPICION));
    stage_put(stage, THIEF, 6, 5)->disguised = disguised;
    RUN_FRAMES(*stage, 300, guard_update(&guard, &stage->world))
    return guard.suspicion;
}

TEST(suspicion_grows_only_in_the_active_view_and_slowly_in_a_crowd) {
    Stage stage;
    assert_near(suspicion_after_five_seconds(&stage, 1, false), 0, 0);
    assert_near(suspicion_after_five_seconds(&stage, 0, true), 15, 0.01);
    assert_int_equal(stage_count(&stage, EVENT_ALERT), 0);
    /* 3.75 s at 8 a second raise the alert; the other 1.25 s count 13 a second. */
    assert_near(suspicion_after_five_seconds(&stage, 0, false), 46.25, 0.1);
    assert_int_equal(stage_count(&stage, EVENT_ALERT), 1);
    assert_int_equal(stage_count(&stage, EVENT_SUSPICION), 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_sensor_reports_lock_range_and_loss_once_each_and_in_order),
        cmocka_unit_test(the_sensor_misses_the_innocent_the_disguised_and_the_hidden),
        cmocka_unit_test(smoke_lasts_six_seconds_and_recharges_in_thirty_five),
        cmocka_unit_test(a_decoy_takes_the_lock_runs_off_and_fades),
        cmocka_unit_test(the_sentry_attacks_every_eight_seconds_while_its_target_is_in_range),
        cmocka_unit_test(a_combo_stuns_the_sentry_for_nine_seconds),
        cmocka_unit_test(an_alert_brings_the_sentry),
        cmocka_unit_test(the_guard_cuts_to_another_camera_every_six_to_fifteen_seconds),
        cmocka_unit_test(suspicion_grows_only_in_the_active_view_and_slowly_in_a_crowd),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
