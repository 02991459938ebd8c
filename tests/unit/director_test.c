#include "tests/support/random.h"
#include "tests/support/testing.h"
#include "tests/support/wanderers.h"
#include "viewer/playback/director.h"

#define HEAD "{\"format\":\"trailback\",\"version\":1,\"map\":\"museum\",\"log\":["

/* Camera number N is 10 wide and centred on x = N, so a shot says which one it is. */
static void open_with_cuts(Viewing *viewing, const Millis *times, size_t count) {
    static char text[40000];
    text_copy(text, sizeof text, HEAD);
    for (size_t i = 0; i < count; i++) {
        const size_t used = strlen(text);
        text_format(text + used, sizeof text - used,
                    "{\"t\":0,\"type\":\"camera\",\"id\":\"c%zu\",\"pos\":[%zu,0],\"width\":10},{\"t\":%de-3,"
                    "\"type\":\"cut\",\"camera\":\"c%zu\"},",
                    i, i, (int)times[i], i);
    }
    const size_t used = strlen(text);
    text_format(text + used, sizeof text - used, "{\"t\":%de-3,\"type\":\"end\"}]}",
                (int)times[count - 1] + 1);
    viewing_open_text(viewing, text);
}

static void assert_shows_the_scheduled_camera(const Viewing *viewing, const Millis *times, size_t count) {
    const Playback *playback = &viewing->playback;
    const Shot shot = director_shot(&viewing->match, &viewing->view, playback->t, playback->speed);
    size_t passed = 0;
    while (passed < count && times[passed] <= playback->t) passed++;
    assert_int_equal(shot.is_whole_map, passed == 0);
    if (passed > 0) assert_near(box_center(shot.box).a, (double)passed - 1, 1e-9);
}

TEST(a_cut_applies_at_its_millisecond_at_every_speed_in_both_directions) {
    static const double SPEEDS[] = {0.05, 0.3, 1, 4, 37, 256};
    Random random = {2};
    Millis times[60];
    for (size_t i = 0; i < COUNT_OF(times); i++)
        times[i] = (i ? times[i - 1] : 5) + 1 + random_below(&random, i % 4 ? 300 : 2);
    Viewing viewing;
    open_with_cuts(&viewing, times, COUNT_OF(times));
    for (size_t run = 0; run < 2 * COUNT_OF(SPEEDS); run++) {
        Playback *playback = &viewing.playback;
        const bool backward = run % 2;
        playback_set_speed(playback, SPEEDS[run / 2]);
        playback_seek(playback, backward ? playback->duration : 0);
        playback_play(playback, backward);
        /* Frames are timed to visit every millisecond. */
        for (Millis visited = 1; playback->playing; visited++) {
            viewing_advance(&viewing, 0.001 / playback->speed);
            assert_int_equal(playback->t, backward ? playback->duration - visited : visited);
            assert_shows_the_scheduled_camera(&viewing, times, COUNT_OF(times));
        }
        playback_play(playback, !backward);
        while (playback->playing) {
            viewing_advance(&viewing, random_between(&random, 0.002, 0.05));
            assert_shows_the_scheduled_camera(&viewing, times, COUNT_OF(times));
        }
    }
    viewing_close(&viewing);
}

TEST(a_cut_frames_a_width_else_a_cone_else_the_whole_map) {
    Viewing viewing;
    viewing_open_text(
        &viewing, HEAD
        "{\"t\":0,\"type\":\"camera\",\"id\":\"a\",\"pos\":[10,10],\"heading\":90,\"fov\":90,\"range\":10},"
        "{\"t\":0,\"type\":\"cut\",\"camera\":\"a\"},{\"t\":1,\"type\":\"camera\",\"id\":\"a\",\"width\":8},{"
        "\"t\":2,\"type\":\"cut\",\"camera\":\"nowhere\"}]}");
    const PlaneBox cone = director_cut(&viewing.match, 999).box,
                   exact = director_cut(&viewing.match, 1000).box;
    assert_true(box_contains(cone, (PlanePoint){10, 20}) && box_contains(cone, (PlanePoint){2.93, 10}) &&
                box_contains(cone, (PlanePoint){17.07, 10}));
    assert_true(box_width(cone) < 17 && box_height(cone) < 13);
    assert_near(exact.min.a, 6, 0);
    assert_near(exact.max.a, 14, 0);
    assert_true(director_cut(&viewing.match, 2000).is_whole_map);
    viewing_close(&viewing);
}

static double shot_change(PlaneBox p, PlaneBox q) {
    return greater(plane_distance(p.min, q.min), plane_distance(p.max, q.max)) / plane_distance(p.min, p.max);
}

TEST(the_auto_camera_holds_each_shot_for_two_seconds_and_never_swoops) {
    Viewing viewing;
    wanderers_open(&viewing, (Wanderers){3, 6, 240000, .eventful = true});
    int moves = 0;
    for (int speed = 1; speed <= 16; speed *= 4) {
        PlaneBox last = director_auto(&viewing.match, 0, speed).box;
        int still_frames = 0;
        for (Millis t = 20 * speed; t < 240000; t += 20 * speed) {
            const PlaneBox box = director_auto(&viewing.match, t, speed).box;
            const double change = shot_change(last, box);
            /* Whether it eases off or cuts, it does so from a shot that was held; and easing is gentle. */
            if (change > 0 && (still_frames > 0 || change > 0.03)) assert_true(still_frames >= 99);
            moves += change > 0 && still_frames > 0;
            still_frames = change > 0 ? 0 : still_frames + 1;
            last = box;
        }
    }
    assert_true(moves > 20);
    viewing_close(&viewing);
}

TEST(the_auto_camera_keeps_a_lone_player_in_a_close_frame) {
    Viewing viewing;
    wanderers_open(&viewing, (Wanderers){4, 1, .duration = 200000});
    for (Millis t = 0; t < 200000; t += 130) {
        const PlaneBox box = director_auto(&viewing.match, t, 1).box;
        const Pose pose = entity_pose(&viewing.match.replay.entities.items[0], t);
        assert_true(box_contains(box_grow(box, 0.01), match_plane(&viewing.match, pose.pos)));
        assert_true(box_width(box) < 30);
    }
    viewing_close(&viewing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_cut_applies_at_its_millisecond_at_every_speed_in_both_directions),
        cmocka_unit_test(a_cut_frames_a_width_else_a_cone_else_the_whole_map),
        cmocka_unit_test(the_auto_camera_holds_each_shot_for_two_seconds_and_never_swoops),
        cmocka_unit_test(the_auto_camera_keeps_a_lone_player_in_a_close_frame),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
