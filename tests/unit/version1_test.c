/* What the map, cameras, event and notes of tests/compat/version1 mean, which no command prints. These
 * expectations, like those files, never change. */
#include "formats/replay/notes.h"
#include "tests/support/testing.h"
#include "viewer/playback/match.h"

#define REPLAY "tests/compat/version1/match.json"

TEST(the_map_has_the_same_shapes_floors_and_cameras) {
    Match match;
    assert_true(match_open(&match, REPLAY, &(MatchOptions){0}, &(Problems){0}));
    const MapLayer *common = &match.map.common;
    assert_true(text_equal(match.map.name, "Level") && text_equal(match.unit, "m") && common->art);
    assert_true(match.bounds.max.a == 40 && match.bounds.max.b == 20);
    assert_true(common->areas.count == 1 && common->walls.count == 2 && common->lines.count == 1);
    assert_true(text_equal(common->areas.items[0].name, "Hall") &&
                common->areas.items[0].color == 0xff1b222c);
    assert_true(!common->walls.items[0].closed && common->walls.items[1].closed);
    assert_true(common->walls.items[0].points[1].a == 20 && common->walls.items[0].points[1].b == 9);
    assert_true(map_floor_at(&match.map, -10) == 0 && map_floor_at(&match.map, -2) == NO_FLOOR);
    const CameraPose door = match_camera(&match, match_active_camera(&match, 1000), 1000);
    assert_true(text_equal(door.label, "Door") && text_equal(door.team, "guards") && door.cone.apex.b == 3);
    assert_true(door.cone.heading_deg == 45 && door.cone.fov_deg == 60 && door.cone.range == 14);
    const uint32_t chase = match_active_camera(&match, 4000);
    assert_true(match_camera(&match, chase, 1000).cone.apex.a == 5 &&
                match_camera(&match, chase, 5000).cone.apex.a == 1);
    WorldPoint hit;
    assert_true(event_position(&match.replay, match.replay.events.items, &hit) && hit.x == 30 && hit.z == 14);
    assert_int_equal(match.replay.events.items[0].data_count, 3);
    match_close(&match);
}

TEST(the_notes_say_the_same) {
    Notes notes;
    assert_true(notes_open(&notes, REPLAY, "compat-1", &(Problems){0}) && notes.list.count == 2);
    const Note first = notes.list.items[0], second = notes.list.items[1];
    assert_true(first.t == 2000 && text_equal(first.text, "Zoë's first hit") && first.pos.count == 0);
    assert_true(second.t == 4250 && second.pos.values[0] == 35 && second.pos.values[1] == 14);
    notes_free(&notes);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_map_has_the_same_shapes_floors_and_cameras),
        cmocka_unit_test(the_notes_say_the_same),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
