/* The definitions of a death, a kill, the score, the winner and full health, a sentence at a time. */
#include "viewer/analysis/story.h"

#include "tests/support/written_match.h"

/* 1 and 3 are red, 2 is blue, 4 is an npc of no team, and 5 is a crate. */
#define CAST                                                                                                 \
    "{'t':0,'type':'spawn','id':1,'team':'red','pos':[1,0]},{'t':0,'type':'spawn','id':2,'team':'blue','"    \
    "pos':[2,0]},"                                                                                           \
    "{'t':0,'type':'spawn','id':3,'team':'red','pos':[3,0]},{'t':0,'type':'spawn','id':4,'kind':'npc','pos'" \
    ":[4,0]},"                                                                                               \
    "{'t':0,'type':'spawn','id':5,'kind':'object','pos':[5,0]},"
#define AT(t, type, members) "{'t':" #t ",'type':'" type "'," members "},"
#define EVENT(t, name, subject, object)                                                                      \
    AT(t, "event", "'name':'" name "','subject':" #subject ",'object':" #object)
#define HEALTH(t, id, value) AT(t, "state", "'id':" #id ",'name':'health','value':" #value)
#define DIED(t, id) AT(t, "despawn", "'id':" #id ",'died':true")
#define SPAWN(t, id, members) AT(t, "spawn", "'id':" #id "," members)
#define SCORE(t, team, value) AT(t, "score", "'team':'" team "','value':" #value)
#define WON(t, team) AT(t, "round_end", "'winner':'" team "'")

typedef struct {
    Match match;
    Story story;
} Told;

static Told tell(const char *records) {
    char log[4096];
    text_format(log, sizeof log, CAST "%s{'t':60,'type':'sample','at':[]}", records);
    Told told = {.match = written_match("match.json", "", log)};
    assert_true(story_build(&told.story, &told.match.replay));
    return told;
}

static void forget(Told *told) {
    story_free(&told->story);
    match_close(&told->match);
}

static uint32_t occupant_at(const Told *told, EntityId id, Millis t) {
    return entity_nearest_life(replay_entity(&told->match.replay, id), t)->occupant;
}

/* Each death as `MS:VICTIM`, then `<KILLER` for a kill or `~KILLER` for none, then `/CAUSE`. */
static void assert_deaths(const char *records, const char *expected) {
    Told told = tell(records);
    char text[512] = "";
    for (size_t i = 0; i < told.story.deaths.count; i++) {
        const Death *death = &told.story.deaths.items[i];
        text_append(text, sizeof text, "%s%d:%u", i > 0 ? " " : "", (int)death->t, death->victim);
        if (death->killer != NOBODY)
            text_append(text, sizeof text, "%c%u", death->is_kill ? '<' : '~', death->killer);
        if (death->cause) text_append(text, sizeof text, "/%s", death->cause);
    }
    assert_string_equal(text, expected);
    forget(&told);
}

/* The winner or `nobody`, then each score at the end. */
static void assert_result(const char *records, const char *expected) {
    Told told = tell(records);
    const Names *teams = &told.match.replay.teams;
    char text[256];
    text_copy(text, sizeof text, told.story.winner_name ? told.story.winner_name : "nobody");
    for (uint32_t team = 0; team < teams->list.count; team++) {
        if (story_has_score(&told.story, team))
            text_append(text, sizeof text, " %s=%g", teams->list.items[team],
                        story_score(&told.story, team, MILLIS_FOREVER));
    }
    assert_string_equal(text, expected);
    assert_int_equal(told.story.winner, replay_team(&told.match.replay, told.story.winner_name));
    forget(&told);
}

TEST(each_sort_of_sign_is_a_death) {
    assert_deaths(EVENT(1, "Kill", 1, 2) EVENT(3, "FRAG", 2, 1) EVENT(5, "Killed", 2, 1),
                  "1000:2<1 3000:1<2");
    assert_deaths(EVENT(1, "death", 1, 2) EVENT(3, "Died", 4, 1), "1000:1<2 3000:4<1");
    assert_deaths(HEALTH(0, 1, 5) HEALTH(1, 1, 0) HEALTH(3, 1, -5) HEALTH(5, 1, 1) HEALTH(7, 1, -1),
                  "1000:1 7000:1");
    assert_deaths(DIED(1, 1) AT(2, "despawn", "'id':2"), "1000:1");
}

TEST(only_players_and_npcs_die) {
    assert_deaths(HEALTH(0, 5, 9) HEALTH(1, 5, 0) EVENT(3, "Kill", 1, 5) DIED(5, 5) EVENT(7, "Kill", 1, 99),
                  "");
}

TEST(health_must_fall_within_one_life) {
    assert_deaths(HEALTH(1, 1, 0), "");
    assert_deaths(HEALTH(0, 1, 5) SPAWN(1, 1, "'pos':[0,0]") HEALTH(1, 1, 0), "");
    assert_deaths(HEALTH(0, 1, 5) HEALTH(1, 1, 0) SPAWN(1, 1, "'pos':[0,0]") HEALTH(1, 1, 5), "1000:1");
    assert_deaths(HEALTH(0, 1, 5) AT(1, "describe", "'id':1,'icon':'flag'") HEALTH(2, 1, 0), "2000:1");
    assert_deaths(HEALTH(0, 1, 5) AT(1, "despawn", "'id':1") HEALTH(1.1, 1, 0), "1100:1");
    assert_deaths(HEALTH(0, 1, 5) AT(1, "despawn", "'id':1") HEALTH(9, 1, 0), "");
}

TEST(signs_of_different_sorts_within_a_second_are_one_death_at_the_earliest) {
    assert_deaths(HEALTH(0, 2, 5) HEALTH(1, 2, 0) EVENT(1.5, "Kill", 1, 2) EVENT(1.5, "Death", 2, 1)
                      DIED(2, 2),
                  "1000:2<1");
    assert_deaths(HEALTH(0, 2, 5) EVENT(1, "Kill", 1, 2) HEALTH(1.8, 2, 0) DIED(2.6, 2), "1000:2<1");
    assert_deaths(EVENT(1, "Kill", 1, 2) DIED(2.001, 2), "1000:2<1 2001:2");
    assert_deaths(EVENT(1, "Kill", 1, 2) EVENT(1.5, "Frag", 3, 2), "1000:2<1 1500:2<3");
    assert_deaths(EVENT(1, "Kill", 1, 2) DIED(1, 3), "1000:2<1 1000:3");
}

TEST(the_cause_is_the_events_cause_weapon_or_with) {
    assert_deaths(AT(1, "event", "'name':'Kill','object':1,'data':{'with':'c','weapon':'b','cause':'a'}")
                      AT(3, "event", "'name':'Kill','object':1,'data':{'with':'c','weapon':7}")
                          AT(5, "event", "'name':'Died','subject':1,'data':{'cause':'','with':'c'}"),
                  "1000:1/a 3000:1/7 5000:1/c");
    assert_string_equal(death_cause_text(&(Death){.cause = "MOD_ROCKET_SPLASH"}).text, "rocket splash");
    assert_string_equal(death_cause_text(&(Death){.cause = "AK-47"}).text, "AK-47");
}

TEST(a_kill_needs_a_killer_who_is_neither_the_victim_nor_a_team_mate) {
    assert_deaths(EVENT(1, "Kill", null, 1) EVENT(3, "Kill", 1, 1) EVENT(5, "Kill", 3, 1),
                  "1000:1 3000:1~1 5000:1~3");
    assert_deaths(SPAWN(0, 6, "'kind':'npc'") EVENT(1, "Kill", 6, 4), "1000:4<6");
    assert_deaths(AT(1, "describe", "'id':3,'team':'blue'") EVENT(2, "Kill", 3, 1), "2000:1<3");
}

TEST(a_projectile_kills_for_its_owner) {
    assert_deaths(SPAWN(0, 6, "'kind':'projectile','owner':1") AT(1, "despawn", "'id':6")
                      EVENT(1.1, "Kill", 6, 2) EVENT(3, "Kill", 6, 3),
                  "1100:2<1 3000:3~1");
    assert_deaths(SPAWN(0, 6, "'kind':'projectile','owner':1") SPAWN(0, 7, "'kind':'projectile','owner':6")
                      EVENT(1, "Kill", 7, 2),
                  "1000:2<1");
    assert_deaths(SPAWN(0, 6, "'kind':'projectile'") EVENT(1, "Kill", 6, 2), "1000:2");
    assert_deaths(SPAWN(0, 6, "'kind':'projectile','owner':6") EVENT(1, "Kill", 6, 2), "1000:2");
}

TEST(a_death_is_where_the_victim_stood_before_it_was_moved_away) {
    Told told = tell(EVENT(1, "Kill", 1, 2) AT(1, "teleport", "'id':2,'pos':[50,50]") EVENT(2, "Kill", 2, 3)
                         SPAWN(2, 3, "'pos':[50,50]"));
    assert_true(told.story.deaths.count == 2 && told.story.deaths.items);
    assert_near(told.story.deaths.items[0].pos.x, 2, 0);
    assert_near(told.story.deaths.items[0].killer_pos.x, 1, 0);
    assert_near(told.story.deaths.items[1].pos.x, 3, 0);
    forget(&told);
}

TEST(figures_are_for_each_occupant_and_team_and_outlast_a_life) {
    Told told =
        tell(EVENT(1, "Kill", 1, 2) AT(1, "score", "'id':1,'name':'Flags','value':2") DIED(2, 1)
                 SPAWN(3, 1, "'pos':[0,0]") EVENT(4, "Kill", 1, 2) AT(5, "describe", "'id':1,'team':'blue'")
                     EVENT(6, "Kill", 1, 3) EVENT(7, "Kill", 3, 1) SPAWN(7, 1, "'name':'New'"));
    const Story *story = &told.story;
    const uint32_t red = occupant_at(&told, 1, 0), blue = occupant_at(&told, 1, 5000),
                   other = occupant_at(&told, 1, 7000);
    assert_int_equal(story_kills(story, red, 3999), 1);
    assert_int_equal(story_kills(story, red, 9000), 2);
    assert_int_equal(story_kills(story, blue, 9000), 1);
    assert_int_equal(story_deaths(story, blue, 9000), 1);
    assert_int_equal(story_deaths(story, other, 9000), 0);
    assert_near(story_stat(story, red, 0, 4000), 2, 0);
    assert_true(isnan(story_stat(story, red, 0, 999)) && isnan(story_stat(story, blue, 0, 9000)));
    assert_int_equal(story_next_stat(story, red, 0), 0);
    assert_int_equal(story_next_stat(story, red, 1), NO_INDEX);
    assert_int_equal(story_next_stat(story, blue, 0), NO_INDEX);
    forget(&told);
}

TEST(the_winner_is_the_stated_one_else_the_leader_else_nobody) {
    assert_result(SCORE(1, "red", 3) AT(60, "end", "'winner':'blue'"), "blue red=3 blue=0");
    assert_result(AT(60, "end", "'winner':'BLUE'"), "blue");
    assert_result(SCORE(1, "red", 3) AT(60, "end", "'winner':'Ann'"), "Ann red=3 blue=0");
    assert_result(SCORE(1, "red", 3) SCORE(2, "blue", 2) SCORE(3, "red", 1), "blue red=1 blue=2");
    assert_result(SCORE(1, "red", -1), "blue red=-1 blue=0");
    assert_result(SCORE(1, "red", 2) SCORE(2, "blue", 2) SCORE(2, "green", 1), "nobody red=2 blue=2 green=1");
    assert_result(EVENT(1, "Kill", 1, 2), "nobody");
}

TEST(without_scores_a_team_scores_the_rounds_that_it_won) {
    assert_result(WON(1, "red") WON(2, "blue") WON(3, "red") WON(3, "red"), "red red=2 blue=1");
    assert_result(WON(1, "green"), "green red=0 blue=0 green=1");
    assert_result(WON(1, "red") AT(2, "score", "'id':2,'name':'Flags','value':5"), "red red=1 blue=0");
    assert_result(WON(1, "red") SCORE(2, "blue", 1), "blue red=0 blue=1");
    assert_result(AT(1, "round", "'name':'One'") AT(2, "round", "'name':'Two'"), "nobody");
}

TEST(full_health_is_the_stated_maximum_else_the_most_at_a_spawn) {
    Told told = tell(HEALTH(0, 1, 50) HEALTH(0, 2, 100) HEALTH(0, 4, 10) SPAWN(0, 6, "'max_health':1000")
                         HEALTH(0, 6, 900) HEALTH(1, 2, 200) HEALTH(2, 2, 0));
    const Replay *replay = &told.match.replay;
    assert_near(story_health(&told.story, replay_entity(replay, 1), 0), 0.5, 0);
    assert_near(story_health(&told.story, replay_entity(replay, 2), 1000), 1, 0);
    assert_near(story_health(&told.story, replay_entity(replay, 4), 0), 1, 0);
    assert_near(story_health(&told.story, replay_entity(replay, 6), 0), 0.9, 1e-12);
    assert_true(isnan(story_health(&told.story, replay_entity(replay, 3), 0)));
    assert_false(story_is_down(&told.story, replay_entity(replay, 2), 1999));
    assert_true(story_is_down(&told.story, replay_entity(replay, 2), 2000));
    forget(&told);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_sort_of_sign_is_a_death),
        cmocka_unit_test(only_players_and_npcs_die),
        cmocka_unit_test(health_must_fall_within_one_life),
        cmocka_unit_test(signs_of_different_sorts_within_a_second_are_one_death_at_the_earliest),
        cmocka_unit_test(the_cause_is_the_events_cause_weapon_or_with),
        cmocka_unit_test(a_kill_needs_a_killer_who_is_neither_the_victim_nor_a_team_mate),
        cmocka_unit_test(a_projectile_kills_for_its_owner),
        cmocka_unit_test(a_death_is_where_the_victim_stood_before_it_was_moved_away),
        cmocka_unit_test(figures_are_for_each_occupant_and_team_and_outlast_a_life),
        cmocka_unit_test(the_winner_is_the_stated_one_else_the_leader_else_nobody),
        cmocka_unit_test(without_scores_a_team_scores_the_rounds_that_it_won),
        cmocka_unit_test(full_health_is_the_stated_maximum_else_the_most_at_a_spawn),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
