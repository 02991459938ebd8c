/* The Playtest page, with no window. */
#include "tests/support/rummage.h"
#include "viewer/desk/reopen.h"

#define RUNS 12

/* Red goes east, in two runs of three by the north, and kills Blue. Build `b` has two or three more hits, and
 * the last run has sixty. */
static void write_run(const char *path, int number) {
    const int seed = number / 2, is_new = number % 2, y = seed % 3 == 2 ? 2 : 28;
    const int hits = number == RUNS - 1 ? 60 : 2 + seed + is_new * (2 + seed % 2);
    char text[6000];
    text_format(text, sizeof text,
                "{'format':'trailback','version':1,'tags':{'build':'%s','seed':'%d','site':'%c'},"
                "'map':{'format':'trailback-map','version':1,'bounds':[0,0,60,30]},'log':["
                "{'t':0,'type':'spawn','id':1,'team':'red','pos':[0,15]},"
                "{'t':0,'type':'spawn','id':2,'team':'blue','pos':[58,15]},",
                is_new ? "b" : "a", seed, 'x' + seed % 3);
    for (int i = 0; i < hits; i++)
        text_append(text, sizeof text, "{'t':1,'type':'event','name':'Hit','subject':1},");
    text_append(
        text, sizeof text,
        "{'t':4,'type':'sample','at':[[1,10,%d]]},{'t':8,'type':'sample','at':[[1,45,%d]]},"
        "{'t':12,'type':'sample','at':[[1,55,15],[2,58,15]]},"
        "{'t':12,'type':'event','name':'Kill','subject':1,'object':2,'data':{'cause':'a blow'}},"
        "{'t':12,'type':'despawn','id':2,'died':true},{'t':%d,'type':'end','result':'%s','winner':'%s'}]}",
        y, y, 13 + number % 3, y > 15 ? "Won" : "Lost", y > 15 ? "red" : "blue");
    write_quoted(path, "w", text);
}

static void catch_up(App *app) {
    app_tick(app, 0);
    settle(app);
}

static App *open_page(Problems *terminal) {
    static char names[RUNS][16];
    const char *paths[RUNS];
    for (int i = 0; i < RUNS; i++) {
        text_format(names[i], sizeof names[i], "run%d.json", i);
        write_run(paths[i] = names[i], i);
    }
    App *app = driven_app(paths, RUNS, (MatchOptions){0}, terminal);
    click(app, "Playtest");
    catch_up(app);
    return app;
}

/* Returns how many moments the control leads to, and comes back. */
static size_t follow(App *app, const char *name) {
    Desk *desk = app->desk;
    const TextField asked = desk->search.text;
    const uint64_t revision = desk->study.revision;
    click(app, name);
    catch_up(app);
    const size_t count = desk->search.found.count;
    assert_true(!desk->study.is_shown && !desk->search.has_error &&
                (count == 0 || search_has_reel(&desk->search)));
    press(app, KEY_ESCAPE, false);
    catch_up(app);
    assert_true(desk->study.is_shown && desk->study.revision == revision);
    assert_string_equal(desk->search.text.text, asked.text);
    return count;
}

static const Difference *hits_of(const Study *study) {
    for (size_t i = 0; i < study->contrast.list.count; i++) {
        const Difference *difference = &study->contrast.list.items[i];
        if (text_equal(study->playtest.columns.items[difference->column].gauge.name, "Hit"))
            return difference;
    }
    fail();
    return NULL;
}

static size_t follow_hits(App *app) {
    char name[32];
    text_format(name, sizeof name, "difference %d",
                (int)(hits_of(&app->desk->study) - app->desk->study.contrast.list.items));
    return follow(app, name);
}

TEST(each_figure_opens_just_the_moments_that_it_counts) {
    Problems terminal = {0};
    App *app = open_page(&terminal);
    assert_int_equal(follow(app, "route 0"), 8);
    assert_int_equal(follow(app, "route 1"), 4);
    assert_int_equal(follow_hits(app), 119);
    click(app, "Balance");
    assert_int_equal(follow(app, "wins 1"), 8);
    assert_int_equal(follow(app, "meetings 0"), RUNS);
    assert_int_equal(follow(app, "spawn deaths 0"), 0);
    assert_int_equal(follow(app, "kills 0"), RUNS);
    app_destroy(app);
}

TEST(a_route_plays_whole_and_can_be_narrowed_but_is_not_kept) {
    Problems terminal = {0};
    App *app = open_page(&terminal);
    const Search *search = &app->desk->search;
    click(app, "route 1");
    assert_true(search->found.items[0].start == 0 && reel_clock(&search->reel) >= 12000);
    press(app, '/', false);
    app_type(app, "build=a");
    press(app, KEY_ENTER, false);
    assert_int_equal(search->found.count, 2);
    TextBuffer line = {0};
    reopen_write(&line, app->desk);
    assert_true(!strstr(line.text, "among:") && app->preferences.search_count == 0);
    buffer_free(&line);
    text_field_set(&app->desk->search.text, "among:nothing");
    settle(app);
    assert_true(search->has_error && strstr(search->error.message, "Playtest page"));
    app_destroy(app);
}

TEST(the_search_narrows_the_page_and_what_it_opens) {
    Problems terminal = {0};
    App *app = open_page(&terminal);
    const Study *study = &app->desk->study;
    press(app, '/', false);
    app_type(app, "y<5");
    press(app, KEY_ENTER, false);
    catch_up(app);
    assert_true(study->is_shown && study->playtest.rows.count == 4 && study->playtest.routes.count == 1);
    assert_int_equal(follow_hits(app), 77);
    press(app, KEY_ESCAPE, false);
    catch_up(app);
    assert_true(study->is_shown && study->playtest.rows.count == RUNS);
    press(app, KEY_ESCAPE, false);
    assert_false(study->is_shown);
    app_destroy(app);
}

static void expect_top_row(App *app, const char *path) {
    Desk *ghosts = app->desk;
    click(app, "match 0");
    assert_string_equal(app->desk->viewing.match.path.text, path);
    press(app, KEY_ESCAPE, false);
    assert_true(app->desk == ghosts && ghosts->study.is_shown);
}

TEST(the_table_puts_the_unusual_first_sorts_and_opens_a_match) {
    Problems terminal = {0};
    App *app = open_page(&terminal);
    expect_top_row(app, "run11.json");
    click(app, "sort by Length");
    expect_top_row(app, "run2.json");
    click(app, "sort by Hit");
    click(app, "sort by Hit");
    expect_top_row(app, "run0.json");
    click(app, "sort by Match");
    press(app, KEY_END, false);
    press(app, KEY_UP, false);
    press(app, KEY_ENTER, false);
    assert_string_equal(app->desk->viewing.match.path.text, "run10.json");
    app_destroy(app);
}

TEST(the_window_chooses_the_tag_the_groups_and_the_pairs) {
    Problems terminal = {0};
    App *app = open_page(&terminal);
    const Study *study = &app->desk->study;
    const Groups *groups = &study->groups;
    assert_true(text_equal(groups->tag, "build") && text_equal(groups->pair, "seed"));
    assert_true(hits_of(study)->before == 4.5 && study->contrast.pair_count == 6);
    click(app, "group before");
    assert_true(text_equal(groups->values[0], "b") && hits_of(study)->after == 4.5);
    click(app, "pairs");
    click(app, "pairs");
    assert_null(groups->pair);
    click(app, "compared tag");
    click(app, "compared tag");
    click(app, "group after");
    assert_true(text_equal(groups->tag, "site") && text_equal(groups->values[1], "z"));

    click(app, "On the map");
    catch_up(app);
    const DeskHeat *heat = &app->desk->heat;
    assert_true(heat->shows_comparison && heat->comparison.groups[1].heat.match_count == 4);
    assert_string_equal(heat->comparison.groups[1].value, "z");
    press(app, KEY_ESCAPE, false);
    press(app, 'p', true);
    catch_up(app);
    assert_true(!study->is_shown && !app->desk->viewing.shows_heat);
    app_destroy(app);
}

TEST(keys_for_the_map_do_nothing_on_the_page_and_a_small_window_has_sections) {
    Problems terminal = {0};
    App *app = open_page(&terminal);
    press(app, ' ', false);
    press(app, 'n', false);
    assert_true(!app->desk->viewing.playback.playing && app->dialog == DIALOG_NONE);
    assert_true(app_resize(app, 420, 840, 1));
    assert_int_equal(follow(app, "route 1"), 4);
    click(app, "Matches");
    expect_top_row(app, "run11.json");
    app_destroy(app);
}

static void return_to_page(App *app) {
    app_close_dialog(app);
    app->shows_library = false;
    if (app->desk->parent) app_return_to_parent(app);
    if (!app->desk->study.is_shown) press(app, 'p', true);
    catch_up(app);
    assert_true(app->desk->study.is_shown);
}

TEST(the_page_stands_any_clicks_at_any_size) {
    Problems terminal = {0};
    App *app = open_page(&terminal);
    rummage(app, 240, return_to_page);
    assert_string_equal(terminal.first[SEVERITY_ERROR], "");
    app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(each_figure_opens_just_the_moments_that_it_counts),
        IN_SCRATCH_FOLDER(a_route_plays_whole_and_can_be_narrowed_but_is_not_kept),
        IN_SCRATCH_FOLDER(the_search_narrows_the_page_and_what_it_opens),
        IN_SCRATCH_FOLDER(the_table_puts_the_unusual_first_sorts_and_opens_a_match),
        IN_SCRATCH_FOLDER(the_window_chooses_the_tag_the_groups_and_the_pairs),
        IN_SCRATCH_FOLDER(keys_for_the_map_do_nothing_on_the_page_and_a_small_window_has_sections),
        IN_SCRATCH_FOLDER(the_page_stands_any_clicks_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
