#include "tests/support/random.h"
#include "tests/support/testing.h"
#include "viewer/playback/clock.h"

TEST(playback_keeps_to_the_wall_clock_at_any_frame_rate_and_speed) {
    Random random = {1};
    for (int trial = 0; trial < 200; trial++) {
        Playback playback = playback_start(100000000);
        playback_seek(&playback, 50000000);
        playback_set_speed(&playback,
                           SPEED_SLOWEST * pow(SPEED_FASTEST / SPEED_SLOWEST, random_between(&random, 0, 1)));
        playback_play(&playback, trial % 2);
        double wall_s = 0;
        while (wall_s < 20) {
            const double frame_s = random_between(&random, 0.001, trial % 3 ? 0.02 : 0.5);
            playback_advance(&playback, frame_s);
            wall_s += frame_s;
        }
        assert_near((double)playback.t, 50000000 + (trial % 2 ? -1000 : 1000) * wall_s * playback.speed,
                    0.51);
    }
}

TEST(play_stops_exactly_at_either_end_and_stays) {
    Playback playback = playback_start(1234);
    playback_advance(&playback, 60);
    playback_advance(&playback, 1);
    assert_int_equal(playback.t, 1234);
    assert_true(playback.finished && !playback.playing);
    playback_play(&playback, true);
    playback_advance(&playback, 60);
    assert_int_equal(playback.t, 0);
    assert_true(!playback.finished && !playback.playing);
}

TEST(play_at_the_end_starts_again) {
    Playback playback = playback_start(1000);
    playback_advance(&playback, 2);
    playback_play(&playback, false);
    playback_advance(&playback, 0.25);
    assert_int_equal(playback.t, 250);
}

TEST(a_loop_wraps_within_its_range_in_both_directions) {
    Playback playback = playback_start(10000);
    playback_set_in(&playback, 2000);
    playback_set_out(&playback, 3000);
    playback.loop = true;
    playback_seek(&playback, 2900);
    playback_advance(&playback, 5.3);
    assert_int_equal(playback.t, 2200);
    playback_play(&playback, true);
    playback_advance(&playback, 0.5);
    assert_int_equal(playback.t, 2700);
}

TEST(without_a_loop_play_stops_at_the_out_point) {
    Playback playback = playback_start(10000);
    playback_set_out(&playback, 3000);
    playback_advance(&playback, 5);
    assert_int_equal(playback.t, 3000);
    playback_set_in(&playback, 4000);
    assert_false(playback.has_out);
}

TEST(steps_land_on_samples_even_when_those_are_not_whole_milliseconds) {
    Playback playback = playback_start(10000);
    playback_seek(&playback, 130);
    playback_step_sample(&playback, 0.1, -1);
    assert_int_equal(playback.t, 100);
    for (int i = 0; i < 57; i++) playback_step_sample(&playback, 1 / 30.0, 1);
    assert_int_equal(playback.t, 2000);
    assert_false(playback.playing);
}

TEST(the_shuttle_plays_while_paused_and_shift_halves_it) {
    Playback playback = playback_start(10000);
    playback_pause(&playback);
    playback_seek(&playback, 5000);
    playback.shuttle = -1;
    playback.half_speed = true;
    playback_advance(&playback, 1);
    assert_int_equal(playback.t, 4500);
    assert_false(playback.playing);
}

TEST(speed_steps_reach_both_limits_and_stop) {
    Playback playback = playback_start(1);
    for (int i = 0; i < 20; i++) playback_step_speed(&playback, 1);
    assert_near(playback.speed, 256, 0);
    for (int i = 0; i < 20; i++) playback_step_speed(&playback, -1);
    assert_near(playback.speed, 0.05, 0);
}

TEST(the_live_edge_is_kept_until_one_seeks_away) {
    Playback playback = playback_start(1000);
    playback.growing = true;
    playback_advance(&playback, 5);
    assert_true(playback.playing && playback.at_edge && !playback.finished);
    playback.duration = 60000;
    playback_advance(&playback, 0.016);
    assert_in_range(playback.t, 59750, 60000);
    playback_seek(&playback, 100);
    playback_advance(&playback, 0.1);
    assert_int_equal(playback.t, 200);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(playback_keeps_to_the_wall_clock_at_any_frame_rate_and_speed),
        cmocka_unit_test(play_stops_exactly_at_either_end_and_stays),
        cmocka_unit_test(play_at_the_end_starts_again),
        cmocka_unit_test(a_loop_wraps_within_its_range_in_both_directions),
        cmocka_unit_test(without_a_loop_play_stops_at_the_out_point),
        cmocka_unit_test(steps_land_on_samples_even_when_those_are_not_whole_milliseconds),
        cmocka_unit_test(the_shuttle_plays_while_paused_and_shift_halves_it),
        cmocka_unit_test(speed_steps_reach_both_limits_and_stop),
        cmocka_unit_test(the_live_edge_is_kept_until_one_seeks_away),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
