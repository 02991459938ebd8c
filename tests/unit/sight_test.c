#include "maps/sight.h"

#include "formats/json/json_writer.h"
#include "maps/load/map_load.h"
#include "tests/support/random.h"
#include "tests/support/testing.h"
#include "viewer/playback/blockers.h"

static Map map_with(const char *members) {
    TextBuffer json = {0};
    buffer_add(&json, "{\"format\":\"trailback-map\",\"version\":1,");
    buffer_add(&json, members);
    buffer_add(&json, "}");
    Map map;
    Problems problems = {0};
    assert_true(map_load_text(&map, json.text, "test", &problems));
    buffer_free(&json);
    return map;
}

static bool is_clear(const Map *map, int32_t floor, double from_a, double from_b, double to_a, double to_b) {
    return sight_is_clear((Obstacles){map, floor, NULL}, (PlanePoint){from_a, from_b},
                          (PlanePoint){to_a, to_b});
}

static double area_seen(const Map *map, Cone cone) {
    Outline outline = {0};
    assert_true(sight_outline((Obstacles){map, NO_FLOOR, NULL}, cone, &outline));
    double twice = 0;
    for (size_t i = 0; i < outline.count; i++) {
        const PlanePoint p = outline.items[i], q = outline.items[(i + 1) % outline.count];
        twice += (p.a - cone.apex.a) * (q.b - cone.apex.b) - (p.b - cone.apex.b) * (q.a - cone.apex.a);
    }
    ARRAY_FREE(outline);
    return twice / 2;
}

TEST(walls_block_sight_and_lines_do_not) {
    Map map = map_with("\"walls\":[{\"points\":[[5,0],[5,4]]}],\"lines\":[{\"points\":[[5,4],[5,9]]}]");
    assert_false(is_clear(&map, NO_FLOOR, 0, 2, 9, 2));
    assert_true(is_clear(&map, NO_FLOOR, 0, 6, 9, 6));
    assert_true(is_clear(&map, NO_FLOOR, 0, 2, 4.9, 2));
    map_free(&map);
}

TEST(a_camera_or_entity_on_a_wall_is_not_behind_it) {
    Map map = map_with("\"walls\":[{\"points\":[[5,0],[5,4]]}]");
    assert_true(is_clear(&map, NO_FLOOR, 5, 2, 9, 3));
    assert_true(is_clear(&map, NO_FLOOR, 9, 3, 5, 2));
    assert_near(area_seen(&map, (Cone){{5, 2}, 0, 90, 2}), PI, 0.001);
    map_free(&map);
}

TEST(no_ray_slips_through_a_corner_or_the_closing_side) {
    Map map = map_with("\"walls\":[{\"points\":[[-1,-1],[1,-1],[1,1],[-1,1]],\"closed\":true}]");
    for (int32_t a = -3; a <= 3; a += 3) {
        for (int32_t b = -3; b <= 3; b += 3) assert_int_equal(is_clear(&map, NO_FLOOR, 0, 0, a, b), !a && !b);
    }
    assert_near(area_seen(&map, (Cone){{0.25, 0.5}, 77, 360, 50}), 4, 1e-6);
    map_free(&map);
}

TEST(a_floor_adds_its_walls_to_the_common_ones) {
    Map map =
        map_with("\"walls\":[{\"points\":[[1,0],[1,4]]}],"
                 "\"floors\":[{\"min\":0,\"max\":3,\"walls\":[{\"points\":[[5,0],[5,4]]}]},{\"min\":3}]");
    assert_false(is_clear(&map, 0, 2, 2, 9, 2));
    assert_true(is_clear(&map, 1, 2, 2, 9, 2));
    assert_true(is_clear(&map, NO_FLOOR, 2, 2, 9, 2));
    assert_false(is_clear(&map, 1, 0, 2, 2, 2));
    map_free(&map);
}

TEST(a_cone_ends_at_its_edges_and_range) {
    const Map empty = {0};
    const Cone cone = {{1, 1}, 350, 40, 10};
    assert_true(sight_sees((Obstacles){&empty, NO_FLOOR, NULL}, cone, (PlanePoint){11, 1}));
    assert_false(sight_sees((Obstacles){&empty, NO_FLOOR, NULL}, cone, (PlanePoint){11.01, 1}));
    assert_true(sight_sees((Obstacles){&empty, NO_FLOOR, NULL}, cone, plane_step(cone.apex, 9.9, 5)));
    assert_false(sight_sees((Obstacles){&empty, NO_FLOOR, NULL}, cone, plane_step(cone.apex, 10.1, 5)));
    assert_false(sight_sees((Obstacles){&empty, NO_FLOOR, NULL}, cone, plane_step(cone.apex, -30.1, 5)));
    assert_near(area_seen(&empty, cone), 40 * 50 * sin(radians(1)), 1e-9);
}

TEST(the_outline_turns_where_two_walls_cross) {
    Map map = map_with("\"walls\":[{\"points\":[[-10,14],[14,-10]]},{\"points\":[[3,-20],[3,20]]}]");
    /* The triangle under x + y = 4, less its tip beyond x = 3. */
    assert_near(area_seen(&map, (Cone){{0, 0}, 45, 90, 100}), 8 - 0.5, 1e-6);
    map_free(&map);
}

TEST(a_wall_with_both_ends_hidden_still_bounds_the_outline) {
    Map map = map_with("\"walls\":[{\"points\":[[-1,-9],[-1,9]]},{\"points\":[[1,-9],[1,9]]},"
                       "{\"points\":[[-9,2],[9,2]]},{\"points\":[[-9,-3],[9,-3]]}]");
    assert_near(area_seen(&map, (Cone){{0, 0}, 90, 180, 100}), 2 * 2, 1e-6);
    assert_near(area_seen(&map, (Cone){{0, 0}, 90, 360, 100}), 2 * 5, 1e-6);
    map_free(&map);
}

static double side(PlanePoint from, PlanePoint to, PlanePoint point) {
    return (to.a - from.a) * (point.b - from.b) - (to.b - from.b) * (point.a - from.a);
}

static bool any_wall_between(const Map *map, PlanePoint p, PlanePoint q) {
    for (size_t i = 0; i < map->common.walls.count; i++) {
        const PlanePoint *ends = map->common.walls.items[i].points;
        if (side(p, q, ends[0]) * side(p, q, ends[1]) <= 0 &&
            side(ends[0], ends[1], p) * side(ends[0], ends[1], q) < 0) {
            return true;
        }
    }
    return false;
}

/* On a grid, walls share corners, overlap and cross as they do in real maps. */
static Map random_walls(Random *random, int32_t count, double origin, bool on_grid) {
    TextBuffer json = {0};
    buffer_add(&json, "\"walls\":[");
    for (int32_t i = 0; i < count; i++) {
        const double start[] = {random_between(random, -30, 30), random_between(random, -30, 30)};
        json_write_comma(&json);
        for (int32_t k = 0; k < 4; k++) {
            const double value = start[k % 2] + random_between(random, -4, 4);
            buffer_add(&json, k == 0 ? "{\"points\":[[" : k == 2 ? "],[" : ",");
            json_write_number(&json, origin + (on_grid ? 2 * round(value / 2) : value));
        }
        buffer_add(&json, "]]}");
    }
    buffer_add(&json, "]");
    const Map map = map_with(json.text);
    buffer_free(&json);
    return map;
}

TEST(sight_and_outline_agree_with_trying_every_wall) {
    Random random = {1};
    Outline outline = {0};
    int32_t seen_count = 0;
    for (int32_t round = 0; round < 300; round++) {
        const double origin = round % 5 == 0 ? 1e7 : 0;
        Map map = random_walls(&random, 1 + random_below(&random, 300), origin, round % 2);
        const Cone cone = {
            {origin + random_between(&random, -20, 20), origin + random_between(&random, -20, 20)},
            random_between(&random, -400, 400),
            round % 3 ? random_between(&random, 5, 359) : 360,
            random_between(&random, 2, 25)};
        assert_true(sight_outline((Obstacles){&map, NO_FLOOR, NULL}, cone, &outline));
        for (int32_t i = 0; i < 200; i++) {
            const double turn_deg = random_between(&random, -180, 180),
                         share = random_between(&random, 0.01, 0.999);
            const PlanePoint point = plane_step(cone.apex, cone.heading_deg + turn_deg, cone.range * share);
            const bool seen = fabs(turn_deg) < cone.fov_deg / 2 && !any_wall_between(&map, cone.apex, point);
            assert_int_equal(sight_sees((Obstacles){&map, NO_FLOOR, NULL}, cone, point), seen);
            assert_int_equal(plane_polygon_contains(outline.items, outline.count, point), seen);
            seen_count += seen;
        }
        map_free(&map);
    }
    assert_in_range(seen_count, 6000, 54000);
    ARRAY_FREE(outline);
}

/* A circle, a line or a triangle, by its number of points. */
typedef struct {
    PlanePoint points[3];
    size_t count;
    double radius;
} Screen;

static Screen add_screen(Random *random, ShapeLog *log) {
    Screen screen = {.count = 1 + (size_t)random_below(random, 3)};
    screen.radius = random_between(random, 0.5, 4);
    const PlanePoint center = plane_step((PlanePoint){0, 0}, random_below(random, 360), 14);
    Coordinates spelled[3];
    for (size_t i = 0; i < screen.count; i++) {
        screen.points[i] = plane_step(center, random_between(random, 0, 360), 6);
        spelled[i] = (Coordinates){{screen.points[i].a, screen.points[i].b}, 2};
    }
    const ShapeRecord record = {.seconds = 1,
                                .points = spelled,
                                .point_count = screen.count,
                                .radius = screen.radius,
                                .closed = true,
                                .blocks_sight = true};
    assert_true(shape_log_add(log, 0, &record, AXES_XY));
    return screen;
}

static bool screens_off(const Screen *screen, double radius_share, PlanePoint p, PlanePoint q) {
    const PlanePoint *points = screen->points;
    if (screen->count == 1)
        return plane_distance(points[0], plane_nearest_on_segment(points[0], p, q)) <
               screen->radius * radius_share;
    size_t to_the_left = 0;
    for (size_t i = 0; i < screen->count; i++) {
        const PlanePoint u = points[i], v = points[(i + 1) % screen->count];
        if (side(p, q, u) * side(p, q, v) <= 0 && side(u, v, p) * side(u, v, q) < 0) return true;
        to_the_left += side(u, v, p) > 0;
    }
    return screen->count == 3 && to_the_left % 3 == 0;
}

TEST(so_do_they_among_shapes_that_block_sight) {
    Random random = {2};
    Outline outline = {0};
    Blockers blockers = {0};
    int32_t seen_count = 0, screened_count = 0;
    for (int32_t round = 0; round < 200; round++) {
        Match match = {.map = random_walls(&random, 30, 0, round % 2), .axes = AXES_XY};
        Screen screens[8];
        for (size_t i = 0; i < COUNT_OF(screens); i++) screens[i] = add_screen(&random, &match.replay.shapes);
        const Cone cone = {plane_step((PlanePoint){0, 0}, round * 7, round % 15 + 0.3), round * 11, 360, 20};
        assert_true(blockers_update(&blockers, &match, cone, NO_FLOOR, 500));
        const Obstacles obstacles = {&match.map, NO_FLOOR, &blockers.layer};
        assert_true(sight_outline(obstacles, cone, &outline));
        for (int32_t i = 0; i < 200; i++) {
            const PlanePoint point =
                plane_step(cone.apex, i * 1.8 + 0.37, random_between(&random, 0.1, 19.9));
            bool surely = false, perhaps = false;
            for (size_t k = 0; k < COUNT_OF(screens); k++) {
                surely |= screens_off(&screens[k], 0.9998, cone.apex, point);
                perhaps |= screens_off(&screens[k], 1.0002, cone.apex, point);
            }
            if (surely != perhaps) continue;
            const bool seen = !surely && !any_wall_between(&match.map, cone.apex, point);
            assert_int_equal(sight_sees(obstacles, cone, point), seen);
            assert_int_equal(plane_polygon_contains(outline.items, outline.count, point), seen);
            seen_count += seen;
            screened_count += surely;
        }
        match_close(&match);
    }
    assert_true(seen_count > 4000 && screened_count > 4000);
    blockers_free(&blockers);
    ARRAY_FREE(outline);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(walls_block_sight_and_lines_do_not),
        cmocka_unit_test(a_camera_or_entity_on_a_wall_is_not_behind_it),
        cmocka_unit_test(no_ray_slips_through_a_corner_or_the_closing_side),
        cmocka_unit_test(a_floor_adds_its_walls_to_the_common_ones),
        cmocka_unit_test(a_cone_ends_at_its_edges_and_range),
        cmocka_unit_test(the_outline_turns_where_two_walls_cross),
        cmocka_unit_test(a_wall_with_both_ends_hidden_still_bounds_the_outline),
        cmocka_unit_test(sight_and_outline_agree_with_trying_every_wall),
        cmocka_unit_test(so_do_they_among_shapes_that_block_sight),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
