#include "maps/box_index.h"

#include "tests/support/random.h"
#include "tests/support/testing.h"

#define MOST_BOXES 200

/* On whole numbers, so that many are alike, only touch, or have no size. */
static PlaneBox any_box(Random *random, int32_t room) {
    const PlanePoint corner = {random_below(random, room), random_below(random, room)};
    const int32_t most = random_below(random, 10) ? 1 + room / 10 : room;
    return (PlaneBox){corner, {corner.a + random_below(random, most), corner.b + random_below(random, most)}};
}

TEST(it_finds_each_box_that_touches_once_and_no_other) {
    Random random = {1};
    for (int32_t round = 0; round < 300; round++) {
        const int32_t count = round % MOST_BOXES, room = 1 << round % 9;
        PlaneBox boxes[MOST_BOXES];
        for (int32_t i = 0; i < count; i++)
            boxes[i] = random_below(&random, 50) ? any_box(&random, room) : PLANE_BOX_EMPTY;
        Arena arena = {0};
        BoxIndex index;
        assert_true(box_index_build(&index, boxes, sizeof *boxes, (size_t)count, &arena));
        for (int32_t look = 0; look < 20; look++) {
            const PlaneBox sought = any_box(&random, room);
            int32_t times[MOST_BOXES] = {0};
            for (uint32_t node = 0, i; (i = box_index_next(&index, sought, &node)) != NO_INDEX;) times[i]++;
            for (int32_t i = 0; i < count; i++) assert_int_equal(times[i], box_overlaps(boxes[i], sought));
        }
        arena_free(&arena);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(it_finds_each_box_that_touches_once_and_no_other)};
    return cmocka_run_group_tests(tests, NULL, NULL);
}
