#include "formats/replay/track.h"

#include "tests/support/random.h"
#include "tests/support/testing.h"

/* Walks whose strides, gaps and headings range from none to the most that a track can hold. */
static Track made_up_track(uint64_t seed) {
    Random random = {seed};
    const int32_t count = 1 + random_below(&random, 400), stride = 1 << random_below(&random, 31);
    const int32_t oddness = 1 + random_below(&random, 60), axes = 1 + random_below(&random, 3);
    const int32_t heading_unit = random_below(&random, 2) ? 1000 : 1;
    Track track = {0};
    double at[3] = {0};
    for (int32_t i = 0, t = random_below(&random, 1000); i < count; i++) {
        t += random_below(&random, oddness) ? 100 : random_below(&random, 2) * random_below(&random, 4000000);
        for (int32_t axis = 0; axis < axes; axis++)
            at[axis] =
                clamp(at[axis] + random_below(&random, stride) - (stride >> 1), -1999999999, 1999999999);
        const uint32_t heading =
            random_below(&random, oddness)
                ? (uint32_t)(random_below(&random, 360000000 / heading_unit) * heading_unit)
                : TRACK_NO_HEADING;
        const PointHead head = {t, heading & TRACK_NO_HEADING, i == 0 || random_below(&random, oddness) == 0};
        assert_true(track_append_head(&track, head, (WorldPoint){at[0] / 1000, at[1] / 1000, at[2] / 1000}));
    }
    return track;
}

static void assert_same_points(const Track *a, const Track *b) {
    assert_int_equal(a->count, b->count);
    for (size_t i = 0; i < a->count; i++) {
        const PointHead p = track_head(a, i), q = track_head(b, i);
        const WorldPoint here = track_position(a, i), there = track_position(b, i);
        assert_true(p.t == q.t && p.heading_microdeg == q.heading_microdeg && p.starts_run == q.starts_run);
        assert_true(track_time(b, i) == p.t && here.x == there.x && here.y == there.y && here.z == there.z);
    }
}

TEST(a_packed_track_gives_back_every_point_exactly) {
    size_t packed_count = 0;
    for (uint64_t seed = 0; seed < 1000; seed++) {
        Track plain = made_up_track(seed), packed = made_up_track(seed);
        track_pack(&packed);
        packed_count += packed.packed != NULL;
        assert_same_points(&plain, &packed);
        track_free(&plain);
        track_free(&packed);
    }
    /* Some are too short or too wild to gain by it. */
    assert_in_range(packed_count, 700, 999);
}

TEST(guessing_counts_the_same_points_as_going_through_them) {
    for (uint64_t seed = 0; seed < 200; seed++) {
        Track track = made_up_track(seed);
        if (seed % 2) track_pack(&track);
        for (size_t i = 0; i < 3 * track.count; i++) {
            const Millis t = track_time(&track, i / 3) + (Millis)(i % 3) - 1;
            size_t count = 0;
            while (count < track.count && track_time(&track, count) <= t) count++;
            assert_int_equal(track_count_until(&track, t), count);
        }
        track_free(&track);
    }
}

TEST(only_the_very_same_points_are_shared_and_they_outlast_their_owner) {
    Track owner = made_up_track(3), same = made_up_track(3), plain = made_up_track(3);
    track_pack(&owner);
    assert_non_null(owner.packed);
    for (size_t change = 0; change < 6; change++) {
        Track other = made_up_track(3);
        CompactPoint *last = &other.compact[other.count - 1];
        if (change < 3) last->thousandths[change]++;
        if (change == 3) last->head.t++;
        if (change == 4) last->head.heading_microdeg ^= 1;
        if (change == 5) last->head.starts_run ^= 1;
        track_share_if_same(&other, &owner);
        assert_null(other.packed);
        track_free(&other);
    }
    track_share_if_same(&same, &owner);
    assert_ptr_equal(same.packed, owner.packed);
    track_free(&owner);
    assert_same_points(&plain, &same);
    track_free(&same);
    track_free(&plain);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_packed_track_gives_back_every_point_exactly),
        cmocka_unit_test(guessing_counts_the_same_points_as_going_through_them),
        cmocka_unit_test(only_the_very_same_points_are_shared_and_they_outlast_their_owner),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
