/* Names and colours given in the window. */
#include "tests/support/driven_app.h"
#include "viewer/analysis/palette.h"
#include "viewer/desk/reopen.h"
#include "viewer/scene/looks.h"

#define BEGUN(id)                                                                                            \
    "{'format':'trailback','version':1,'id':'" id "','log':[\n"                                              \
    "{'t':0,'type':'spawn','id':1,'name':'Ann','team':'a','pos':[0,0]},\n"                                   \
    "{'t':0,'type':'spawn','id':2,'team':'a','pos':[9,9]},\n"                                                \
    "{'t':0,'type':'spawn','id':3,'name':'Bot','team':'b','pos':[5,0]},\n"                                   \
    "{'t':0,'type':'spawn','id':4,'name':'Bot','team':'b','pos':[0,5]},\n"
#define WHOLE(id) BEGUN(id) "{'t':10,'type':'end'}\n]}\n"

static const char *const PATHS[] = {"match.json", "other.json"};

static Caption names(const App *app) {
    const Replay *replay = &app->desk->viewing.match.replay;
    Caption all = {""};
    for (size_t i = 0; i < replay->entities.count; i++)
        text_append(all.text, sizeof all.text, "%s ",
                    entity_label(&replay->entities.items[i], replay->duration).text);
    for (uint32_t team = 0; team < replay->teams.list.count; team++)
        text_append(all.text, sizeof all.text, "[%s]", replay_team_style(replay, team).label);
    return all;
}

static void rename_to(App *app, EntityId id, const char *name) {
    viewing_select(&app->desk->viewing, id);
    press(app, KEY_F2, false);
    press(app, KEY_BACKSPACE, false);
    app_type(app, name);
    press(app, KEY_ENTER, false);
    assert_int_equal(app->dialog, DIALOG_NONE);
}

static bool command_has(const App *app, const char *words) {
    TextBuffer line = {0};
    reopen_write(&line, app->desk);
    const bool has = strstr(line.text, words) != NULL;
    buffer_free(&line);
    return has;
}

TEST(the_keyboard_renames_and_recolours_and_the_next_opening_remembers) {
    write_quoted("match.json", "w", WHOLE("m"));
    char *before = scratch_read("match.json");
    Problems terminal = {0};
    App *app = driven_app(PATHS, 1, (MatchOptions){0}, &terminal);
    rename_to(app, 3, "Zoë");
    press(app, KEY_F2, false);
    press(app, KEY_TAB, false);
    app_type(app, "Blue side");
    press(app, KEY_TAB, false);
    app_type(app, "#f0");
    press(app, KEY_ENTER, false);
    assert_int_equal(app->dialog, DIALOG_RENAME);
    app_type(app, "f");
    press(app, KEY_ENTER, false);
    for (int32_t opening = 0; opening < 2; opening++) {
        assert_string_equal(names(app).text, "Ann 2 Zoë Bot [a][Blue side]");
        assert_true(count_pixels(app, control(app, "map"), COLOR_OPAQUE(0xff00ff)) > 50);
        assert_true(
            command_has(app, " --rename 'id:3=Zoë' --rename 'team:b=Blue side' --team-color 'b=#f0f' "));
        app_destroy(app);
        app = driven_app(PATHS, 1, (MatchOptions){0}, &terminal);
    }
    rename_to(app, 3, "");
    app_destroy(app);
    app = driven_app(PATHS, 1, (MatchOptions){0}, &terminal);
    assert_string_equal(names(app).text, "Ann 2 Bot Bot [a][Blue side]");
    char *after = scratch_read("match.json");
    assert_string_equal(before, after);
    free(before);
    free(after);
    app_destroy(app);
}

TEST(the_pointer_recolours_one_team_and_leaves_the_other) {
    write_quoted("match.json", "w", WHOLE("m"));
    Problems terminal = {0};
    App *app = driven_app(PATHS, 1, (MatchOptions){0}, &terminal);
    const Replay *replay = &app->desk->viewing.match.replay;
    const char *const endings[] = {"close dialog", "Apply"};
    for (size_t i = 0; i < COUNT_OF(endings); i++) {
        point_at(app, "roster 0");
        click(app, "rename 0");
        click(app, "swatch 3");
        click(app, endings[i]);
        assert_int_equal(team_color(replay, 0), palette_color(i == 0 ? 0 : 3));
        assert_int_equal(team_color(replay, 1), palette_color(1));
    }
    app_destroy(app);
}

TEST(the_command_line_holds_over_what_is_remembered_and_can_be_undone) {
    write_quoted("match.json", "w", WHOLE("m"));
    write_quoted("match.json.notes.json", "w",
                 "{'format':'trailback-notes','version':1,'own':7,'notes':[{'t':1,'text':'Kept'}],"
                 "'mends':[{'rename':'id:2=Old'},{'rename':'Ann=Annie'},{'rename':'Gone=Lost'}]}");
    Problems terminal = {0};
    App *app = driven_app(PATHS, 1, (MatchOptions){.mends = {&(Mend){MEND_NAME, "2=New"}, 1}}, &terminal);
    assert_string_equal(names(app).text, "Annie New Bot Bot [a][b]");
    assert_false(command_has(app, "Lost"));
    rename_to(app, 2, "");
    assert_string_equal(names(app).text, "Annie 2 Bot Bot [a][b]");
    char *notes = scratch_read("match.json.notes.json");
    assert_true(strstr(notes, "Kept") && strstr(notes, "\"own\":7") && strstr(notes, "Ann=Annie"));
    assert_null(strstr(notes, "New"));
    free(notes);
    app_destroy(app);
}

TEST(a_notes_file_with_mends_of_its_own_sort_still_opens) {
    write_quoted("match.json", "w", WHOLE("m"));
    write_quoted("match.json.notes.json", "w",
                 "{'format':'trailback-notes','version':1,'mends':[1],'notes':[]}");
    Problems terminal = {0};
    App *app = driven_app(PATHS, 1, (MatchOptions){0}, &terminal);
    assert_true(notes_change(&app->desk->notes.notes, NULL, &(Note){.text = "A note"}, &terminal));
    char *notes = scratch_read("match.json.notes.json");
    assert_non_null(strstr(notes, "\"mends\":[1]"));
    free(notes);
    app_destroy(app);
}

TEST(they_last_as_a_live_match_grows_and_when_the_next_begins) {
    write_quoted("match.json", "w", BEGUN("m"));
    Problems terminal = {0};
    const MatchOptions options = {.live = true, .mends = {&(Mend){MEND_NAME, "Late=Lee"}, 1}};
    App *app = driven_app(PATHS, 1, options, &terminal);
    rename_to(app, 1, "Vex");
    write_quoted("match.json", "a",
                 "{'t':1,'type':'despawn','id':1},\n{'t':2,'type':'spawn','id':1,'name':'Ann','pos':[1,1]},\n"
                 "{'t':2,'type':'spawn','id':5,'name':'Late','pos':[2,2]},\n");
    assert_true(desk_poll(app->desk, &terminal));
    assert_string_equal(names(app).text, "Vex 2 Bot Bot Lee [a][b]");
    assert_int_equal(app->desk->viewing.match.replay.occupants.count, 5);
    assert_int_equal(remove("match.json"), 0);
    write_quoted("match.json", "w", BEGUN("next"));
    assert_true(desk_poll(app->desk, &terminal));
    assert_string_equal(names(app).text, "Vex 2 Bot Bot [a][b]");
    app_destroy(app);
}

TEST(a_ghost_is_renamed_in_every_match) {
    write_quoted("match.json", "w", WHOLE("m"));
    write_quoted("other.json", "w", WHOLE("n"));
    Problems terminal = {0};
    App *app = driven_app(PATHS, 2, (MatchOptions){0}, &terminal);
    rename_to(app, 5, "Two");
    assert_string_equal(names(app).text, "Ann Two Bot Bot Ann Two Bot Bot [a][b]");
    assert_true(command_has(app, " --rename id:2=Two "));
    point_at(app, "roster 0");
    click(app, "rename 0");
    click(app, "swatch 3");
    click(app, "Apply");
    const Replay *replay = &app->desk->viewing.match.replay;
    assert_int_equal(entity_color(replay, replay->entities.items, replay->entities.items[0].lives.items),
                     palette_color(3));
    assert_false(platform_file_exists("match.json.notes.json"));
    app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(the_keyboard_renames_and_recolours_and_the_next_opening_remembers),
        IN_SCRATCH_FOLDER(the_pointer_recolours_one_team_and_leaves_the_other),
        IN_SCRATCH_FOLDER(the_command_line_holds_over_what_is_remembered_and_can_be_undone),
        IN_SCRATCH_FOLDER(a_notes_file_with_mends_of_its_own_sort_still_opens),
        IN_SCRATCH_FOLDER(they_last_as_a_live_match_grows_and_when_the_next_begins),
        IN_SCRATCH_FOLDER(a_ghost_is_renamed_in_every_match),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
