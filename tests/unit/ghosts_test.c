#include "viewer/analysis/ghosts.h"

#include "tests/support/written_match.h"
#include "viewer/analysis/palette.h"

/* Ada walks along y = 0, dies at 4 and is back from 6 on, along y = 9. */
#define FIRST_LOG                                                                                            \
    "{'t':0,'type':'spawn','id':7,'name':'Ada','team':'red','pos':[0,0],'heading':90},"                      \
    "{'t':0,'type':'spawn','id':8,'kind':'npc','pos':[5,5]},{'t':0,'type':'cut','camera':'c'},"              \
    "{'t':1,'type':'state','id':7,'name':'health','value':50},{'t':2,'type':'event','name':'Alarm'},"        \
    "{'t':3,'type':'event','name':'Hit','subject':8,'object':7,'data':{'damage':5}},"                        \
    "{'t':4,'type':'despawn','id':7,'pos':[4,0]},{'t':6,'type':'spawn','id':7,'pos':[0,9]},"                 \
    "{'t':10,'type':'sample','at':[[7,4,9]]}"
/* Bo walks along y = 1, and jumps at 3. */
#define SECOND_LOG                                                                                           \
    "{'t':0,'type':'spawn','id':7,'name':'Bo','team':'blue','pos':[0,1]},"                                   \
    "{'t':3,'type':'teleport','id':7,'from':[3,1],'pos':[20,1]},{'t':5,'type':'event','name':'Alarm'},"      \
    "{'t':7,'type':'sample','at':[[7,24,1]]}"

typedef struct {
    Ghosts ghosts;
    Match match;
    Problems problems;
    bool merged;
} Haunt;

/* Closes the sources, as the merged match must not need them. */
static Haunt merge(Match first, Match second, GhostOptions options) {
    Haunt haunt = {0};
    haunt.merged = ghosts_merge(&haunt.ghosts, &haunt.match, (const Match *[]){&first, &second}, 2, &options,
                                (Progress){0}, &haunt.problems);
    match_close(&first);
    match_close(&second);
    return haunt;
}

static Haunt merge_usual(GhostOptions options) {
    return merge(written_match("a.json", "'tags':{'build':'1'},", FIRST_LOG),
                 written_match("b.json", "", SECOND_LOG), options);
}

static void release(Haunt *haunt) {
    ghosts_free(&haunt->ghosts);
    match_close(&haunt->match);
}

static Pose pose_of(const Haunt *haunt, EntityId id, Millis t) {
    const Entity *entity = replay_entity(&haunt->match.replay, id);
    assert_non_null(entity);
    return entity_pose(entity, t);
}

TEST(players_of_both_matches_move_as_they_did_with_no_cuts) {
    Haunt haunt = merge_usual((GhostOptions){0});
    assert_int_equal(haunt.ghosts.list.count, 2);
    assert_int_equal(haunt.match.replay.duration, 10000);
    assert_int_equal(haunt.match.replay.cuts.count, 0);
    assert_near(pose_of(&haunt, 0, 2500).pos.x, 2.5, 1e-9);
    assert_near(pose_of(&haunt, 0, 2500).heading_deg, 90, 1e-6);
    assert_null(pose_of(&haunt, 0, 5000).life);
    assert_near(pose_of(&haunt, 0, 10000).pos.y, 9, 0);
    assert_near(pose_of(&haunt, 1, 2999).pos.x, 2.999, 1e-9);
    assert_near(pose_of(&haunt, 1, 3000).pos.x, 20, 0);
    assert_null(pose_of(&haunt, 1, 8000).life);
    release(&haunt);
}

TEST(states_and_events_come_along_in_their_places) {
    Haunt haunt = merge_usual((GhostOptions){0});
    const Replay *replay = &haunt.match.replay;
    const Entity *ada = &replay->entities.items[0];
    const Value *health = entity_state(ada, &ada->states.items[0], 2000);
    assert_non_null(health);
    assert_near(health->number, 50, 0);
    assert_null(entity_state(ada, &ada->states.items[0], 7000));
    assert_int_equal(replay->events.count, 3);
    const Event *hit = &replay->events.items[1];
    WorldPoint pos;
    assert_int_equal(hit->subject.id, NOBODY);
    assert_true(event_participant_position(replay, hit, hit->object, &pos));
    assert_near(pos.x, 3, 1e-9);
    assert_string_equal(hit->data[0].name, "damage");
    release(&haunt);
}

TEST(aligning_on_an_event_keeps_every_start_and_leads_back_to_the_moment) {
    Haunt haunt = merge_usual((GhostOptions){.filter = {.align = ALIGN_EVENT, .align_event = "Alarm"}});
    assert_int_equal(haunt.ghosts.zero, 5000);
    assert_int_equal(haunt.match.replay.duration, 13000);
    assert_near(pose_of(&haunt, 0, 5000).pos.x, 2, 1e-9);
    assert_near(pose_of(&haunt, 1, 5000).pos.x, 22, 1e-9);
    assert_int_equal(5000 + haunt.ghosts.list.items[0].offset, 2000);
    assert_int_equal(haunt.ghosts.list.items[1].source, 1);
    assert_int_equal(haunt.ghosts.list.items[1].id, 7);
    release(&haunt);
}

TEST(a_match_without_the_event_is_left_out_with_a_warning) {
    Haunt haunt = merge_usual((GhostOptions){.filter = {.align = ALIGN_EVENT, .align_event = "Hit"}});
    assert_int_equal(haunt.ghosts.match_count, 1);
    assert_contains(haunt.problems.first[SEVERITY_WARNING], "b.json: left out");
    release(&haunt);
}

TEST(aligning_on_life_starts_every_life_at_zero) {
    Haunt haunt = merge_usual((GhostOptions){.filter = {.align = ALIGN_LIFE}});
    assert_int_equal(haunt.ghosts.list.count, 3);
    assert_int_equal(haunt.match.replay.duration, 7000);
    assert_int_equal(haunt.ghosts.list.items[1].offset, 6000);
    assert_near(pose_of(&haunt, 1, 1000).pos.x, 1, 1e-9);
    assert_near(pose_of(&haunt, 1, 1000).pos.y, 9, 0);
    assert_int_equal(haunt.ghosts.legend.items[0].count, 2);
    release(&haunt);
}

TEST(ghosts_take_the_colour_of_their_team_match_or_tag) {
    const char *const labels[][2] = {{"red", "blue"}, {"a.json", "b.json"}, {"build 1", "no build"}};
    for (GhostColoring by = COLOR_BY_TEAM; by <= COLOR_BY_TAG; by++) {
        Haunt haunt = merge_usual((GhostOptions){.color_by = by, .color_tag = "build"});
        assert_int_equal(haunt.ghosts.legend.count, 2);
        for (EntityId id = 0; id < 2; id++) {
            assert_string_equal(haunt.ghosts.legend.items[id].label, labels[by][id]);
            assert_int_equal(pose_of(&haunt, id, 0).life->description.color, palette_color(id));
        }
        release(&haunt);
    }
}

TEST(other_kinds_join_when_asked_for) {
    Haunt haunt = merge_usual((GhostOptions){.filter = {.every_kind = true}});
    assert_int_equal(haunt.ghosts.list.count, 3);
    assert_int_equal(haunt.match.replay.events.items[1].subject.id, 1);
    release(&haunt);
}

TEST(different_maps_are_refused_unless_mixing_is_asked_for) {
    for (int32_t mix = 0; mix < 2; mix++) {
        Haunt haunt =
            merge(written_match("a.json", "'map':'museum',", FIRST_LOG),
                  written_match("b.json", "'map':'football',", SECOND_LOG), (GhostOptions){.mix_maps = mix});
        assert_int_equal(haunt.merged, mix);
        assert_int_equal(haunt.match.has_map, mix);
        if (!mix) assert_contains(haunt.problems.first[SEVERITY_ERROR], "--mix-maps");
        release(&haunt);
    }
}

TEST(a_map_whose_wall_has_moved_is_another_map) {
    Haunt haunt = merge(
        written_match("a.json", WRITTEN_MAP("'name':'M','walls':[{'points':[[0,0],[1,1]]}]"), FIRST_LOG),
        written_match("b.json", WRITTEN_MAP("'name':'M','walls':[{'points':[[0,1],[1,0]]}]"), FIRST_LOG),
        (GhostOptions){0});
    assert_contains(haunt.problems.first[SEVERITY_ERROR], "b.json: its map, M, differs from that of a.json");
    release(&haunt);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(players_of_both_matches_move_as_they_did_with_no_cuts),
        cmocka_unit_test(states_and_events_come_along_in_their_places),
        cmocka_unit_test(aligning_on_an_event_keeps_every_start_and_leads_back_to_the_moment),
        cmocka_unit_test(a_match_without_the_event_is_left_out_with_a_warning),
        cmocka_unit_test(aligning_on_life_starts_every_life_at_zero),
        cmocka_unit_test(ghosts_take_the_colour_of_their_team_match_or_tag),
        cmocka_unit_test(other_kinds_join_when_asked_for),
        cmocka_unit_test(different_maps_are_refused_unless_mixing_is_asked_for),
        cmocka_unit_test(a_map_whose_wall_has_moved_is_another_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
