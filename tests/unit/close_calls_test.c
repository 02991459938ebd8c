#include "viewer/analysis/close_calls.h"

#include "tests/support/written_match.h"

/* At the origin it looks along +x, between the lines y = x and y = -x, to 10. So a near miss is within 1. */
#define CAMERA "{'t':0,'type':'camera','id':'c','pos':[0,0],'heading':0,'fov':90,'range':10,'team':'guards'},"
#define CUT_AT(t) "{'t':" #t ",'type':'cut','camera':'c'},"
#define AWAY_AT(t) "{'t':" #t ",'type':'cut','camera':null},"
#define AT(t, x, y) "{'t':" #t ",'type':'sample','at':[[1," #x "," #y "]]},"
#define END_AT(t) "{'t':" #t ",'type':'end'}"

typedef struct {
    CloseCallKind kind;
    Millis start, end;
    const char *text;
} Expected;

static void check(const char *header, const char *log, const Expected *expected, size_t count) {
    Match match = written_match("a.json", header, log);
    CloseCalls calls = {0};
    assert_true(close_calls_update(&calls, &match, (Progress){0}));
    assert_int_equal(calls.list.count, count);
    for (size_t i = 0; i < count && i < calls.list.count; i++) {
        const CloseCall *call = &calls.list.items[i];
        assert_int_equal(call->kind, expected[i].kind);
        assert_near((double)call->start, (double)expected[i].start, 3);
        assert_near((double)call->end, (double)expected[i].end, 3);
        assert_string_equal(close_call_describe(call, &match).text, expected[i].text);
    }
    close_calls_free(&calls);
    match_close(&match);
}

#define EXPECT(header, log, ...)                                                                             \
    check(header, log, (Expected[]){__VA_ARGS__}, sizeof((Expected[]){__VA_ARGS__}) / sizeof(Expected))
#define EXPECT_NONE(header, log) check(header, log, NULL, 0)

TEST(crossing_the_cone_is_one_sighting_and_no_near_miss) {
    EXPECT("", CAMERA CUT_AT(0) AT(0, 4, -10) AT(20, 4, 10) END_AT(20),
           {CLOSE_CALL_SEEN, 6000, 14000, "Seen 8.0 s"});
}

static bool count_report(void *count, double share_done) {
    (void)share_done;
    ++*(int *)count;
    return true;
}

TEST(two_samples_twenty_days_apart_take_few_looks) {
    Match match =
        written_match("a.json", "", CAMERA CUT_AT(0) AT(0, 4, -10) AT(1728000, 4, 10) END_AT(1728000));
    CloseCalls calls = {0};
    int reports = 0;
    assert_true(close_calls_update(&calls, &match, (Progress){count_report, &reports}));
    assert_int_equal(calls.list.count, 1);
    assert_near((double)calls.list.items[0].start, 0.3 * 1728000000, 50);
    assert_near((double)calls.list.items[0].end, 0.7 * 1728000000, 50);
    /* It reports every few dozen looks. Looking every 20 ms would give a million reports. */
    assert_in_range(reports, 1, 1000);
    close_calls_free(&calls);
    match_close(&match);
}

TEST(turning_back_short_of_the_range_is_a_near_miss_by_distance) {
    EXPECT("'unit':'m',", CAMERA CUT_AT(0) AT(0, 14.4, 0) AT(4, 10.4, 0) AT(8, 14.4, 0) END_AT(8),
           {CLOSE_CALL_NEAR_MISS, 3400, 4600, "Near miss by 0.4 m"});
}

TEST(leaving_the_view_just_before_the_cut_is_a_near_miss_by_time) {
    EXPECT("", CAMERA CUT_AT(6.2) AT(0, 5, 0) AT(10, 15, 0) END_AT(10),
           {CLOSE_CALL_NEAR_MISS, 4200, 5000, "Near miss by 1.2 s"});
}

TEST(entering_the_view_just_after_the_cut_away_is_a_near_miss_by_time) {
    EXPECT("", CAMERA CUT_AT(0) AWAY_AT(3.5) AT(0, 15, 0) AT(10, 5, 0) END_AT(10),
           {CLOSE_CALL_NEAR_MISS, 5000, 5500, "Near miss by 1.5 s"});
}

TEST(standing_in_view_across_the_cuts_is_only_a_sighting) {
    EXPECT("", CAMERA CUT_AT(5) CUT_AT(6) AWAY_AT(7) AT(0, 5, 0) END_AT(20),
           {CLOSE_CALL_SEEN, 5000, 7000, "Seen 2.0 s"});
}

TEST(a_cut_that_is_replaced_at_once_was_never_active) {
    EXPECT_NONE("", CAMERA CUT_AT(5) AWAY_AT(5) AT(0, 5, 0) END_AT(20));
}

TEST(behind_a_wall_is_neither_seen_nor_near) {
    EXPECT_NONE(WRITTEN_MAP("'walls':[{'points':[[5,-20],[5,20]]}]"),
                CAMERA CUT_AT(0) AT(0, 5.1, -8) AT(16, 5.1, 8) END_AT(16));
}

TEST(in_the_shadow_of_a_pillar_is_near) {
    /* The shadow's edge is y = x / 10, which is 0.8 / sqrt(1.01) from (8, 0). */
    EXPECT(WRITTEN_MAP("'walls':[{'points':[[5,-0.5],[5,0.5]]}]"), CAMERA CUT_AT(0) AT(0, 8, 0) END_AT(3),
           {CLOSE_CALL_NEAR_MISS, 0, 3000, "Near miss by 0.8"});
}

TEST(the_margin_is_measured_past_the_end_of_a_wall) {
    /* The wall hides (10, 0) from (10.4, 0). Past its end at (10.2, 0.3) the line meets the arc 0.76 away. */
    EXPECT(WRITTEN_MAP("'walls':[{'points':[[10.2,-3],[10.2,0.3]]}]"),
           CAMERA CUT_AT(0) AT(0, 10.4, 0) END_AT(3), {CLOSE_CALL_NEAR_MISS, 0, 3000, "Near miss by 0.8"});
}

TEST(its_own_team_and_other_kinds_have_no_close_calls) {
    EXPECT_NONE("", CAMERA CUT_AT(0) "{'t':0,'type':'spawn','id':1,'team':'guards','pos':[5,0]},"
                                     "{'t':0,'type':'spawn','id':2,'kind':'npc','pos':[5,0]}," END_AT(5));
}

TEST(a_teleport_across_the_cone_is_not_seen) {
    EXPECT_NONE("",
                CAMERA CUT_AT(0) AT(0, 4, -10) "{'t':5,'type':'teleport','id':1,'pos':[4,10]}," END_AT(9));
}

TEST(a_sighting_ends_with_the_life) {
    EXPECT("", CAMERA CUT_AT(0) AT(1, 5, 0) "{'t':2,'type':'despawn','id':1}," AT(4, 5, 0) END_AT(9),
           {CLOSE_CALL_SEEN, 1000, 2000, "Seen 1.0 s"}, {CLOSE_CALL_SEEN, 4000, 9000, "Seen 5.0 s"});
}

TEST(a_dash_through_the_cone_between_two_looks_is_still_a_sighting) {
    EXPECT("", CAMERA CUT_AT(0) AT(1, 1, -20) AT(1.1, 1, 20) END_AT(2),
           {CLOSE_CALL_SEEN, 1048, 1053, "Seen 0.01 s"});
}

TEST(a_camera_that_turns_away_stops_seeing) {
    EXPECT("", CAMERA CUT_AT(0) AT(0, 5, 0) "{'t':3,'type':'camera','id':'c','heading':180}," END_AT(9),
           {CLOSE_CALL_SEEN, 0, 3000, "Seen 3.0 s"});
}

TEST(a_carried_camera_sees_others_but_not_its_carrier) {
    EXPECT("",
           "{'t':0,'type':'camera','id':'c','follow':2,'fov':90,'range':10}," CUT_AT(0) AT(
               0, 15,
               0) "{'t':0,'type':'sample','at':[[2,0,0,0,0]]},{'t':10,'type':'sample','at':[[2,10,0,0,0]]}",
           {CLOSE_CALL_SEEN, 5000, 10000, "Seen 5.0 s"});
}

TEST(a_carried_camera_sees_from_its_carriers_first_point_on_for_weeks) {
    EXPECT("",
           "{'t':0,'type':'camera','id':'c','follow':2,'fov':90,'range':10}," CUT_AT(0)
               AT(0, 5, 0) "{'t':3,'type':'sample','at':[[2,0,0,0,0]]}," END_AT(1700000),
           {CLOSE_CALL_SEEN, 3000, 1700000000, "Seen 1699997 s"});
}

TEST(a_camera_sees_only_its_own_floor) {
    EXPECT(
        WRITTEN_MAP("'floors':[{'name':'Ground','min':-1,'max':3},{'name':'Upper','min':3,'max':9}]"),
        CAMERA CUT_AT(0) "{'t':0,'type':'sample','at':[[1,5,0,6]]},{'t':6,'type':'sample','at':[[1,5,0,0]]}",
        {CLOSE_CALL_SEEN, 3000, 6000, "Seen 3.0 s"});
}

TEST(cancelling_fails_and_leaves_nothing) {
    Match match = written_match("a.json", "", CAMERA CUT_AT(0) AT(0, 5, 0) END_AT(9));
    CloseCalls calls = {0};
    assert_false(close_calls_update(&calls, &match, (Progress){always_cancel, NULL}));
    assert_int_equal(calls.list.count, 0);
    assert_true(close_calls_update(&calls, &match, (Progress){0}));
    assert_int_equal(calls.list.count, 1);
    close_calls_free(&calls);
    match_close(&match);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(crossing_the_cone_is_one_sighting_and_no_near_miss),
        cmocka_unit_test(two_samples_twenty_days_apart_take_few_looks),
        cmocka_unit_test(turning_back_short_of_the_range_is_a_near_miss_by_distance),
        cmocka_unit_test(leaving_the_view_just_before_the_cut_is_a_near_miss_by_time),
        cmocka_unit_test(entering_the_view_just_after_the_cut_away_is_a_near_miss_by_time),
        cmocka_unit_test(standing_in_view_across_the_cuts_is_only_a_sighting),
        cmocka_unit_test(a_cut_that_is_replaced_at_once_was_never_active),
        cmocka_unit_test(behind_a_wall_is_neither_seen_nor_near),
        cmocka_unit_test(in_the_shadow_of_a_pillar_is_near),
        cmocka_unit_test(the_margin_is_measured_past_the_end_of_a_wall),
        cmocka_unit_test(its_own_team_and_other_kinds_have_no_close_calls),
        cmocka_unit_test(a_teleport_across_the_cone_is_not_seen),
        cmocka_unit_test(a_sighting_ends_with_the_life),
        cmocka_unit_test(a_dash_through_the_cone_between_two_looks_is_still_a_sighting),
        cmocka_unit_test(a_camera_that_turns_away_stops_seeing),
        cmocka_unit_test(a_carried_camera_sees_others_but_not_its_carrier),
        cmocka_unit_test(a_carried_camera_sees_from_its_carriers_first_point_on_for_weeks),
        cmocka_unit_test(a_camera_sees_only_its_own_floor),
        cmocka_unit_test(cancelling_fails_and_leaves_nothing),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
