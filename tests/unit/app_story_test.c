/* Scores, rounds, deaths and health on the desk. */
#include "tests/support/driven_app.h"

#define MAGENTA COLOR_OPAQUE(0xff00ff)

/* Ann kills Bob, which three records tell of. Later she dies unaided, and Cy goes over to her side. */
static const char MATCH[] =
    "{'format':'trailback','version':1,'log':["
    "{'t':0,'type':'team','name':'a','label':'Owls','color':'#ff00ff'},"
    "{'t':0,'type':'spawn','id':9,'name':'Flag','kind':'object','pos':[5,5]},"
    "{'t':0,'type':'spawn','id':1,'name':'Ann','team':'a','pos':[0,0]},"
    "{'t':0,'type':'spawn','id':2,'name':'Bob','team':'b','pos':[50,30]},"
    "{'t':0,'type':'spawn','id':3,'name':'Cy','team':'b','pos':[40,30]},"
    "{'t':0,'type':'state','id':1,'name':'health','value':100},"
    "{'t':0,'type':'state','id':2,'name':'health','value':100},"
    "{'t':5,'type':'round'},"
    "{'t':10,'type':'describe','id':9,'carried_by':1},{'t':10,'type':'describe','id':1,'radius':1},"
    "{'t':20,'type':'event','name':'Kill','subject':1,'object':2,'data':{'weapon':'bow'}},"
    "{'t':20.1,'type':'event','name':'Died','subject':2},"
    "{'t':20.1,'type':'state','id':2,'name':'health','value':0},"
    "{'t':30,'type':'event','name':'Cap','subject':1,'caption':'Brought it home'},"
    "{'t':30,'type':'describe','id':9,'carried_by':null},{'t':30,'type':'round_end','winner':'a'},"
    "{'t':40,'type':'round','name':'Decider'},{'t':45,'type':'state','id':1,'name':'health','value':50},"
    "{'t':60,'type':'despawn','id':1,'died':true},{'t':70,'type':'describe','id':3,'team':'a'},"
    "{'t':100,'type':'end'}]}";

static App *open_app(Problems *terminal) {
    write_quoted("match.json", "w", MATCH);
    return driven_app((const char *[]){"match.json"}, 1, (MatchOptions){0}, terminal);
}

static Caption listed(App *app) {
    Caption all = {""};
    settle(app);
    for (size_t i = 0; i < app->desk->feed.items.count; i++) {
        const MomentWords words = feed_describe(&app->desk->feed.items.items[i], &app->desk->viewing);
        text_append(all.text, sizeof all.text, "%s: %s. ", words.name, words.details);
    }
    return all;
}

static void filter(App *app, const char *words) {
    text_field_set(&app->desk->search.text, words);
}

TEST(a_death_is_one_row_however_many_records_told_of_it) {
    Problems terminal = {0};
    App *app = open_app(&terminal);
    assert_string_equal(listed(app).text, "Kill: Ann → Bob, bow. Brought it home: Ann. Death: Ann. ");
    app_destroy(app);
}

TEST(deaths_are_filtered_by_words_kind_and_selection) {
    Problems terminal = {0};
    App *app = open_app(&terminal);
    Desk *desk = app->desk;
    filter(app, "BOW");
    assert_string_equal(listed(app).text, "Kill: Ann → Bob, bow. ");
    filter(app, "home");
    assert_string_equal(listed(app).text, "Brought it home: Ann. ");
    filter(app, "");
    desk->feed.only_selected = true;
    viewing_select(&desk->viewing, 2);
    assert_string_equal(listed(app).text, "Kill: Ann → Bob, bow. ");
    viewing_select(&desk->viewing, 1);
    assert_string_equal(listed(app).text, "Kill: Ann → Bob, bow. Brought it home: Ann. Death: Ann. ");
    desk->feed.only_selected = false;

    click(app, "Kinds");
    click(app, "hide kind 0");
    assert_string_equal(listed(app).text, "Brought it home: Ann. ");
    click(app, "row 0");
    assert_string_equal(listed(app).text, "Kill: Ann → Bob, bow. Death: Ann. ");
    desk->feed.only_kind = names_find(&desk->viewing.match.replay.event_kinds, "Died");
    assert_string_equal(listed(app).text, "Died: Bob. ");

    assert_string_equal(desk->search.query.text, "on:death");
    press(app, KEY_ESCAPE, false);
    press(app, 'h', false);
    click(app, "Kinds");
    click(app, "row 0");
    assert_int_equal(desk->heat.options.of, HEAT_OF_DEATHS);
    app_destroy(app);
}

TEST(the_round_keys_and_arrows_go_from_start_to_start) {
    Problems terminal = {0};
    App *app = open_app(&terminal);
    Playback *playback = &app->desk->viewing.playback;
    const struct {
        int32_t key;
        Millis t;
    } steps[] = {{KEY_PAGE_DOWN, 5000},
                 {KEY_PAGE_DOWN, 40000},
                 {KEY_PAGE_DOWN, 40000},
                 {KEY_PAGE_UP, 5000},
                 {KEY_PAGE_UP, 0}};
    for (size_t i = 0; i < COUNT_OF(steps); i++) {
        press(app, steps[i].key, true);
        assert_int_equal(playback->t, steps[i].t);
    }
    go_to(app, 40200);
    click(app, "previous round");
    assert_int_equal(playback->t, 40000);
    /* While it plays, a round that has only just begun does not hold the key back. */
    go_to(app, 40200);
    playback_play(playback, false);
    press(app, KEY_PAGE_UP, true);
    assert_int_equal(playback->t, 5000);
    app_destroy(app);
}

static Scoreline scores(const App *app, Millis t) {
    return scoreline_at(&app->desk->viewing, &app->desk->roster.standings, t);
}

TEST(the_score_shows_at_every_size_and_follows_the_playhead) {
    Problems terminal = {0};
    App *app = open_app(&terminal);
    assert_string_equal(scores(app, 29999).all.text, "Owls: 0, B: 0");
    assert_int_equal(scores(app, 29999).leader, NO_INDEX);
    assert_int_equal(scores(app, 30000).leader, 0);
    go_to(app, 30000);
    const int32_t sizes[][2] = {{1440, 810}, {800, 600}, {390, 844}};
    for (size_t i = 0; i < COUNT_OF(sizes); i++) {
        assert_true(app_resize(app, sizes[i][0], sizes[i][1], 1));
        const Rect arrow = control(app, "previous round"), chip = {arrow.x - 36, arrow.y, 32, arrow.height};
        assert_true(chip.x > 0 && count_pixels(app, chip, MAGENTA) > 500);
        app_pointer_move(app, rect_center(chip));
        settle(app);
        assert_string_equal(app->ui.gui.tip, "Owls: 1, B: 0");
        app_pointer_leave(app);
    }
    app_destroy(app);
}

TEST(of_many_teams_the_best_four_are_shown) {
    write_quoted("many.json", "w",
                 "{'format':'trailback','version':1,'log':[{'t':0,'type':'sample','at':[[1,0,0]]},"
                 "{'t':1,'type':'score','team':'a','value':3},{'t':1,'type':'score','team':'b','value':1},"
                 "{'t':1,'type':'score','team':'c','value':4},{'t':1,'type':'score','team':'d','value':2},"
                 "{'t':1,'type':'score','team':'e','value':9},{'t':1,'type':'score','team':'f','value':0}]}");
    Problems terminal = {0};
    App *app = driven_app((const char *[]){"many.json"}, 1, (MatchOptions){0}, &terminal);
    const Scoreline scoreline = scores(app, 1000);
    assert_string_equal(scoreline_text(&scoreline).text, "3 – 4 – 2 – 9");
    assert_int_equal(scoreline.leader, 4);
    app_destroy(app);
}

TEST(a_log_of_positions_and_health_lists_its_deaths_and_counts_the_living) {
    scratch_write("log.csv", "t,id,team,x,y,health\n0,1,1,0,0,100\n0,2,2,5,5,100\n0,3,2,9,5,100\n"
                             "4,1,1,1,0,100\n4,2,2,5,6,0\n4,3,2,9,6,40\n8,1,1,2,0,100\n8,3,2,9,7,40\n");
    Problems terminal = {0};
    App *app = driven_app((const char *[]){"log.csv"}, 1, (MatchOptions){0}, &terminal);
    assert_string_equal(listed(app).text, "Death: 2. ");
    assert_string_equal(scores(app, 3000).all.text, "Team 1: 1, Team 2: 2");
    assert_string_equal(scores(app, 5000).all.text, "Team 1: 1, Team 2: 1");
    app_destroy(app);
}

static Caption roster_at(App *app, Millis t) {
    Caption ids = {""};
    go_to(app, t);
    const TeamRoster *roster = &app->desk->roster;
    for (size_t i = 0; i < roster->rows.count; i++) {
        const RosterRow row = roster->rows.items[i];
        const Entity *entity =
            &app->desk->viewing.match.replay.entities.items[roster->members.items[row.member].entity];
        text_append(ids.text, sizeof ids.text, "%s ", row.size > 0 ? "+" : entity_label(entity, t).text);
    }
    return ids;
}

TEST(the_roster_lists_players_first_on_their_side_of_the_moment) {
    Problems terminal = {0};
    App *app = open_app(&terminal);
    assert_string_equal(roster_at(app, 69999).text, "Ann + Bob Cy Flag ");
    assert_string_equal(roster_at(app, 70000).text, "+ Ann Cy Bob Flag ");
    assert_string_equal(roster_at(app, 0).text, "Ann + Bob Cy Flag ");
    const Entity *carried = NULL;
    assert_null(team_roster_carried(&app->desk->roster, &app->desk->viewing, 1, &carried));
    go_to(app, 15000);
    assert_non_null(team_roster_carried(&app->desk->roster, &app->desk->viewing, 1, &carried));
    assert_int_equal(carried->id, 9);
    app_destroy(app);
}

TEST(a_health_bar_is_as_long_as_the_health) {
    Problems terminal = {0};
    App *app = open_app(&terminal);
    Rect row = control(app, "roster 0");
    rect_take_left(&row, 60);
    const size_t full = count_pixels(app, row, MAGENTA);
    go_to(app, 50000);
    assert_in_range(full, 200, 400);
    assert_in_range(count_pixels(app, row, MAGENTA), full * 42 / 100, full * 52 / 100);
    go_to(app, 65000);
    assert_int_equal(count_pixels(app, row, MAGENTA), 0);
    app_destroy(app);
}

/* Lanes are counted from the top. */
static const char *tip_in_lane(App *app, size_t lane, Millis t) {
    const double y = control(app, "timeline").y + 34 + 24 * (double)lane;
    app_pointer_move(app, (ScreenPoint){time_axis_x(&app->desk->timeline.axis, t), y});
    settle(app);
    return app->ui.gui.tip;
}

TEST(the_lanes_tell_of_rounds_score_deaths_and_states_that_outlast_a_description) {
    Problems terminal = {0};
    App *app = open_app(&terminal);
    assert_string_equal(tip_in_lane(app, 0, 20000),
                        "Round 1, won by Owls  ·  0:05.000 to 0:30.000  ·  25.000 s");
    assert_string_equal(tip_in_lane(app, 1, 50000), "Owls: 1, B: 0  ·  0:30.000 to 1:40.000  ·  70.000 s");
    assert_string_equal(tip_in_lane(app, 2, 60000), "1:00.000  ·  Death  ·  Ann");
    filter(app, "bow");
    assert_null(strstr(tip_in_lane(app, 2, 60000), "Ann"));
    assert_string_equal(tip_in_lane(app, 4, 25000), "100  ·  0:00.000 to 0:45.000  ·  45.000 s");
    assert_string_equal(tip_in_lane(app, 4, 50000), "50  ·  0:45.000 to 1:00.000  ·  15.000 s");
    app_destroy(app);
}

TEST(a_narrow_window_has_the_roster_as_a_tab) {
    Problems terminal = {0};
    App *app = open_app(&terminal);
    assert_true(control(app, "Roster").width == 0 && app_resize(app, 390, 844, 1));
    assert_true(control(app, "row 0").width > 0 && control(app, "roster 0").width == 0);
    click(app, "Roster");
    click(app, "roster 2");
    assert_int_equal(app->desk->viewing.view.selected, 2);
    app_destroy(app);
}

TEST(a_notice_keeps_off_the_players) {
    write_quoted("high.json", "w",
                 "{'format':'trailback','version':1,'log':[{'t':0,'type':'sample','at':[[1,5,92]]},"
                 "{'t':9,'type':'sample','at':[[1,5,0]]},{'t':10,'type':'sample','at':[[1,5,100]]}]}");
    Problems terminal = {0};
    App *app = driven_app((const char *[]){"high.json"}, 1, (MatchOptions){0}, &terminal);
    const double middle = rect_center(control(app, "map")).y;
    notices_add(&app->ui.notices, SEVERITY_NOTE, "News");
    assert_true(control(app, "notice 0").y > middle);
    go_to(app, 8300);
    assert_true(control(app, "notice 0").y < middle);
    app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(a_death_is_one_row_however_many_records_told_of_it),
        IN_SCRATCH_FOLDER(deaths_are_filtered_by_words_kind_and_selection),
        IN_SCRATCH_FOLDER(the_round_keys_and_arrows_go_from_start_to_start),
        IN_SCRATCH_FOLDER(the_score_shows_at_every_size_and_follows_the_playhead),
        IN_SCRATCH_FOLDER(of_many_teams_the_best_four_are_shown),
        IN_SCRATCH_FOLDER(a_log_of_positions_and_health_lists_its_deaths_and_counts_the_living),
        IN_SCRATCH_FOLDER(the_roster_lists_players_first_on_their_side_of_the_moment),
        IN_SCRATCH_FOLDER(a_health_bar_is_as_long_as_the_health),
        IN_SCRATCH_FOLDER(the_lanes_tell_of_rounds_score_deaths_and_states_that_outlast_a_description),
        IN_SCRATCH_FOLDER(a_narrow_window_has_the_roster_as_a_tab),
        IN_SCRATCH_FOLDER(a_notice_keeps_off_the_players),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
