/* Close calls in seeded scenes: against a brute force, and each way of searching against one whole search. */
#include "viewer/analysis/close_calls.h"

#include "tests/support/brute_close_calls.h"
#include "viewer/analysis/close_calls_nearby.h"
#include "viewer/analysis/view_margin.h"

#define SCENES 40
#define TOLERANCE_MS 50
/* A first look outlines only a slice of a cone, whose chords are not those of the whole. */
#define CHORD_SLACK 1e-3

static bool agree(const CloseCall *p, const CloseCall *q) {
    return p->kind == q->kind && p->entity == q->entity && p->camera == q->camera &&
           llabs(p->start - q->start) <= TOLERANCE_MS && llabs(p->end - q->end) <= TOLERANCE_MS &&
           fabs(p->closeness - q->closeness) < 0.05;
}

/* A call that is briefer than the tolerance need not be in both. */
static size_t count_missing(const CloseCalls *these, const CloseCalls *from, uint64_t seed,
                            const char *whose) {
    size_t missing = 0;
    for (size_t i = 0; i < these->list.count; i++) {
        const CloseCall *call = &these->list.items[i];
        bool found = call->end - call->start <= TOLERANCE_MS;
        for (size_t j = 0; j < from->list.count; j++) found |= agree(call, &from->list.items[j]);
        if (found) continue;
        print_message("scene %d: only %s has kind %d, camera %u, walker %u, %d to %d ms, closeness %g\n",
                      (int)seed, whose, call->kind, call->camera, call->entity, (int)call->start,
                      (int)call->end, call->closeness);
        missing++;
    }
    return missing;
}

/* Nor need a break that is briefer than the tolerance, as when a wall is passed edge on. */
static void close_up_blinks(CloseCalls *calls) {
    size_t kept = 0;
    for (size_t i = 0; i < calls->list.count; i++) {
        const CloseCall call = calls->list.items[i];
        CloseCall *joined = NULL;
        for (CloseCall *earlier = calls->list.items; earlier < calls->list.items + kept; earlier++) {
            const bool is_alike = earlier->kind == call.kind && earlier->entity == call.entity &&
                                  earlier->camera == call.camera;
            if (is_alike && call.start - earlier->end < TOLERANCE_MS) joined = earlier;
        }
        if (joined) {
            joined->end = call.end;
            joined->closeness = fmin(joined->closeness, call.closeness);
        } else {
            calls->list.items[kept++] = call;
        }
    }
    calls->list.count = kept;
}

static void check_against_brute_force(uint64_t first_seed) {
    size_t missing = 0, by_margin[3] = {0};
    for (uint64_t seed = first_seed; seed < first_seed + SCENES; seed++) {
        Scene scene = make_scene(seed);
        Match match = open_scene(&scene, SECONDS);
        CloseCalls calls = {0}, expected = {0};
        assert_true(close_calls_update(&calls, &match, (Progress){0}));
        for (uint32_t i = 0; i < CAMERAS * (WALKERS - 1); i++)
            find_by_brute_force(&expected, &scene, i % CAMERAS, i / CAMERAS);
        close_up_blinks(&calls);
        close_up_blinks(&expected);
        missing += count_missing(&calls, &expected, seed, "the search") +
                   count_missing(&expected, &calls, seed, "brute force");
        for (size_t i = 0; i < calls.list.count; i++) by_margin[calls.list.items[i].margin_kind]++;
        close_calls_free(&calls);
        close_calls_free(&expected);
        match_close(&match);
    }
    print_message("%zu sightings, %zu near misses by distance, %zu by time\n", by_margin[0], by_margin[1],
                  by_margin[2]);
    for (size_t i = 0; i < COUNT_OF(by_margin); i++) assert_true(by_margin[i] > SCENES / 2);
    assert_int_equal(missing, 0);
}

TEST(close_calls_agree_with_brute_force) {
    check_against_brute_force(1);
}

TEST(so_do_they_among_shapes_that_come_move_and_go) {
    check_against_brute_force(FIRST_WITH_SHAPES);
}

TEST(no_point_in_view_and_in_sight_is_nearer_than_the_margin) {
    size_t near_count = 0;
    for (uint64_t seed = 1; seed <= SCENES; seed++) {
        const Scene scene = make_scene(seed);
        const Eye eye = scene.eyes[0];
        Match match = open_scene(&scene, 0);
        ViewMargin view = {.map = &match.map};
        Random random = {seed};
        for (int32_t i = 0; i < 60; i++) {
            const Spot p = pick_near(&random, eye.at, eye.range);
            if (sees(&scene, eye, p)) continue;
            const Cone cone = {{eye.at.x, eye.at.y}, eye.heading, eye.fov, eye.range};
            const double margin = fmin(view_margin_of(&view, cone, NO_FLOOR, (PlanePoint){p.x, p.y}, 1), 1);
            near_count += margin < 1;
            for (int32_t j = 0; j < 1000; j++) {
                const Spot q = {p.x + random_between(&random, -margin, margin),
                                p.y + random_between(&random, -margin, margin)};
                assert_false(apart(p, q) < margin - 0.005 && sees(&scene, eye, q) &&
                             !is_blocked(&scene, p, q));
            }
        }
        view_margin_free(&view);
        match_close(&match);
    }
    assert_true(near_count > SCENES);
}

static void check_following(uint64_t seed) {
    const Scene scene = make_scene(seed);
    CloseCalls followed = {0}, whole = {0};
    for (int32_t seconds = 0; seconds <= SECONDS; seconds += 1 + (int32_t)seed % 3) {
        Match match = open_scene(&scene, seconds);
        assert_true(close_calls_update(&followed, &match, (Progress){0}));
        if (seconds == SECONDS) assert_true(close_calls_update(&whole, &match, (Progress){0}));
        match_close(&match);
    }
    assert_int_equal(followed.list.count, whole.list.count);
    for (size_t i = 0; i < whole.list.count; i++) {
        assert_true(agree(&followed.list.items[i], &whole.list.items[i]));
        assert_int_equal(followed.list.items[i].start, whole.list.items[i].start);
        assert_int_equal(followed.list.items[i].end, whole.list.items[i].end);
    }
    close_calls_free(&followed);
    close_calls_free(&whole);
}

TEST(following_a_growing_match_gives_what_one_search_gives) {
    for (uint64_t seed = 1; seed <= SCENES; seed++) check_following(seed);
    for (uint64_t seed = 0; seed < SCENES; seed++) check_following(FIRST_WITH_SHAPES + seed);
    check_following(42);  /* a near miss starts on the very edge of the reach */
    check_following(427); /* a sighting lasts 1 ms, just where a search could resume */
}

static bool are_the_same(const CloseCall *p, const CloseCall *q, double slack) {
    return agree(p, q) && p->start == q->start && p->end == q->end && p->closest == q->closest &&
           fabs(p->margin - q->margin) <= slack;
}

TEST(a_search_that_is_halted_again_and_again_gives_what_one_search_gives) {
    size_t halts = 0;
    for (uint64_t seed = FIRST_WITH_SHAPES - SCENES / 4; seed < FIRST_WITH_SHAPES + SCENES / 4; seed++) {
        const Scene scene = make_scene(seed);
        Match match = open_scene(&scene, SECONDS);
        CloseCalls whole = {0}, halted = {0};
        CallSearch *search = call_search_begin(&match);
        assert_true(search && close_calls_update(&whole, &match, (Progress){0}));
        for (bool is_done = false; !is_done; halts += !is_done) {
            is_done = call_search_run(search, (Progress){always_cancel, NULL});
            assert_true(call_search_hand_over(search, &halted) && halted.is_partial == !is_done);
        }
        assert_int_equal(halted.list.count, whole.list.count);
        for (size_t i = 0; i < whole.list.count; i++)
            assert_true(are_the_same(&halted.list.items[i], &whole.list.items[i], 0));
        call_search_free(search);
        close_calls_free(&whole);
        close_calls_free(&halted);
        match_close(&match);
    }
    assert_true(halts > SCENES / 2);
}

/* Returns how many it compared. */
static size_t check_nearby(uint64_t seed) {
    const Scene scene = make_scene(seed);
    Match match = open_scene(&scene, SECONDS);
    Random random = {seed};
    CloseCalls whole = {0}, nearby = {0};
    size_t compared = 0;
    assert_true(close_calls_update(&whole, &match, (Progress){0}));
    for (Millis from = -500; from < (Millis)SECONDS * 1000; from += random_below(&random, 1200)) {
        const Millis to = from + random_below(&random, 1000);
        size_t count = 0;
        assert_true(close_calls_find_nearby(&nearby, &match, from, to));
        for (size_t i = 0; i < whole.list.count; i++) {
            const CloseCall *call = &whole.list.items[i];
            if (call->start > to || call->end < from) continue;
            if (count == nearby.list.count || !are_the_same(&nearby.list.items[count++], call, CHORD_SLACK))
                fail_msg("seed %d, from %d to %d: the call from %d to %d differs", (int)seed, (int)from,
                         (int)to, (int)call->start, (int)call->end);
        }
        assert_int_equal(nearby.list.count, count);
        compared += count;
    }
    close_calls_free(&whole);
    close_calls_free(&nearby);
    match_close(&match);
    return compared;
}

TEST(those_near_a_time_are_what_one_search_gives_there) {
    size_t compared = 0;
    for (uint64_t seed = FIRST_WITH_SHAPES - SCENES; seed < FIRST_WITH_SHAPES + SCENES; seed++)
        compared += check_nearby(seed);
    assert_true(compared > 500);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(close_calls_agree_with_brute_force),
        cmocka_unit_test(so_do_they_among_shapes_that_come_move_and_go),
        cmocka_unit_test(no_point_in_view_and_in_sight_is_nearer_than_the_margin),
        cmocka_unit_test(following_a_growing_match_gives_what_one_search_gives),
        cmocka_unit_test(a_search_that_is_halted_again_and_again_gives_what_one_search_gives),
        cmocka_unit_test(those_near_a_time_are_what_one_search_gives_there),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
