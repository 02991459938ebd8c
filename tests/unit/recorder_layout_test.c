/* Games and bindings built against an earlier header depend on these numbers. They never change: a new member
 * takes a reserved slot. */
#include <trailback.h>

#include "tests/support/testing.h"

#define assert_at(Type, member, offset) assert_int_equal(offsetof(Type, member), offset)

TEST(structs_keep_their_layout) {
    if (sizeof(void *) != 8) skip();
    assert_int_equal(sizeof(trailback_point), 32);
    assert_at(trailback_point, y, 8);
    assert_at(trailback_point, z, 16);

    assert_int_equal(sizeof(trailback_tag), 32);
    assert_at(trailback_tag, value, 8);

    assert_int_equal(sizeof(trailback_options), 176);
    assert_at(trailback_options, map, 8);
    assert_at(trailback_options, axes, 16);
    assert_at(trailback_options, unit, 24);
    assert_at(trailback_options, interval, 32);
    assert_at(trailback_options, tags, 40);
    assert_at(trailback_options, tag_count, 48);
    assert_at(trailback_options, decimals, 52);
    assert_at(trailback_options, id, 56);
    assert_at(trailback_options, started, 64);
    assert_at(trailback_options, write, 72);
    assert_at(trailback_options, flush, 80);
    assert_at(trailback_options, reallocate, 88);
    assert_at(trailback_options, context, 96);
    assert_at(trailback_options, queue_bytes, 104);
    assert_at(trailback_options, no_thread, 108);
    assert_at(trailback_options, keep_seconds, 168);

    assert_int_equal(sizeof(trailback_entity), 96);
    assert_at(trailback_entity, team, 8);
    assert_at(trailback_entity, color, 16);
    assert_at(trailback_entity, owner, 24);
    assert_at(trailback_entity, radius, 32);
    assert_at(trailback_entity, kind, 40);
    assert_at(trailback_entity, reserved_int, 44);
    assert_at(trailback_entity, reserved, 48);
    assert_at(trailback_entity, icon, 64);
    assert_at(trailback_entity, carried_by, 72);
    assert_at(trailback_entity, max_health, 80);
    assert_at(trailback_entity, fresh, 88);

    assert_int_equal(sizeof(trailback_team_info), 64);
    assert_at(trailback_team_info, color, 8);

    assert_int_equal(sizeof(trailback_camera_info), 88);
    assert_at(trailback_camera_info, team, 8);
    assert_at(trailback_camera_info, fov, 16);
    assert_at(trailback_camera_info, range, 24);
    assert_at(trailback_camera_info, width, 32);
    assert_at(trailback_camera_info, spectator, 80);

    assert_int_equal(sizeof(trailback_field), 48);
    assert_at(trailback_field, text, 8);
    assert_at(trailback_field, number, 16);
    assert_at(trailback_field, is_bool, 24);

    assert_int_equal(sizeof(trailback_event_info), 72);
    assert_at(trailback_event_info, data, 8);
    assert_at(trailback_event_info, data_count, 16);
    assert_at(trailback_event_info, key, 20);
    assert_at(trailback_event_info, icon, 56);
    assert_at(trailback_event_info, caption, 64);

    assert_int_equal(sizeof(trailback_shape_info), 120);
    assert_at(trailback_shape_info, team, 8);
    assert_at(trailback_shape_info, color, 16);
    assert_at(trailback_shape_info, icon, 24);
    assert_at(trailback_shape_info, progress, 32);
    assert_at(trailback_shape_info, radius, 40);
    assert_at(trailback_shape_info, seconds, 48);
    assert_at(trailback_shape_info, over, 56);
    assert_at(trailback_shape_info, closed, 64);
    assert_at(trailback_shape_info, blocks_sight, 68);
}

TEST(constants_keep_their_values_and_each_code_has_its_own_meaning) {
    const int32_t codes[] = {TRAILBACK_OK,          TRAILBACK_ERROR_MEMORY, TRAILBACK_ERROR_OPEN,
                             TRAILBACK_ERROR_WRITE, TRAILBACK_ERROR_VALUE,  TRAILBACK_ERROR_CLOCK,
                             TRAILBACK_ERROR_LIMIT};
    const int32_t kinds[] = {TRAILBACK_KIND_DEFAULT, TRAILBACK_KIND_PLAYER, TRAILBACK_KIND_NPC,
                             TRAILBACK_KIND_PROJECTILE, TRAILBACK_KIND_OBJECT};
    for (int32_t i = 0; i < 5; i++) assert_int_equal(kinds[i], i);
    for (int32_t i = 0; i < 7; i++) {
        assert_int_equal(codes[i], i);
        for (int32_t other = -1; other < i; other++)
            assert_string_not_equal(trailback_strerror(i), trailback_strerror(other));
    }
    assert_string_equal(trailback_strerror(1000), "unknown error");
    assert_int_equal(TRAILBACK_NOBODY, 4294967295U);
    assert_int_equal(TRAILBACK_WHOLE_NUMBERS, -1);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(structs_keep_their_layout),
        cmocka_unit_test(constants_keep_their_values_and_each_code_has_its_own_meaning),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
