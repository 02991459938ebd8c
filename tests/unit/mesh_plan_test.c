/* Floor plans of levels that are built here, and of a real one. */
#include "formats/platform/platform.h"
#include "tests/support/built_level.h"
#include "viewer/analysis/map_identity.h"

#define AT(x, y, z) ((WorldPoint){x, y, z})

static const Spelling PLAIN = {.scale = 1};
static const Spelling SPELLINGS[] = {{WOUND_OUTWARD, false, 1, 0},
                                     {WOUND_INWARD, true, 1, 1.6},
                                     {WOUND_BOTH_WAYS, false, 100, 0.9},
                                     {WOUND_BOTH_WAYS, true, 40, 0}};

typedef struct {
    Match match;
    double scale;
    int32_t floor;
} Plan;

static Plan plan_of(Building *building) {
    Problems problems = {0};
    const Plan plan = {building_open(building, &problems), building->spelling.scale, NO_FLOOR};
    assert_string_equal(problems.first[SEVERITY_WARNING], "");
    return plan;
}

static int32_t shade(const Plan *plan, double x, double y) {
    const Map *map = &plan->match.map;
    return shade_at(plan->floor == NO_FLOOR ? &map->common : &map->floors.items[plan->floor].layer,
                    (PlanePoint){x * plan->scale, y * plan->scale});
}

static bool is_clear(const Plan *plan, double x, double y, double to_x, double to_y) {
    const double scale = plan->scale;
    return sight_is_clear((Obstacles){&plan->match.map, plan->floor, NULL},
                          (PlanePoint){x * scale, y * scale}, (PlanePoint){to_x * scale, to_y * scale});
}

/* 20 by 10 m. Two rooms, joined by a door at y 4 to 6; the first has a pillar and a crate. */
static void build_ground_floor(Building *house) {
    build_box(house, AT(0, 0, -0.2), AT(20, 10, 0));
    build_box(house, AT(0, 0, 0), AT(20, 0.3, 6));
    build_box(house, AT(0, 9.7, 0), AT(20, 10, 6));
    build_box(house, AT(0, 0, 0), AT(0.3, 10, 6));
    build_box(house, AT(19.7, 0, 0), AT(20, 10, 6));
    build_box(house, AT(10, 0, 0), AT(10.3, 4, 3));
    build_box(house, AT(10, 6, 0), AT(10.3, 10, 3));
    build_box(house, AT(10, 4, 2.1), AT(10.3, 6, 3));
    build_box(house, AT(3, 7, 0), AT(4, 8, 3));
    build_box(house, AT(6, 1, 0), AT(7, 2, 0.8));
    build_box(house, AT(0, 0, 3), AT(20, 10, 3.2));
    build_slope(house, AT(-1, -1, 6), AT(10, 11, 9));
    build_slope(house, AT(21, -1, 6), AT(10, 11, 9));
}

static void check_ground_floor(const Plan *plan) {
    assert_int_equal(shade(plan, 2, 2), 0);
    assert_int_equal(shade(plan, 15, 8), 0);
    assert_int_equal(shade(plan, 10.15, 5), 0);
    assert_true(shade(plan, 6.5, 1.5) > 0);
    assert_int_equal(shade(plan, 3.5, 7.5), -1);
    assert_int_equal(shade(plan, 10.15, 2), -1);
    assert_int_equal(shade(plan, -0.5, 5), -1);
    assert_true(is_clear(plan, 1, 5, 19, 5));
    assert_true(is_clear(plan, 5, 1.5, 9, 1.5));
    assert_false(is_clear(plan, 2, 7.5, 5, 7.5));
    for (int32_t i = 0; i < 350; i++) assert_false(is_clear(plan, 9, 0.4 + i * 0.01, 11, 0.4 + i * 0.01));
}

TEST(a_roofed_house_shows_its_rooms_at_any_winding_axes_and_scale) {
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        Building house = {.spelling = SPELLINGS[i]};
        build_ground_floor(&house);
        build_walk(&house, AT(1, 4, 0), AT(8, 4, 0));
        Plan plan = plan_of(&house);
        assert_int_equal(plan.match.map.floors.count, 0);
        check_ground_floor(&plan);
        match_close(&plan.match);
    }
}

TEST(a_house_with_nobody_in_it_has_the_same_rooms_and_is_the_same_map) {
    Building empty = {.spelling = PLAIN}, walked = empty;
    build_ground_floor(&empty);
    build_ground_floor(&walked);
    build_walk(&walked, AT(1, 4, 3.2), AT(8, 4, 3.2));
    Plan first = plan_of(&empty), second = plan_of(&walked);
    check_ground_floor(&first);
    assert_true(map_identity_require_same(&first.match, &second.match, &(Problems){0}));
    match_close(&second.match);

    Building other = {.spelling = PLAIN};
    build_ground_floor(&other);
    build_box(&other, AT(14, 4, 0), AT(15, 5, 3));
    second = plan_of(&other);
    assert_false(map_identity_require_same(&first.match, &second.match, &(Problems){0}));
    match_close(&first.match);
    match_close(&second.match);
}

TEST(each_storey_that_was_walked_is_a_floor_with_its_own_walls) {
    for (size_t i = 0; i < COUNT_OF(SPELLINGS); i++) {
        Building house = {.spelling = SPELLINGS[i]};
        build_ground_floor(&house);
        build_box(&house, AT(15, 0, 3.2), AT(15.3, 8, 6));
        build_walk(&house, AT(1, 4, 0), AT(8, 4, 0));
        build_walk(&house, AT(1, 5, 3.2), AT(12, 5, 3.2));
        Plan plan = plan_of(&house);
        assert_int_equal(plan.match.map.floors.count, 2);
        for (int32_t floor = 0; floor < 2; floor++) {
            const WorldPoint walker = track_position(&plan.match.replay.entities.items[floor].track, 0);
            assert_int_equal(match_floor(&plan.match, walker), floor);
        }
        plan.floor = 0;
        check_ground_floor(&plan);
        plan.floor = 1;
        assert_int_equal(shade(&plan, 3.5, 7.5), 0);
        assert_true(is_clear(&plan, 9, 2, 11, 2));
        assert_false(is_clear(&plan, 1, 5, 19, 5));
        match_close(&plan.match);
    }
}

TEST(a_shut_room_is_floor_but_the_inside_of_a_block_is_not) {
    Building yard = {.spelling = PLAIN};
    build_slope(&yard, AT(0, 0, 0), AT(30, 12, 0));
    build_box(&yard, AT(3, 3, 0), AT(10, 10, 3));
    build_box(&yard, AT(15, 3, 0), AT(22, 10, 3));
    build_box(&yard, AT(15.3, 3.3, 0), AT(21.7, 9.7, 2.8));
    build_walk(&yard, AT(1, 1, 0), AT(29, 1, 0));
    Plan plan = plan_of(&yard);
    assert_int_equal(shade(&plan, 6, 6), -1);
    assert_int_equal(shade(&plan, 18, 6), 0);
    match_close(&plan.match);
}

TEST(a_gap_is_floor_where_someone_stood_in_it_but_not_where_they_leapt_it) {
    for (int32_t leaps = 0; leaps < 2; leaps++) {
        Building hall = {.spelling = PLAIN};
        build_box(&hall, AT(0, -1, 0), AT(20, 0, 3));
        build_box(&hall, AT(0, 3, 0), AT(20, 4, 3));
        build_slope(&hall, AT(0, 0, 0), AT(9, 3, 0));
        build_slope(&hall, AT(12, 0, 0), AT(20, 3, 0));
        build_walk(&hall, AT(1, 1, 0), AT(9, 1, 0));
        build_walk(&hall, AT(9, 1, 0), AT(10.5, 1, leaps));
        build_walk(&hall, AT(10.5, 1, leaps), AT(12, 1, 0));
        Plan plan = plan_of(&hall);
        assert_int_equal(shade(&plan, 10.5, 2.5), leaps ? -1 : 0);
        match_close(&plan.match);
    }
}

TEST(a_wall_beside_a_ramp_has_no_gap) {
    Building hill = {.spelling = PLAIN};
    build_slope(&hill, AT(0, 0, 0), AT(30, 10, 12));
    build_quad(&hill, AT(0, 5, 0), AT(30, 5, 12), AT(30, 5, 15), AT(0, 5, 3));
    build_walk(&hill, AT(0.5, 2, 0.2), AT(29, 2, 11.6));
    Plan plan = plan_of(&hill);
    for (int32_t i = 10; i < 2990; i++) assert_false(is_clear(&plan, i * 0.01, 4, i * 0.01, 6));
    assert_int_equal(plan.match.map.common.walls.count, 1);
    assert_int_equal(shade(&plan, 0.2, 2), 0);
    assert_int_equal(shade(&plan, 29.8, 2), RELIEF_SHADES - 1);
    match_close(&plan.match);
}

TEST(a_navigation_mesh_keeps_its_islands_and_exact_corners_and_blocks_nothing) {
    Building paths = {.spelling = {WOUND_INWARD, true, 1, 0}};
    for (int32_t i = 0; i < 20; i++) build_slope(&paths, AT(i, 0, 0.1), AT(i + 1, 3, 0.1));
    build_slope(&paths, AT(5, 8, 4), AT(6, 9, 4));
    build_walk(&paths, AT(1, 1, 0), AT(8, 1, 0));
    Plan plan = plan_of(&paths);
    const Relief *relief = &plan.match.map.common.relief;
    assert_true(shade(&plan, 5.5, 8.5) > 0);
    assert_int_equal(shade(&plan, 5.5, 5), -1);
    assert_int_equal(relief->firsts[1], 2 * 8);
    for (size_t i = 0; i < relief->firsts[1]; i++)
        assert_true(relief->ends[i].a == round(relief->ends[i].a) &&
                    relief->ends[i].b == round(relief->ends[i].b));
    assert_true(is_clear(&plan, 5.5, 1, 5.5, 8.5));
    match_close(&plan.match);
}

TEST(a_sky_box_is_no_floor_and_costs_no_detail) {
    Building house = {.spelling = PLAIN};
    build_ground_floor(&house);
    build_box(&house, AT(-200, -200, -200), AT(200, 200, 200));
    build_walk(&house, AT(1, 4, 0), AT(8, 4, 0));
    Plan plan = plan_of(&house);
    check_ground_floor(&plan);
    match_close(&plan.match);
}

TEST(a_mesh_that_nobody_stands_on_is_warned_of) {
    Building house = {.spelling = PLAIN};
    build_ground_floor(&house);
    build_walk(&house, AT(1, -4, 0), AT(18, -4, 0));
    Problems problems = {0};
    Match match = building_open(&house, &problems);
    assert_non_null(
        strstr(problems.first[SEVERITY_WARNING], "hardly anyone stands on the level's mesh, with z"));
    match_close(&match);
}

TEST(a_live_match_takes_in_its_level_as_it_arrives) {
    scratch_write("live.json", "{\"format\":\"trailback\",\"version\":1,\"log\":[\n"
                               "{\"t\":0,\"type\":\"sample\",\"at\":[[1,1,1,0]]},\n");
    Plan plan = {.scale = 1, .floor = NO_FLOOR};
    Problems problems = {0};
    assert_true(match_open(&plan.match, "live.json", &(MatchOptions){.live = true}, &problems));
    assert_false(plan.match.has_map);
    scratch_append("live.json", "{\"t\":1,\"type\":\"level\",\"walls\":[{\"points\":[[5,0],[5,9]]}]},\n");
    match_poll(&plan.match, &problems);
    assert_false(is_clear(&plan, 1, 1, 9, 1));
    assert_int_equal(shade(&plan, 2, 2), -1);
    scratch_append("live.json", "{\"t\":2,\"type\":\"level\",\"mesh\":{\"vertices\":[0,0,0,20,0,0,0,20,0],"
                                "\"triangles\":[0,1,2]}},\n");
    match_poll(&plan.match, &problems);
    assert_int_equal(plan.match.map.common.walls.count, 1);
    assert_int_equal(shade(&plan, 2, 2), 0);
    assert_true(plan.match.bounds.max.a == 20);
    match_close(&plan.match);
}

TEST(a_real_level_has_99_percent_of_its_players_positions_on_its_floor) {
    const char *data = getenv("TRAILBACK_DATA");
    const Path replay = path_join(data ? data : "../shared/data", "ctf/ctf.json"),
               obj = path_beside(replay.text, "ctf_gate1.obj");
    if (!platform_file_exists(obj.text)) skip();
    Match match;
    Problems problems = {0};
    assert_true(match_open(&match, replay.text, &(MatchOptions){.map = obj.text}, &problems));
    assert_string_equal(problems.first[SEVERITY_WARNING], "");
    size_t count = 0, on_floor = 0;
    for (size_t e = 0; e < match.replay.entities.count; e++) {
        const Entity *entity = &match.replay.entities.items[e];
        for (const Life *life = entity->lives.items; life && life < entity->lives.items + entity->lives.count;
             life++) {
            for (uint32_t i = life->first_point; life->description.kind == KIND_PLAYER && i < life->end_point;
                 i++) {
                count++;
                on_floor +=
                    shade_at(&match.map.common, match_plane(&match, track_position(&entity->track, i))) >= 0;
            }
        }
    }
    print_message("%zu of %zu positions are on the floor\n", on_floor, count);
    assert_true(count > 20000 && on_floor * 100 >= count * 99);
    /* The middle of a pillar, which has floor under it and a top. */
    assert_int_equal(shade_at(&match.map.common, (PlanePoint){-1024, 64}), -1);
    match_close(&match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(a_roofed_house_shows_its_rooms_at_any_winding_axes_and_scale),
        IN_SCRATCH_FOLDER(a_house_with_nobody_in_it_has_the_same_rooms_and_is_the_same_map),
        IN_SCRATCH_FOLDER(each_storey_that_was_walked_is_a_floor_with_its_own_walls),
        IN_SCRATCH_FOLDER(a_shut_room_is_floor_but_the_inside_of_a_block_is_not),
        IN_SCRATCH_FOLDER(a_gap_is_floor_where_someone_stood_in_it_but_not_where_they_leapt_it),
        IN_SCRATCH_FOLDER(a_wall_beside_a_ramp_has_no_gap),
        IN_SCRATCH_FOLDER(a_navigation_mesh_keeps_its_islands_and_exact_corners_and_blocks_nothing),
        IN_SCRATCH_FOLDER(a_sky_box_is_no_floor_and_costs_no_detail),
        IN_SCRATCH_FOLDER(a_mesh_that_nobody_stands_on_is_warned_of),
        IN_SCRATCH_FOLDER(a_live_match_takes_in_its_level_as_it_arrives),
        cmocka_unit_test(a_real_level_has_99_percent_of_its_players_positions_on_its_floor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
