/* The rules for what the world looks like at a time, one by one. */
#include "tests/support/replay_samples.h"
#include "tests/support/testing.h"
#include "viewer/playback/match.h"

static int make_match(void **state) {
    *state = calloc(1, sizeof(Match));
    return *state ? 0 : -1;
}

static int free_match(void **state) {
    match_close(*state);
    free(*state);
    return 0;
}

static const Replay *play_with(void **state, const char *header, const char *records) {
    Match *match = *state;
    char text[4096];
    text_format(text, sizeof text, "{'format':'trailback','version':1,%s'log':[%s]}", header, records);
    char *json = sample_requote(text);
    Problems problems = {0};
    Source *source = source_open_memory("match.json", json, strlen(json), &problems);
    match_close(match);
    assert_true(match_open_source(match, source, &(MatchOptions){0}, &problems));
    assert_int_equal(problems.counts[SEVERITY_WARNING] + problems.counts[SEVERITY_DEPARTURE], 0);
    source_close(source);
    free(json);
    return &match->replay;
}

static const Replay *play(void **state, const char *records) {
    return play_with(state, "", records);
}

static Pose pose(const Replay *replay, Millis t) {
    return entity_pose(replay_entity(replay, 1), t);
}

static double x_at(const Replay *replay, Millis t) {
    return pose(replay, t).placed ? pose(replay, t).pos.x : NAN;
}

static double health(const Replay *replay, Millis t) {
    const Entity *entity = replay_entity(replay, 1);
    const Value *value = entity_state(entity, &entity->states.items[0], t);
    return value ? value->number : -1;
}

static double event_x(const Replay *replay, size_t index) {
    WorldPoint pos;
    return event_position(replay, &replay->events.items[index], &pos) ? pos.x : -1;
}

static bool track_append(Track *track, const TrackPoint *point) {
    assert(point->t >= INT32_MIN && point->t <= INT32_MAX);
    const uint32_t microdeg = track_microdegrees(point->heading_deg);
    return track_append_head(
        track, (PointHead){(int32_t)point->t, microdeg & TRACK_NO_HEADING, point->starts_run}, point->pos);
}

TEST(times_round_to_the_nearest_millisecond) {
    const Replay *replay =
        play(state, "{'t':1.0004,'type':'cut','camera':'a'},{'t':1.0005,'type':'cut','camera':'b'},"
                    "{'t':1727999.9995,'type':'end'}");
    assert_int_equal(replay->cuts.items[0].t, 1000);
    assert_int_equal(replay->cuts.items[1].t, 1001);
    assert_int_equal(replay->duration, 1728000000);
}

TEST(records_apply_by_time_and_then_by_place_in_the_file) {
    const Replay *replay = play(state, "{'t':4,'type':'sample','at':[[1,8,0]]},"
                                       "{'t':1.0002,'type':'state','id':1,'name':'health','value':5},"
                                       "{'t':1.0001,'type':'state','id':1,'name':'health','value':6},"
                                       "{'t':0,'type':'sample','at':[[1,0,0]]},{'t':9,'type':'future'}");
    assert_near(x_at(replay, 1000), 2, 0);
    assert_near(health(replay, 1000), 6, 0);
    assert_int_equal(replay->duration, 4000);
}

TEST(an_entity_is_present_from_its_spawn_up_to_its_despawn) {
    const Replay *replay =
        play(state, "{'t':1,'type':'spawn','id':1,'pos':[0,0]},{'t':3,'type':'despawn','id':1,'pos':[4,0]}");
    assert_null(pose(replay, 999).life);
    assert_near(x_at(replay, 1000), 0, 0);
    assert_near(x_at(replay, 2999), 3.998, 1e-12);
    assert_null(pose(replay, 3000).life);
}

TEST(a_sample_or_teleport_of_an_absent_id_starts_a_life) {
    const Replay *replay =
        play(state, "{'t':1,'type':'sample','at':[[1,5,0]]},{'t':2,'type':'despawn','id':1},"
                    "{'t':3,'type':'teleport','id':1,'from':[7,0],'pos':[9,0]}");
    assert_near(x_at(replay, 1999), 5, 0);
    assert_null(pose(replay, 2500).life);
    assert_near(x_at(replay, 3000), 9, 0);
    assert_int_equal(replay_entity(replay, 1)->track.count, 2);
}

TEST(a_spawn_of_a_present_id_begins_another_life_with_no_slide) {
    const Replay *replay = play(state, "{'t':0,'type':'spawn','id':1,'pos':[1,0],'heading':90},"
                                       "{'t':2,'type':'spawn','id':1,'pos':[50,0]}");
    assert_near(x_at(replay, 1999), 1, 0);
    assert_near(x_at(replay, 2000), 50, 0);
    assert_true(isnan(pose(replay, 2000).heading_deg));
    assert_int_equal(replay_entity(replay, 1)->lives.count, 2);
}

TEST(a_despawn_of_an_absent_id_is_ignored) {
    const Replay *replay =
        play(state, "{'t':0,'type':'despawn','id':7,'pos':[1,1]},{'t':0,'type':'sample','at':[[1,5,0]]},"
                    "{'t':1,'type':'despawn','id':1},{'t':2,'type':'despawn','id':1,'pos':[9,9]}");
    assert_null(replay_entity(replay, 7));
    assert_null(pose(replay, 1500).life);
    assert_int_equal(replay->point_count, 1);
}

TEST(descriptions_carry_over_from_the_previous_life) {
    const Replay *replay =
        play(state, "{'t':0,'type':'spawn','id':1,'name':'Ada','team':'red','kind':'npc','color':'#102030',"
                    "'radius':2,'owner':0},{'t':1,'type':'spawn','id':1,'team':'blue'},"
                    "{'t':2,'type':'despawn','id':1},{'t':3,'type':'sample','at':[[1,0,0],[2,0,0]]}");
    const Description last = pose(replay, 3000).life->description;
    assert_string_equal(pose(replay, 0).life->description.team, "red");
    assert_string_equal(last.name, "Ada");
    assert_string_equal(last.team, "blue");
    assert_true(last.kind == KIND_NPC && last.color == 0xff102030 && last.radius == 2 && last.owner == 0);
    assert_int_equal(entity_pose(replay_entity(replay, 2), 3000).life->description.kind, KIND_PLAYER);
}

TEST(states_hold_until_the_next_and_end_with_the_life) {
    const Replay *replay =
        play(state, "{'t':0,'type':'state','id':1,'name':'health','value':100},"
                    "{'t':0,'type':'spawn','id':1},{'t':1,'type':'state','id':1,'name':'health','value':40},"
                    "{'t':2,'type':'despawn','id':1},{'t':2,'type':'state','id':1,'name':'health','value':0},"
                    "{'t':3,'type':'spawn','id':1},{'t':4,'type':'state','id':1,'name':'health','value':90},"
                    "{'t':5,'type':'state','id':1,'name':'health','value':null}");
    const double expected[] = {100, 40, -1, -1, 90, -1};
    for (Millis second = 0; second < 6; second++)
        assert_near(health(replay, second * 1000), expected[second], 0);
}

TEST(it_has_no_position_before_its_first_point_and_stands_still_after_its_last) {
    const Replay *replay =
        play(state, "{'t':0,'type':'spawn','id':1},{'t':1,'type':'sample','at':[[1,2,4,6]]},"
                    "{'t':3,'type':'sample','at':[[1,4,0,7]]},{'t':9,'type':'end'}");
    assert_true(pose(replay, 999).life && !pose(replay, 999).placed);
    const WorldPoint between = pose(replay, 1500).pos;
    assert_true(between.x == 2.5 && between.y == 3 && between.z == 6.25);
    assert_near(x_at(replay, 9000), 4, 0);
}

TEST(of_points_at_one_time_the_first_ends_the_way_and_the_last_is_the_position) {
    const Replay *replay =
        play(state, "{'t':0,'type':'sample','at':[[1,0,0]]},{'t':1,'type':'sample','at':[[1,10,0],[1,15,0]]},"
                    "{'t':1,'type':'sample','at':[[1,20,0]]},{'t':2,'type':'sample','at':[[1,30,0]]}");
    assert_near(x_at(replay, 500), 5, 0);
    assert_near(x_at(replay, 1000), 20, 0);
    assert_near(x_at(replay, 1500), 25, 0);
}

TEST(a_teleport_is_a_jump_from_where_it_says_or_from_the_last_point) {
    const Replay *replay = play(
        state, "{'t':0,'type':'sample','at':[[1,0,0,0,45]]},{'t':1,'type':'teleport','id':1,'pos':[100,0]},"
               "{'t':2,'type':'teleport','id':1,'from':[110,0],'pos':[-5,0]}");
    assert_near(x_at(replay, 999), 0, 0);
    assert_near(x_at(replay, 1000), 100, 0);
    assert_near(x_at(replay, 1500), 105, 0);
    assert_near(x_at(replay, 2000), -5, 0);
    assert_near(pose(replay, 2000).heading_deg, 45, 0);
    assert_int_equal(replay->teleport_count, 2);
}

TEST(a_heading_is_null_until_given_and_then_kept) {
    const Replay *replay =
        play(state, "{'t':0,'type':'sample','at':[[1,0,0]]},{'t':1,'type':'sample','at':[[1,0,0,0,-90]]},"
                    "{'t':2,'type':'sample','at':[[1,0,0]]},{'t':3,'type':'sample','at':[[1,0,0,0,720]]}");
    assert_true(isnan(pose(replay, 999).heading_deg));
    assert_near(pose(replay, 1500).heading_deg, 270, 0);
    assert_near(pose(replay, 2500).heading_deg, 315, 0);
    assert_near(pose(replay, 3000).heading_deg, 0, 0);
}

TEST(a_heading_turns_by_the_shorter_arc_and_a_half_turn_is_positive) {
    static const struct {
        const char *from, *to;
        double midway;
    } TURNS[] = {{"350", "10", 0}, {"10", "340", 355}, {"1", "-303", 29},
                 {"0", "180", 90}, {"180", "0", 270},  {"270.1", "90.1", 0.1}};
    for (size_t i = 0; i < COUNT_OF(TURNS); i++) {
        char records[256];
        text_format(records, sizeof records,
                    "{'t':0,'type':'spawn','id':1,'pos':[0,0],'heading':%s},{'t':2,'type':'sample','at':[[1,"
                    "0,0,0,%s]]}",
                    TURNS[i].from, TURNS[i].to);
        assert_near(pose(play(state, records), 1000).heading_deg, TURNS[i].midway, 1e-9);
    }
}

TEST(two_numbers_lie_in_the_plane_of_the_axes) {
    const char *records = "{'t':0,'type':'sample','at':[[1,2,3]]}";
    const char *const headers[] = {"'axes':'x-z',",
                                   "'map':{'format':'trailback-map','version':1,'axes':'xz'},"};
    for (size_t i = 0; i < COUNT_OF(headers); i++) {
        const WorldPoint pos = pose(play_with(state, headers[i], records), 0).pos;
        assert_true(pos.x == 2 && pos.y == 0 && pos.z == 3);
    }
    assert_near(pose(play_with(state, "'axes':'x-y',", records), 0).pos.y, 3, 0);
}

TEST(positions_are_kept_exactly_however_far_or_fine) {
    const Replay *replay = play(
        state,
        "{'t':0,'type':'sample','at':[[1,1999999.999,0]]},{'t':1,'type':'sample','at':[[1,10000000.001,0]]},"
        "{'t':2,'type':'sample','at':[[1,0.326481234567,0]]},{'t':3,'type':'sample','at':[[1,-1e9,0]]}");
    const double expected[] = {1999999.999, 10000000.001, 0.326481234567, -1e9};
    for (Millis second = 0; second < 4; second++)
        assert_near(x_at(replay, second * 1000), expected[second], 0);
}

TEST(an_event_is_at_its_pos_else_its_object_else_its_subject) {
    const Replay *replay = play(
        state, "{'t':0,'type':'sample','at':[[1,10,0],[2,20,0]]},"
               "{'t':1,'type':'event','name':'a','subject':1,'object':2,'pos':[5,0]},"
               "{'t':1,'type':'event','name':'a','subject':1,'object':2},"
               "{'t':1,'type':'event','name':'a','subject':1,'object':9},{'t':1,'type':'event','name':'a'},"
               "{'t':2,'type':'sample','at':[[1,12,0],[2,24,0]]}");
    const double expected[] = {5, 22, 11, -1};
    for (size_t i = 0; i < COUNT_OF(expected); i++) assert_near(event_x(replay, i), expected[i], 0);
}

TEST(an_event_sees_the_world_as_it_stood_at_its_place_in_the_order) {
    const Replay *replay = play(
        state, "{'t':0,'type':'spawn','id':1,'pos':[1,0]},{'t':1,'type':'event','name':'a','object':1},"
               "{'t':1,'type':'teleport','id':1,'pos':[50,0]},{'t':1,'type':'event','name':'a','object':1},"
               "{'t':2,'type':'despawn','id':1,'pos':[51,0]},{'t':3,'type':'event','name':'a','object':1},"
               "{'t':3,'type':'spawn','id':1,'pos':[99,0]}");
    const double expected[] = {1, 50, 51};
    for (size_t i = 0; i < COUNT_OF(expected); i++) assert_near(event_x(replay, i), expected[i], 0);
}

TEST(every_event_is_a_highlight_unless_some_are_marked) {
    const Replay *replay = play(state, "{'t':0,'type':'event','name':'a'}");
    assert_true(event_is_highlight(replay, &replay->events.items[0]));
    replay = play(state, "{'t':0,'type':'event','name':'a'},{'t':1,'type':'event','name':'b','key':true}");
    assert_false(event_is_highlight(replay, &replay->events.items[0]));
    assert_true(event_is_highlight(replay, &replay->events.items[1]));
}

TEST(camera_changes_step_and_null_clears_a_field_even_of_the_map) {
    play_with(state,
              "'map':{'format':'trailback-map','version':1,'cameras':[{'id':'a','pos':[1,2],'width':30}]},",
              "{'t':1,'type':'camera','id':'a','heading':10,'fov':60,'range':9},"
              "{'t':2,'type':'camera','id':'a','heading':90,'width':null},{'t':3,'type':'camera','id':'a','"
              "fov':null}");
    assert_false(match_camera(*state, 0, 999).has_cone);
    const CameraPose before = match_camera(*state, 0, 1999), after = match_camera(*state, 0, 2000);
    assert_true(before.has_cone && before.cone.heading_deg == 10 && before.width == 30 &&
                before.cone.apex.b == 2);
    assert_true(after.has_cone && after.cone.heading_deg == 90 && after.width == 0);
    assert_false(match_camera(*state, 0, 3000).has_cone);
}

TEST(a_following_camera_takes_the_entitys_pose_and_holds_its_last) {
    play(state, "{'t':0,'type':'camera','id':'a','pos':[-1,-1],'heading':5,'follow':1},"
                "{'t':1,'type':'sample','at':[[1,0,0,0,80]]},{'t':2,'type':'sample','at':[[1,4,0,0,100]]},"
                "{'t':3,'type':'despawn','id':1},{'t':5,'type':'camera','id':'a','follow':null}");
    const double expected[][3] = {{0, -1, 5}, {1500, 2, 90}, {4000, 4, 100}, {5000, -1, 5}};
    for (size_t i = 0; i < COUNT_OF(expected); i++) {
        const CameraPose camera = match_camera(*state, 0, (Millis)expected[i][0]);
        assert_near(camera.cone.apex.a, expected[i][1], 0);
        assert_near(camera.cone.heading_deg, expected[i][2], 0);
    }
}

TEST(a_cut_applies_at_its_millisecond_even_to_a_camera_that_nothing_defines) {
    play(state, "{'t':0.133,'type':'cut','camera':'ghost'},{'t':0.134,'type':'cut','camera':null}");
    assert_int_equal(match_active_camera(*state, 132), NO_INDEX);
    assert_int_equal(match_active_camera(*state, 134), NO_INDEX);
    const CameraPose camera = match_camera(*state, match_active_camera(*state, 133), 133);
    assert_string_equal(camera.label, "ghost");
    assert_false(camera.placed);
}

TEST(finding_a_time_in_a_track_agrees_with_counting) {
    Random random = {1};
    Track track = {0};
    for (Millis t = 0; track.count < 300;) {
        t += random_below(&random, 10) == 0 ? random_below(&random, 90) : random_below(&random, 3);
        assert_true(track_append(&track, &(TrackPoint){.t = t}));
    }
    size_t counted = 0;
    for (Millis t = -1; t <= track_time(&track, track.count - 1) + 1; t++) {
        while (counted < track.count && track_time(&track, counted) <= t) counted++;
        assert_int_equal(track_count_until(&track, t), counted);
    }
    track_free(&track);
}

#define WITH_MATCH(test) cmocka_unit_test_setup_teardown(test, make_match, free_match)

int main(void) {
    const struct CMUnitTest tests[] = {
        WITH_MATCH(times_round_to_the_nearest_millisecond),
        WITH_MATCH(records_apply_by_time_and_then_by_place_in_the_file),
        WITH_MATCH(an_entity_is_present_from_its_spawn_up_to_its_despawn),
        WITH_MATCH(a_sample_or_teleport_of_an_absent_id_starts_a_life),
        WITH_MATCH(a_spawn_of_a_present_id_begins_another_life_with_no_slide),
        WITH_MATCH(a_despawn_of_an_absent_id_is_ignored),
        WITH_MATCH(descriptions_carry_over_from_the_previous_life),
        WITH_MATCH(states_hold_until_the_next_and_end_with_the_life),
        WITH_MATCH(it_has_no_position_before_its_first_point_and_stands_still_after_its_last),
        WITH_MATCH(of_points_at_one_time_the_first_ends_the_way_and_the_last_is_the_position),
        WITH_MATCH(a_teleport_is_a_jump_from_where_it_says_or_from_the_last_point),
        WITH_MATCH(a_heading_is_null_until_given_and_then_kept),
        WITH_MATCH(a_heading_turns_by_the_shorter_arc_and_a_half_turn_is_positive),
        WITH_MATCH(two_numbers_lie_in_the_plane_of_the_axes),
        WITH_MATCH(positions_are_kept_exactly_however_far_or_fine),
        WITH_MATCH(an_event_is_at_its_pos_else_its_object_else_its_subject),
        WITH_MATCH(an_event_sees_the_world_as_it_stood_at_its_place_in_the_order),
        WITH_MATCH(every_event_is_a_highlight_unless_some_are_marked),
        WITH_MATCH(camera_changes_step_and_null_clears_a_field_even_of_the_map),
        WITH_MATCH(a_following_camera_takes_the_entitys_pose_and_holds_its_last),
        WITH_MATCH(a_cut_applies_at_its_millisecond_even_to_a_camera_that_nothing_defines),
        WITH_MATCH(finding_a_time_in_a_track_agrees_with_counting),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
