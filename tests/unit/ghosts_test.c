#include "viewer/analysis/ghosts.h"

#include "tests/support/replay_samples.h"
#include "tests/support/written_match.h"
#include "viewer/analysis/palette.h"
#include "viewer/analysis/team_color.h"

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
            const Color color = by == COLOR_BY_TEAM ? team_color(&haunt.match.replay, id) : palette_color(id);
            assert_int_equal(pose_of(&haunt, id, 0).life->description.color, color);
            assert_int_equal(haunt.ghosts.legend.items[id].color, color);
        }
        release(&haunt);
    }
}

/* Cy picks up a flag at 1 and changes sides at 2. At 4 a rocket of Di's kills him. */
#define STORY_LOG                                                                                            \
    "{'t':0,'type':'team','name':'a','label':'Amber','color':'#102030'},"                                    \
    "{'t':0,'type':'spawn','id':5,'name':'Cy','team':'b','icon':'bolt','max_health':80,'pos':[0,0]},"        \
    "{'t':0,'type':'spawn','id':6,'name':'Di','team':'b','pos':[9,9]},"                                      \
    "{'t':0,'type':'spawn','id':7,'kind':'object','pos':[1,0]},{'t':0,'type':'state','id':5,'name':'health'" \
    ",'value':40},"                                                                                          \
    "{'t':1,'type':'describe','id':7,'carried_by':5},{'t':2,'type':'describe','id':5,'team':'a'},"           \
    "{'t':3,'type':'spawn','id':8,'kind':'projectile','owner':6,'pos':[9,9]},"                               \
    "{'t':4,'type':'event','name':'Kill','subject':8,'object':5,'icon':'star','caption':'Boom'},"            \
    "{'t':4,'type':'despawn','id':5,'pos':[4,0],'died':true},{'t':6,'type':'event','name':'Died','subject':" \
    "6,'object':5}"

static Haunt merge_story(Filter filter) {
    return merge(written_match("a.json", "", SECOND_LOG), written_match("b.json", "", STORY_LOG),
                 (GhostOptions){.filter = filter});
}

TEST(a_ghost_keeps_its_looks_its_health_and_its_death) {
    Haunt haunt = merge_story((Filter){0});
    const Replay *replay = &haunt.match.replay;
    Story story = {0};
    assert_true(story_build(&story, replay));
    assert_int_equal(replay->life_count, 3);
    const Description *cy = &pose_of(&haunt, 1, 3000).life->description;
    assert_string_equal(cy->icon, "bolt");
    assert_int_equal(cy->color, COLOR_OPAQUE(0x102030));
    assert_string_equal(ARRAY_LAST(haunt.ghosts.legend).label, "Amber");
    assert_near(story_health(&story, replay_entity(replay, 1), 3000), 0.5, 0);
    assert_int_equal(story.deaths.count, 2);
    assert_true(story.deaths.items[0].is_kill && story.deaths.items[0].killer == 2);
    assert_string_equal(replay->events.items[0].icon, "star");
    assert_string_equal(replay->events.items[0].caption, "Boom");
    story_free(&story);
    release(&haunt);
}

TEST(owners_and_carriers_become_their_ghosts) {
    Haunt haunt = merge_story((Filter){.every_kind = true});
    assert_int_equal(pose_of(&haunt, 3, 500).life->carried_by, NOBODY);
    assert_int_equal(pose_of(&haunt, 3, 1500).life->carried_by, 1);
    assert_int_equal(pose_of(&haunt, 4, 3500).life->description.owner, 2);
    release(&haunt);
}

TEST(a_described_life_is_one_aligned_ghost_and_its_death_stays_its_own) {
    Haunt haunt = merge_story((Filter){.align = ALIGN_LIFE});
    Story story = {0};
    assert_true(story_build(&story, &haunt.match.replay));
    assert_int_equal(haunt.ghosts.list.count, 3);
    assert_int_equal(story.deaths.count, 2);
    assert_int_equal(story.deaths.items[1].victim, 2);
    story_free(&story);
    release(&haunt);
}

static const Value *first_state(const Entity *entity, Millis t) {
    for (size_t i = 0; i < entity->states.count; i++) {
        if (text_equal(entity->states.items[i].name, "s0"))
            return entity_state(entity, &entity->states.items[i], t);
    }
    return NULL;
}

static void assert_haunts_alike(const Scope *scope, const Entity *entity, const Entity *ghost) {
    for (Millis t = 0; t < scope->match->replay.duration; t += 5) {
        const Pose a = entity_pose(entity, t), b = entity_pose(ghost, t);
        assert_int_equal(b.life != NULL, a.life && scope_counts_life(scope, a.life));
        if (!a.life || !b.life) continue;
        assert_int_equal(a.placed, b.placed);
        assert_near(fabs(a.pos.x - b.pos.x) + fabs(a.pos.y - b.pos.y) + fabs(a.pos.z - b.pos.z), 0, 1e-6);
        assert_true(text_equal(a.life->description.team, b.life->description.team));
        assert_true(text_equal(a.life->description.icon, b.life->description.icon));
        const Value *p = first_state(entity, t), *q = first_state(ghost, t);
        assert_true(p && q ? p->type == q->type && (p->type != VALUE_NUMBER || p->number == q->number)
                           : p == q);
    }
}

TEST(made_up_matches_haunt_as_they_played_whoever_the_filter_leaves_out) {
    Random random = {4};
    for (int32_t round = 0; round < 300; round++) {
        char *text = sample_make_up(&random, 60);
        Problems problems = {0};
        Match match, merged;
        Ghosts ghosts;
        Source *source = source_open_memory("match.json", text, strlen(text), &problems);
        assert_true(match_open_source(&match, source, &(MatchOptions){0}, &problems));
        const GhostOptions options = {.filter = {.kind = KIND_PLAYER, .every_kind = round % 2}};
        const Scope scope = scope_of(&options.filter, &match);
        assert_true(
            ghosts_merge(&ghosts, &merged, (const Match *[]){&match}, 1, &options, (Progress){0}, &problems));
        for (size_t i = 0; i < ghosts.list.count; i++)
            assert_haunts_alike(&scope, replay_entity(&match.replay, ghosts.list.items[i].id),
                                &merged.replay.entities.items[i]);
        ghosts_free(&ghosts);
        match_close(&merged);
        match_close(&match);
        source_close(source);
        free(text);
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
        cmocka_unit_test(a_ghost_keeps_its_looks_its_health_and_its_death),
        cmocka_unit_test(owners_and_carriers_become_their_ghosts),
        cmocka_unit_test(a_described_life_is_one_aligned_ghost_and_its_death_stays_its_own),
        cmocka_unit_test(made_up_matches_haunt_as_they_played_whoever_the_filter_leaves_out),
        cmocka_unit_test(other_kinds_join_when_asked_for),
        cmocka_unit_test(different_maps_are_refused_unless_mixing_is_asked_for),
        cmocka_unit_test(a_map_whose_wall_has_moved_is_another_map),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
