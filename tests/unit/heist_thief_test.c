#include "examples/heist/art.h"
#include "examples/heist/thief.h"
#include "tests/support/heist.h"

/* The attacks last 40, 40 and 50 frames. */
static int frames_in_state(Combo *combo, int press_at) {
    const ComboState state = combo->state;
    int frames = 0;
    while (combo->state == state && frames < 1000) combo_update(combo, ++frames == press_at);
    return frames;
}

TEST(the_combo_stays_idle_until_a_press) {
    Combo combo = {0};
    assert_int_equal(frames_in_state(&combo, 0), 1000);
    assert_int_equal(frames_in_state(&combo, 7), 7);
    assert_string_equal(combo_name(combo.state), "Attack1");
}

TEST(without_a_press_each_attack_runs_out_into_idle) {
    const int lengths[] = {[COMBO_ATTACK1] = 40, [COMBO_ATTACK2] = 40, [COMBO_ATTACK3] = 50};
    for (ComboState attack = COMBO_ATTACK1; attack <= COMBO_ATTACK3; attack++) {
        Combo combo = {.state = attack};
        assert_int_equal(frames_in_state(&combo, 0), lengths[attack]);
        assert_string_equal(combo_name(combo.state), "Idle");
    }
}

TEST(a_queued_attack_starts_at_60_percent_of_the_first_and_80_of_the_second) {
    for (int press_at = 1; press_at <= 40; press_at++) {
        Combo first = {.state = COMBO_ATTACK1}, second = {.state = COMBO_ATTACK2};
        assert_int_equal(frames_in_state(&first, press_at), press_at < 24 ? 24 : press_at);
        assert_string_equal(combo_name(first.state), "Attack2");
        assert_int_equal(frames_in_state(&second, press_at), press_at < 32 ? 32 : press_at);
        assert_string_equal(combo_name(second.state), "Attack3");
    }
}

TEST(many_presses_queue_one_attack) {
    Combo combo = {.state = COMBO_ATTACK1};
    while (combo.state == COMBO_ATTACK1) combo_update(&combo, true);
    frames_in_state(&combo, 0);
    assert_int_equal(combo.state, COMBO_IDLE);
}

TEST(there_is_no_fourth_attack) {
    Combo combo = {.state = COMBO_ATTACK3};
    assert_int_equal(frames_in_state(&combo, 5), 50);
    assert_int_equal(frames_in_state(&combo, 0), 1000);
}

static void mash_attack(Stage *stage, Vec place, Vec sentry, EventSet wanted) {
    Thief thief;
    stage_init(stage, wanted);
    thief_init(&thief, &stage->world);
    stage->world.bodies[THIEF].place = place;
    stage_put(stage, SENTRY, sentry.x, sentry.y);
    RUN_FRAMES(*stage, 120, thief_update(&thief, &stage->world, &(Input){.attack = stage->world.frame < 60}))
}

TEST(the_combo_is_published_as_the_action) {
    Stage stage;
    mash_attack(&stage, (Vec){10, 5}, (Vec){11, 5}, ON(EVENT_ACTION));
    const char *const expected[] = {"Idle", "Attack1", "Attack2", "Attack3", "Idle"};
    assert_int_equal(stage.count, 5);
    for (int i = 0; i < 5; i++) assert_string_equal(stage.events[i].text, expected[i]);
}

TEST(three_blows_land_within_reach_and_none_from_afar_or_through_a_wall) {
    const EventSet blows = ON(EVENT_STRIKE) | ON(EVENT_COMBO);
    Stage stage;
    mash_attack(&stage, (Vec){10, 5}, (Vec){12, 5}, blows);
    assert_int_equal(stage_count(&stage, EVENT_STRIKE), 2);
    assert_int_equal(stage.events[2].type, EVENT_COMBO);
    mash_attack(&stage, (Vec){10, 5}, (Vec){13, 5}, blows);
    assert_int_equal(stage.count, 0);
    mash_attack(&stage, (Vec){19.5, 16}, (Vec){20.5, 16}, blows);
    assert_int_equal(stage.count, 0);
}

TEST(hits_cost_health_down_to_zero) {
    Stage stage;
    Thief thief;
    stage_init(&stage, ON(EVENT_HEALTH));
    thief_init(&thief, &stage.world);
    for (int i = 0; i < 2; i++)
        bus_publish(&stage.world.bus, (Event){.type = EVENT_HIT, .object = THIEF, .amount = 60});
    assert_near(stage.events[1].amount, 40, 0);
    assert_near(stage.events[2].amount, 0, 0);
}

TEST(a_walking_thief_blends_in_beside_a_visitor_and_a_running_one_does_not) {
    Stage stage;
    Thief thief;
    stage_init(&stage, 0);
    thief_init(&thief, &stage.world);
    stage_put(&stage, FIRST_VISITOR, 10.5, 3);
    RUN_FRAMES(stage, 40, thief_update(&thief, &stage.world, &(Input){.move = {0, 1}}))
    assert_true(stage.world.bodies[THIEF].disguised);
    RUN_FRAMES(stage, 20, thief_update(&thief, &stage.world, &(Input){.move = {0, 1}, .run = true}))
    assert_true(world_distance(&stage.world, THIEF, FIRST_VISITOR) < 1);
    assert_false(stage.world.bodies[THIEF].disguised);
}

TEST(a_diagonal_is_no_faster_and_walls_stop_the_thief) {
    Stage stage;
    Thief thief;
    stage_init(&stage, 0);
    thief_init(&thief, &stage.world);
    const Input west_and_north = {.move = {-1, 1}, .run = true};
    RUN_FRAMES(stage, 120, thief_update(&thief, &stage.world, &west_and_north))
    assert_near(vec_length(stage.world.bodies[THIEF].velocity), RUN_SPEED, 0.01);
    RUN_FRAMES(stage, 600, thief_update(&thief, &stage.world, &west_and_north))
    assert_near(stage.world.bodies[THIEF].place.x, 0.4, 1e-6);
    assert_near(stage.world.bodies[THIEF].place.y, 13.6, 1e-6);
}

TEST(a_theft_takes_four_unbroken_seconds) {
    Stage stage;
    Art art;
    stage_init(&stage, ON(EVENT_STEAL));
    art_init(&art, &stage.world);
    Body *thief = stage_put(&stage, THIEF, 52, 7);
    RUN_FRAMES(stage, 239, art_update(&art, &stage.world))
    thief->place.y = 9;
    RUN_FRAMES(stage, 1, art_update(&art, &stage.world))
    thief->place.y = 7;
    RUN_FRAMES(stage, 600, art_update(&art, &stage.world))
    assert_int_equal(stage.count, 1);
    assert_int_equal(stage.frames[0], 480);
    assert_int_equal(art.stolen, 1);
    assert_false(stage.world.bodies[stage.events[0].object].present);
    assert_true(thief->suspect);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_combo_stays_idle_until_a_press),
        cmocka_unit_test(without_a_press_each_attack_runs_out_into_idle),
        cmocka_unit_test(a_queued_attack_starts_at_60_percent_of_the_first_and_80_of_the_second),
        cmocka_unit_test(many_presses_queue_one_attack),
        cmocka_unit_test(there_is_no_fourth_attack),
        cmocka_unit_test(the_combo_is_published_as_the_action),
        cmocka_unit_test(three_blows_land_within_reach_and_none_from_afar_or_through_a_wall),
        cmocka_unit_test(hits_cost_health_down_to_zero),
        cmocka_unit_test(a_walking_thief_blends_in_beside_a_visitor_and_a_running_one_does_not),
        cmocka_unit_test(a_diagonal_is_no_faster_and_walls_stop_the_thief),
        cmocka_unit_test(a_theft_takes_four_unbroken_seconds),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
