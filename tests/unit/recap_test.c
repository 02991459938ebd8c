#include "tests/support/testing.h"
#include "tests/support/wanderers.h"

static const Millis DURATIONS[] = {0, 3000, 60000, 7200000};

TEST(a_recap_lasts_its_stated_length_to_within_a_frame_and_shows_the_whole_match) {
    for (size_t i = 0; i < COUNT_OF(DURATIONS); i++) {
        Viewing viewing;
        wanderers_open(&viewing, (Wanderers){i, 2, DURATIONS[i], .eventful = true});
        viewing_start_recap(&viewing, 30);
        assert_int_equal(viewing.playback.t, 0);
        int frames = 0;
        for (Millis last = 0; viewing.playback.playing; frames++, last = viewing.playback.t) {
            viewing_advance(&viewing, 1 / 60.0);
            assert_true(viewing.playback.t >= last);
        }
        assert_in_range(frames, 1800, 1801);
        assert_int_equal(viewing.playback.t, DURATIONS[i]);
        assert_true(viewing_shows_card(&viewing));
        viewing_close(&viewing);
    }
}

typedef struct {
    char text[2048];
} Captions;

static Captions captions(const Viewing *viewing) {
    const Telling telling = viewing_telling(viewing);
    Captions all = {""};
    for (size_t i = 0; i < viewing->recap.stretch_count; i++) {
        const Stretch *stretch = &viewing->recap.stretches[i];
        if (stretch->is_stop)
            text_append(all.text, sizeof all.text, "%s|",
                        highlight_words(&stretch->highlight, &telling).name);
    }
    return all;
}

static double speed_at(const Recap *recap, Millis t) {
    const double at_s = recap_place(recap, t);
    return millis_to_seconds(recap_time(recap, at_s + 0.01) - recap_time(recap, at_s - 0.01)) / 0.02;
}

TEST(it_slows_for_highlights_and_hurries_between_them) {
    Viewing viewing;
    viewing_open_text(&viewing, "{\"format\":\"trailback\",\"version\":1,\"log\":["
                                "{\"t\":0,\"type\":\"spawn\",\"id\":1,\"name\":\"Thief\",\"pos\":[0,0]},{"
                                "\"t\":100,\"type\":\"event\",\"name\":\"Step\"},"
                                "{\"t\":200,\"type\":\"event\",\"name\":\"Steal\",\"subject\":1,\"key\":"
                                "true},{\"t\":600,\"type\":\"end\"}]}");
    viewing_start_recap(&viewing, 30);
    const Recap *recap = &viewing.recap;
    assert_int_equal(recap->stop_count, 1);
    assert_string_equal(captions(&viewing).text, "Steal|");
    assert_true(speed_at(recap, 200000) < 3);
    assert_true(speed_at(recap, 100000) > 20);
    /* It eases: just outside the slow stretch it has not yet reached full speed. */
    assert_true(speed_at(recap, recap->stretches[1].to + 500) < 10);
    viewing_close(&viewing);
}

TEST(close_calls_are_among_its_moments) {
    Viewing viewing;
    viewing_open_text(&viewing, "{\"format\":\"trailback\",\"version\":1,\"log\":["
                                "{\"t\":0,\"type\":\"camera\",\"id\":\"c\",\"pos\":[0,0],\"heading\":0,"
                                "\"fov\":90,\"range\":10},{\"t\":0,\"type\":\"cut\",\"camera\":\"c\"},"
                                "{\"t\":0,\"type\":\"sample\",\"at\":[[1,10.5,-100]]},{\"t\":200,"
                                "\"type\":\"sample\",\"at\":[[1,10.5,100]]}]}");
    viewing_start_recap(&viewing, 20);
    assert_int_equal(viewing.recap.stop_count, 1);
    assert_near((double)viewing.recap.stretches[1].highlight.moment.t, 100000, 500);
    assert_contains(captions(&viewing).text, "Near miss by 0.5");
    viewing_close(&viewing);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_recap_lasts_its_stated_length_to_within_a_frame_and_shows_the_whole_match),
        cmocka_unit_test(it_slows_for_highlights_and_hurries_between_them),
        cmocka_unit_test(close_calls_are_among_its_moments),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
