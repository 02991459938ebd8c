#include "viewer/analysis/findings.h"

#include "tests/support/written_match.h"

/* 100 across, so a pace is 2. The middle of Horseshoe's box is not in it. */
#define MAP                                                                                                  \
    WRITTEN_MAP("'unit':'m','bounds':[0,0,100,50],'areas':[{'name':'Hall','points':[[0,0],[100,0],[100,30]," \
                "[0,30]]},"                                                                                  \
                "{'name':'Horseshoe','points':[[0,40],[9,40],[9,49],[7,49],[7,42],[2,42],[2,49],[0,49]]}]")
#define AT(t, x, y) "{'t':" #t ",'type':'sample','at':[[1," #x "," #y "]]},"
#define ADA "{'t':0,'type':'spawn','id':1,'name':'Ada'},"
#define END "{'t':0,'type':'end'}"

/* The first is always the unvisited Horseshoe. */
static Moments find(const char *log, size_t expected_count) {
    Match match = written_match("a.json", MAP, log);
    Moments findings = {0};
    assert_true(findings_find(&findings, &match, &(Filter){0}, (Progress){0}));
    match_close(&match);
    assert_int_equal(findings.count, expected_count);
    assert_non_null(findings.items);
    return findings;
}

static void expect_nothing_in_routes(const char *log) {
    Moments findings = find(log, 1);
    moments_free(&findings);
}

TEST(an_unvisited_area_is_found_with_a_place_inside_it) {
    Moments findings = find(ADA AT(0, 0, 10) AT(20, 90, 10) END, 1);
    const WorldPoint pos = findings.items[0].pos;
    assert_string_equal(findings.items[0].text, "Nobody entered Horseshoe");
    assert_true(pos.x > 0 && pos.x < 9 && pos.y > 40 && pos.y < 49 && (pos.x < 2 || pos.x > 7 || pos.y < 42));
    moments_free(&findings);
}

TEST(shuffling_about_one_spot_is_one_stall) {
    Moments findings = find(
        ADA AT(0, 0, 10) AT(5, 50, 10) AT(15, 51, 10) AT(25, 50, 11) AT(35, 50, 10) AT(39, 90, 10) END, 2);
    const Moment *stall = &findings.items[1];
    assert_string_equal(stall->text, "Ada stalled for 30 s in Hall");
    assert_near((double)stall->start, 5000, 500);
    assert_near(stall->pos.x, 50, 1);
    moments_free(&findings);
}

TEST(a_short_pause_and_time_spent_dead_are_no_stalls) {
    expect_nothing_in_routes(ADA AT(0, 50, 10) AT(10, 50, 10) "{'t':10,'type':'despawn','id':1}," AT(
        60, 50, 10) AT(70, 50, 10) END);
}

TEST(going_back_the_same_way_is_a_backtrack_from_the_turn) {
    Moments findings = find(ADA AT(0, 10, 10) AT(10, 70, 10) AT(17, 30, 11) AT(20, 30, 28) END, 2);
    const Moment *backtrack = &findings.items[1];
    assert_int_equal(backtrack->kind, MOMENT_BACKTRACK);
    assert_near((double)backtrack->start, 10000, 600);
    assert_near((double)backtrack->end, 17000, 900);
    assert_near(backtrack->pos.x, 70, 3);
    assert_contains(backtrack->text, " m from Hall");
    moments_free(&findings);
}

TEST(a_loop_a_few_steps_back_and_a_teleport_home_are_no_backtracks) {
    expect_nothing_in_routes(ADA AT(0, 10, 5) AT(10, 70, 5) AT(13, 70, 25) AT(23, 10, 25) AT(26, 10, 5) END);
    expect_nothing_in_routes(ADA AT(0, 10, 5) AT(10, 70, 5) AT(12, 60, 5) AT(15, 60, 25) END);
    expect_nothing_in_routes(
        ADA AT(0, 10, 5) AT(10, 70, 5) "{'t':11,'type':'teleport','id':1,'pos':[10,5]}," AT(21, 70, 5) END);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_unvisited_area_is_found_with_a_place_inside_it),
        cmocka_unit_test(shuffling_about_one_spot_is_one_stall),
        cmocka_unit_test(a_short_pause_and_time_spent_dead_are_no_stalls),
        cmocka_unit_test(going_back_the_same_way_is_a_backtrack_from_the_turn),
        cmocka_unit_test(a_loop_a_few_steps_back_and_a_teleport_home_are_no_backtracks),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
