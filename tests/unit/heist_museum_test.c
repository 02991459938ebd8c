/* The game keeps its own table of the museum, and its replays name the built-in map. They must agree. */
#include "examples/heist/museum.h"
#include "maps/load/map_load.h"
#include "maps/map.h"
#include "tests/support/testing.h"

static Map built_in(void) {
    Map map = {0};
    Problems problems = {0};
    assert_true(map_load(&map, "museum", NULL, NULL, &problems));
    return map;
}

static void assert_same_place(Vec game, PlanePoint map) {
    assert_near(game.x, map.a, 0);
    assert_near(game.y, map.b, 0);
}

TEST(the_walls_are_the_maps) {
    Map map = built_in();
    int count = 0;
    for (size_t i = 0; i < map.common.walls.count; i++) {
        const MapShape *shape = &map.common.walls.items[i];
        for (size_t from = 0; from < shape->count - !shape->closed; from++, count++) {
            assert_true(count < WALL_COUNT);
            assert_same_place(WALLS[count].from, shape->points[from]);
            assert_same_place(WALLS[count].to, shape->points[(from + 1) % shape->count]);
        }
    }
    assert_int_equal(count, WALL_COUNT);
    map_free(&map);
}

TEST(the_rooms_are_the_maps_areas) {
    Map map = built_in();
    assert_int_equal(map.common.areas.count, ROOM_COUNT);
    for (int i = 0; i < ROOM_COUNT; i++) {
        const MapShape *area = &map.common.areas.items[i];
        assert_string_equal(ROOMS[i].name, area->name);
        assert_same_place(ROOMS[i].low, area->points[0]);
        assert_same_place(ROOMS[i].high, area->points[2]);
    }
    map_free(&map);
}

TEST(the_cameras_are_the_maps) {
    Map map = built_in();
    assert_int_equal(map.cameras.count, CAMERA_COUNT);
    for (int i = 0; i < CAMERA_COUNT; i++) {
        const CameraFields *camera = &map.cameras.items[i];
        const Cone *cone = &CAMERAS[i].cone;
        assert_string_equal(CAMERAS[i].id, camera->id);
        assert_string_equal(CAMERAS[i].name, camera->name);
        assert_same_place(cone->place, (PlanePoint){camera->pos.values[0], camera->pos.values[1]});
        assert_near(cone->heading_deg, camera->heading_deg, 0);
        assert_near(cone->fov_deg, camera->fov_deg, 0);
        assert_near(cone->range, camera->range, 0);
    }
    map_free(&map);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_walls_are_the_maps),
        cmocka_unit_test(the_rooms_are_the_maps_areas),
        cmocka_unit_test(the_cameras_are_the_maps),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
