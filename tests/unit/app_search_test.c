/* The search bar, reels, zones and markup, with no window. */
#include "tests/support/driven_app.h"
#include "viewer/desk/reopen.h"

/* Ann walks east along `y` at 2 a second, through the Vault from 5 s to 10 s, and is hit at 7 s and 15 s. */
static void write_raid(const char *path, int y) {
    char text[2000];
    text_format(
        text, sizeof text,
        "{'format':'trailback','version':1,'map':{'format':'trailback-map','version':1,'name':'Bank',"
        "'bounds':[0,0,60,30],'areas':[{'name':'Vault','points':[[10,0],[20,0],[20,30],[10,30]]}]},'log':["
        "{'t':0,'type':'spawn','id':1,'name':'Ann Lee','team':'red','pos':[0,%d]},"
        "{'t':0,'type':'spawn','id':2,'name':'Bo','team':'blue','pos':[50,25]},"
        "{'t':0,'type':'state','id':1,'name':'health','value':100},"
        "{'t':7,'type':'event','name':'Hit','subject':2,'object':1},"
        "{'t':7,'type':'state','id':1,'name':'health','value':%d},"
        "{'t':15,'type':'event','name':'Hit','subject':2,'object':1},"
        "{'t':20,'type':'sample','at':[[1,40,%d]]}]}",
        y, 10 + y, y);
    write_quoted(path, "w", text);
}

static App *open_raids(size_t count, Problems *terminal) {
    static const char *const PATHS[] = {"a.json", "b.json", "c.json"};
    for (int i = 0; i < 3; i++) write_raid(PATHS[i], 5 + 5 * i);
    return driven_app(PATHS, count, (MatchOptions){.has_saved_zones = true}, terminal);
}

static void type(App *app, const char *text) {
    app_type(app, text);
    settle(app);
}

static void ask(App *app, const char *query) {
    press(app, '/', false);
    type(app, query);
    press(app, KEY_ENTER, false);
}

static void pass_time(App *app, double seconds) {
    app_tick(app, seconds);
    settle(app);
}

static void point_on_map(App *app, double a, double b) {
    app_pointer_move(app, viewport_to_screen(&app->desk->map_panel.viewport, (PlanePoint){a, b}));
}

static void click_map(App *app, double a, double b) {
    point_on_map(app, a, b);
    app_pointer_button(app, true, false);
    app_pointer_button(app, false, false);
    pass_time(app, 0);
}

static void drag(App *app, PlanePoint from, PlanePoint to) {
    point_on_map(app, from.a, from.b);
    app_pointer_button(app, true, false);
    point_on_map(app, to.a, to.b);
    app_pointer_button(app, false, false);
    pass_time(app, 0);
}

TEST(the_bar_completes_names_and_answers_while_a_word_is_unfinished) {
    Problems terminal = {0};
    App *app = open_raids(1, &terminal);
    const Search *search = &app->desk->search;
    const SearchMenu *menu = &app->desk->search_menu;
    press(app, '/', false);
    assert_true(menu->count >= 3 && text_equal(menu->rows[0].text.text, "event:Hit"));
    type(app, "va");
    press(app, KEY_TAB, false);
    assert_string_equal(search->text.text, "in:Vault ");
    assert_int_equal(search->found.items[0].end, 10000);
    type(app, "hea");
    assert_true(search->found.count == 1 && text_equal(menu->rows[0].hint, "state · 15 to 100"));
    press(app, KEY_TAB, false);
    type(app, "<30");
    assert_int_equal(search->found.items[0].start, 7000);
    type(app, " nme=x");
    assert_int_equal(search->found.count, 1);
    press(app, KEY_ENTER, false);
    assert_true(!search_is_asked(search) && strstr(search->error.message, "did you mean name?"));
    app_destroy(app);
}

TEST(a_bare_word_narrows_the_moments_and_recent_searches_come_back) {
    Problems terminal = {0};
    App *app = open_raids(1, &terminal);
    ask(app, "lee on:spawn");
    assert_int_equal(app->desk->search.found.count, 1);
    app_destroy(app);
    app = open_raids(1, &terminal);
    press(app, '/', false);
    click(app, "offer 0");
    assert_string_equal(app->desk->search.query.text, "lee on:spawn");
    app_destroy(app);
}

TEST(clicks_on_a_kind_an_area_a_player_and_a_hot_spot_add_their_terms) {
    Problems terminal = {0};
    App *app = open_raids(1, &terminal);
    const Search *search = &app->desk->search;
    click(app, "Kinds");
    click(app, "row 0");
    click_map(app, 15, 20);
    click_map(app, 0, 5);
    assert_string_equal(search->text.text, "event:Hit in:Vault name=\"Ann Lee\" ");
    click(app, "remove term 0");
    assert_true(text_equal(search->query.text, "in:Vault name=\"Ann Lee\"") && search->found.count == 1);

    click(app, "clear search");
    app->desk->heat.options = (HeatOptions){.of = HEAT_OF_EVENT, .event = "Hit"};
    press(app, 'h', false);
    pass_time(app, 0);
    click_map(app, 30.2, 5.2);
    click(app, "search spot");
    assert_string_equal(search->query.text, "event:Hit place.x>=29 place.x<32 place.y>=4 place.y<7");
    assert_true(search->found.count == 1 && search->found.items[0].start == 15000);
    pass_time(app, 0);
    assert_int_equal(app->desk->viewing.heat_layer.mark_count, 1);
    app_destroy(app);
}

TEST(a_reel_plays_each_moment_in_its_own_match_and_stops_after_the_last) {
    Problems terminal = {0};
    App *app = open_raids(2, &terminal);
    const Reel *reel = &app->desk->search.reel;
    ask(app, "event:Hit");
    click(app, "Play all");
    const Millis starts[] = {2000, 10000, 2000, 10000};
    for (size_t i = 0; i < COUNT_OF(starts); i++) {
        assert_true(reel->index == i && reel->stage.playback.t == starts[i] &&
                    reel->stage.view.selected == 2);
        assert_string_equal(reel->stage.match.path.text, i < 2 ? "a.json" : "b.json");
        pass_time(app, 5.9);
        assert_int_equal(reel_clock(reel), 900);
        pass_time(app, 0.2);
    }
    assert_true(reel->index == 3 && !reel->stage.playback.playing);
    click(app, "previous");
    click(app, "previous");
    assert_int_equal(reel->index, 2);
    app_destroy(app);
}

TEST(together_overlays_every_occurrence_with_a_band_and_a_trail_opens_its_match) {
    Problems terminal = {0};
    App *app = open_raids(3, &terminal);
    const Reel *reel = &app->desk->search.reel;
    ask(app, "event:Hit");
    assert_true(reel->style == REEL_TOGETHER && reel->overlay.traces.count == 6 && reel_clock(reel) == 0);
    click(app, "clear search");
    ask(app, "health<30");
    const BandStep first = reel->overlay.band[0], last = reel->overlay.band[BAND_STEPS];
    assert_true(first.median == 100 && last.low == 17.5 && last.median == 20 && last.high == 22.5);
    click(app, "band");
    assert_true(text_equal(reel->overlay.field, "speed") && reel->overlay.band[0].median == 2);

    TextBuffer command = {0};
    reopen_write(&command, app->desk);
    assert_non_null(strstr(command.text, " --find 'health<30' --together"));
    buffer_free(&command);
    click_map(app, 8, 10);
    assert_string_equal(app->desk->viewing.match.path.text, "b.json");
    assert_in_range(app->desk->viewing.playback.t, 3990, 4010);
    press(app, KEY_ESCAPE, false);
    assert_true(app->desk->search.reel.style == REEL_TOGETHER && app->desk->search.reel.index == 1);
    app_destroy(app);
}

TEST(a_ghosts_trail_opens_its_match_there) {
    Problems terminal = {0};
    App *app = open_raids(3, &terminal);
    go_to(app, 18000);
    click_map(app, 24, 15);
    assert_string_equal(app->desk->viewing.match.path.text, "c.json");
    assert_in_range(app->desk->viewing.playback.t, 11990, 12010);
    app_destroy(app);
}

static const MapShape *only_zone(const App *app) {
    assert_int_equal(app->desk->viewing.match.map.zones.list.count, 1);
    return &app->desk->viewing.match.map.zones.list.items[0].shape;
}

TEST(a_zone_is_drawn_named_reshaped_measured_and_there_for_another_match) {
    Problems terminal = {0};
    App *app = open_raids(3, &terminal);
    const ZoneFigures *figures = &app->desk->toolbox.figures;
    press(app, 'b', false);
    drag(app, (PlanePoint){24, 2}, (PlanePoint){30, 12});
    type(app, "Gate");
    press(app, KEY_ENTER, false);
    drag(app, (PlanePoint){30, 12}, (PlanePoint){32, 12.5});
    assert_true(box_width(only_zone(app)->bounds) == 8 && only_zone(app)->points[1].a == 32);
    const ZoneTeam *red = &figures->items[1];
    assert_true(figures->count == 2 && red->life_count == 3 && red->reaches.count == 2 &&
                red->first_count == 2);
    assert_near(durations_median_s(&red->reaches), 12, 0.002);
    assert_near(durations_median_s(&red->stays), 4, 0.002);

    drag(app, (PlanePoint){28, 12.5}, (PlanePoint){28, 20});
    assert_true(only_zone(app)->count == 5 && figures->items[1].reaches.count == 3);
    press(app, 'z', true);
    click(app, "search zone");
    assert_int_equal(app->desk->search.found.count, 2);
    app_destroy(app);

    app = open_raids(1, &terminal);
    assert_true(text_equal(only_zone(app)->name, "Gate") && only_zone(app)->count == 4);
    click_map(app, 26, 4);
    press(app, KEY_DELETE, false);
    press(app, 'b', false);
    const PlanePoint corners[] = {{40, 2}, {50, 2}, {45, 9}, {40, 2}};
    for (size_t i = 0; i < COUNT_OF(corners); i++) click_map(app, corners[i].a, corners[i].b);
    type(app, "Half a name");
    app_destroy(app);
    app = open_raids(1, &terminal);
    assert_true(text_equal(only_zone(app)->name, "Half a name") && only_zone(app)->count == 3);
    app_destroy(app);
}

TEST(a_zones_file_keeps_what_else_it_holds_and_a_broken_one_is_spared) {
    Problems terminal = {0};
    write_raid("a.json", 5);
    write_quoted("z.json", "w", "{'format':'trailback-map','version':1,'studio':7}");
    App *app = driven_app((const char *[]){"a.json"}, 1, (MatchOptions){.zones = "z.json"}, &terminal);
    write_quoted("z.json", "w",
                 "{'format':'trailback-map','version':1,'studio':7,'areas':[{'name':'Theirs','points':[[0,0],"
                 "[1,0],[0,1]]}]}");
    press(app, 'b', false);
    drag(app, (PlanePoint){24, 2}, (PlanePoint){30, 12});
    press(app, KEY_ENTER, false);
    char *saved = scratch_read("z.json");
    assert_true(strstr(saved, "\"studio\":7") && strstr(saved, "Theirs") &&
                strstr(saved, "[[24,2],[30,2],[30,12],[24,12]]"));
    free(saved);

    scratch_write("z.json", "{\"format\":");
    press(app, 'b', false);
    drag(app, (PlanePoint){44, 2}, (PlanePoint){50, 12});
    saved = scratch_read("z.json");
    assert_true(text_equal(saved, "{\"format\":") && strstr(terminal.first[SEVERITY_WARNING], "z.json:1"));
    assert_int_equal(app->desk->viewing.match.map.zones.list.count, 3);
    free(saved);
    app_destroy(app);
}

TEST(markup_is_drawn_moved_timed_edited_undone_and_redone) {
    Problems terminal = {0};
    App *app = open_raids(1, &terminal);
    const Notes *notes = &app->desk->notes.notes;
    go_to(app, 10000);
    const int32_t keys[] = {'w', 'd', 'e', 'm'};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        press(app, keys[i], false);
        drag(app, (PlanePoint){25, 26 - 6 * (double)i}, (PlanePoint){28, 26 - 6 * (double)i});
        assert_int_equal(ARRAY_LAST(notes->list).kind, NOTE_ARROW + i);
    }
    for (int i = 0; i < 3; i++) press(app, 'z', true);
    drag(app, (PlanePoint){26, 26}, (PlanePoint){36, 20});
    assert_true(notes->list.count == 1 && notes->list.items[0].points[1].values[0] == 38);
    const Rect map = control(app, "map");
    assert_true(count_pixels(app, map, THEME_NOTE) > 50);
    go_to(app, 16000);
    assert_int_equal(count_pixels(app, map, THEME_NOTE), 0);
    click(app, "Until now");
    assert_true(note_from(&notes->list.items[0]) == 6000 && note_to(&notes->list.items[0]) == 16000);

    point_on_map(app, 5, 20);
    press(app, 'n', false);
    type(app, "Too dark");
    press(app, KEY_ENTER, false);
    click_map(app, 8, 21.5);
    click(app, "edit note");
    type(app, " here");
    press(app, KEY_ENTER, false);
    press(app, 'z', true);
    assert_string_equal(notes->list.items[1].text, "Too dark");
    press(app, 'y', true);
    app_destroy(app);

    app = open_raids(1, &terminal);
    notes = &app->desk->notes.notes;
    assert_true(notes->list.count == 2 && notes->list.items[0].to == 16000 &&
                text_equal(notes->list.items[1].text, "Too dark here"));
    app_destroy(app);
}

TEST(markup_on_a_reel_goes_to_the_notes_of_that_moments_match) {
    Problems terminal = {0};
    App *app = open_raids(2, &terminal);
    ask(app, "health<30");
    click(app, "moment 1");
    press(app, 'w', false);
    drag(app, (PlanePoint){10, 8}, (PlanePoint){14, 9});
    char *saved = scratch_read("b.json.notes.json");
    assert_non_null(
        strstr(saved, "{\"t\":7,\"from\":2,\"to\":20,\"kind\":\"arrow\",\"points\":[[10,8],[14,9]]}"));
    assert_false(platform_file_exists("a.json.notes.json"));
    free(saved);
    app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(the_bar_completes_names_and_answers_while_a_word_is_unfinished),
        IN_SCRATCH_FOLDER(a_bare_word_narrows_the_moments_and_recent_searches_come_back),
        IN_SCRATCH_FOLDER(clicks_on_a_kind_an_area_a_player_and_a_hot_spot_add_their_terms),
        IN_SCRATCH_FOLDER(a_reel_plays_each_moment_in_its_own_match_and_stops_after_the_last),
        IN_SCRATCH_FOLDER(together_overlays_every_occurrence_with_a_band_and_a_trail_opens_its_match),
        IN_SCRATCH_FOLDER(a_ghosts_trail_opens_its_match_there),
        IN_SCRATCH_FOLDER(a_zone_is_drawn_named_reshaped_measured_and_there_for_another_match),
        IN_SCRATCH_FOLDER(a_zones_file_keeps_what_else_it_holds_and_a_broken_one_is_spared),
        IN_SCRATCH_FOLDER(markup_is_drawn_moved_timed_edited_undone_and_redone),
        IN_SCRATCH_FOLDER(markup_on_a_reel_goes_to_the_notes_of_that_moments_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
