#include "examples/heist/projectiles.h"
#include "tests/support/heist.h"

/* In the open floor of the portrait room, 13 m apart. */
static void open_fire(Stage *stage, Projectiles *projectiles, double stop_tracking) {
    stage_init(stage, ON_EVERYTHING);
    stage_put(stage, SENTRY, 51, 19);
    stage_put(stage, THIEF, 51, 32);
    projectiles_init(projectiles, &stage->world, stop_tracking);
    world_announce(&stage->world, EVENT_ATTACK, SENTRY, THIEF);
}

static int frame_of_phase(const Stage *stage, EntityId id, const char *phase) {
    for (int i = 0; i < stage->count; i++) {
        const Event *event = &stage->events[i];
        if (event->type == EVENT_PHASE && event->subject == id && strcmp(event->text, phase) == 0)
            return stage->frames[i];
    }
    return -1;
}

TEST(an_attack_fires_ten_that_scatter_for_a_second_then_wait_then_home_then_coast) {
    Stage stage;
    Projectiles projectiles;
    open_fire(&stage, &projectiles, 5);
    assert_int_equal(stage_count(&stage, EVENT_SPAWN), 10);
    RUN_FRAMES(stage, 450, projectiles_update(&projectiles, &stage.world))
    for (EntityId id = FIRST_PROJECTILE; id < FIRST_PROJECTILE + 10; id++) {
        assert_int_equal(frame_of_phase(&stage, id, "Scatter"), 0);
        assert_int_equal(frame_of_phase(&stage, id, "Wait"), 60);
        assert_in_range(frame_of_phase(&stage, id, "Home"), 75, 120);
        assert_true(frame_of_phase(&stage, id, "Coast") > frame_of_phase(&stage, id, "Home"));
    }
    assert_int_equal(stage_count(&stage, EVENT_HIT), 10);
}

TEST(they_fan_out_and_hang_still_while_they_wait) {
    Stage stage;
    Projectiles projectiles;
    open_fire(&stage, &projectiles, 5);
    RUN_FRAMES(stage, 60, projectiles_update(&projectiles, &stage.world))
    assert_true(world_distance(&stage.world, FIRST_PROJECTILE, FIRST_PROJECTILE + 9) > 3);
    const Vec before = stage.world.bodies[FIRST_PROJECTILE].place;
    RUN_FRAMES(stage, 14, projectiles_update(&projectiles, &stage.world))
    assert_near(vec_distance(before, stage.world.bodies[FIRST_PROJECTILE].place), 0, 0);
}

TEST(steering_stops_at_the_given_distance_and_never_resumes) {
    for (int distance = 2; distance <= 8; distance += 3) {
        Stage stage;
        Projectiles projectiles;
        open_fire(&stage, &projectiles, distance);
        while (projectiles.slots[0].phase != PHASE_COAST && stage.world.frame < 450)
            RUN_FRAMES(stage, 1, projectiles_update(&projectiles, &stage.world))
        /* It flies an eighth of a metre a frame: one frame to cross the line, and one since. */
        assert_near(world_distance(&stage.world, FIRST_PROJECTILE, THIEF), distance - 0.1875, 0.0625);
        const Vec velocity = stage.world.bodies[FIRST_PROJECTILE].velocity;
        stage_put(&stage, THIEF, 43, 17);
        RUN_FRAMES(stage, 20, projectiles_update(&projectiles, &stage.world))
        assert_near(vec_distance(velocity, stage.world.bodies[FIRST_PROJECTILE].velocity), 0, 0);
    }
}

static int hits_on_a_runner(double stop_tracking) {
    Stage stage;
    Projectiles projectiles;
    open_fire(&stage, &projectiles, stop_tracking);
    RUN_FRAMES(stage, 110, projectiles_update(&projectiles, &stage.world))
    for (int frame = 0; frame < 160; frame++) {
        stage.world.bodies[THIEF].place.x += 0.05;
        RUN_FRAMES(stage, 1, projectiles_update(&projectiles, &stage.world))
    }
    return stage_count(&stage, EVENT_HIT);
}

TEST(running_aside_dodges_them_unless_they_track_to_the_end) {
    assert_int_equal(hits_on_a_runner(5), 0);
    assert_int_equal(hits_on_a_runner(0), 10);
}

TEST(one_that_meets_nothing_expires_after_seven_and_a_half_seconds) {
    Stage stage;
    Projectiles projectiles;
    open_fire(&stage, &projectiles, 0);
    const Body *shot = &stage.world.bodies[FIRST_PROJECTILE];
    while (shot->present && stage.world.frame < 1000) {
        /* A target that stays just out of reach leads it round in a circle. */
        stage.world.bodies[THIEF].place =
            vec_add((Vec){51, 26}, vec_polar(vec_heading_deg(vec_sub(shot->place, (Vec){51, 26})) + 70, 4));
        RUN_FRAMES(stage, 1, projectiles_update(&projectiles, &stage.world))
    }
    assert_int_equal(stage.world.frame, 450);
}

TEST(a_wall_stops_them) {
    Stage stage;
    Projectiles projectiles;
    open_fire(&stage, &projectiles, 5);
    stage_put(&stage, THIEF, 59, 15);
    RUN_FRAMES(stage, 240, projectiles_update(&projectiles, &stage.world))
    assert_int_equal(stage_count(&stage, EVENT_DESPAWN), 10);
    assert_int_equal(stage_count(&stage, EVENT_HIT), 0);
}

TEST(a_decoy_soaks_them_up) {
    Stage stage;
    Projectiles projectiles;
    open_fire(&stage, &projectiles, 5);
    stage_put(&stage, DECOY, 51, 31.6);
    RUN_FRAMES(stage, 300, projectiles_update(&projectiles, &stage.world))
    assert_int_equal(stage_count(&stage, EVENT_DESPAWN), 10);
    assert_int_equal(stage_count(&stage, EVENT_HIT), 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_attack_fires_ten_that_scatter_for_a_second_then_wait_then_home_then_coast),
        cmocka_unit_test(they_fan_out_and_hang_still_while_they_wait),
        cmocka_unit_test(steering_stops_at_the_given_distance_and_never_resumes),
        cmocka_unit_test(running_aside_dodges_them_unless_they_track_to_the_end),
        cmocka_unit_test(one_that_meets_nothing_expires_after_seven_and_a_half_seconds),
        cmocka_unit_test(a_wall_stops_them),
        cmocka_unit_test(a_decoy_soaks_them_up),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
