/* The window asks how a log is to be read, with no window. */
#include "tests/support/rummage.h"
#include "viewer/desk/reopen.h"

/* Ann, Bo and a camera, for 20 frames, under names that mean nothing to the importer. */
static void write_log(const char *path, int start) {
    char text[4000] = "Bild,Wer,Ost,Nord,Leben\n";
    for (int i = 0; i < 20; i++)
        text_append(text, sizeof text, "%d,Ann,%d.5,10,9\n%d,Bo,%d.5,%d,9\n%d,Cam,50.5,%d,9\n", i, start + i,
                    i, 90 - i, 30 + i, i, 60 + i);
    write_quoted(path, "w", text);
}

static App *open_log(const char *path, AppOptions options, Problems *terminal) {
    setenv("XDG_CONFIG_HOME", platform_absolute_path(".").text, 1);
    options.flags = "";
    App *app = app_create(&options, (Host){0}, terminal);
    assert_true(app && app_resize(app, 1440, 810, 1));
    app_open_first(app, &path, 1);
    settle(app);
    return app;
}

static void expect_flags(App *app, const char *expected) {
    TextBuffer line = {0};
    log_dialog_spell(&app->log_dialog, &line);
    assert_string_equal(line.text, expected);
    buffer_free(&line);
}

static void give_role(App *app, const char *column, const char *role) {
    click(app, column);
    click(app, role);
}

TEST(it_starts_from_the_advice_and_the_picture_follows_each_choice) {
    Problems terminal = {0};
    write_log("a.csv", 1);
    App *app = open_log("a.csv", (AppOptions){0}, &terminal);
    const LogPreview *preview = &app->log_dialog.preview;
    assert_true(app->dialog == DIALOG_LOG && !app->desk && !app->first_open_failed);
    expect_flags(app, "trailback a.csv --rate 60 --columns frame=Bild,id=Wer,x=Ost,y=Nord");
    assert_true(preview->outcome.entity_count == 3 && preview->points.count == 60);
    assert_string_equal(preview->columns.items[2].cells[1].text, "90.5");

    give_role(app, "role of 1", "role unused");
    assert_non_null(strstr(preview->fault, "two places"));
    give_role(app, "role of 1", "role name");
    give_role(app, "role of 4", "role health");
    click(app, "cell 8");
    assert_int_equal(preview->outcome.entity_count, 1);
    click(app, "cell 8");
    app_type(app, "10");
    expect_flags(app, "trailback a.csv --rate 10 --columns frame=Bild,name=Wer,x=Ost,y=Nord,health=Leben "
                      "--where 'Wer!=Cam'");
    assert_true(preview->outcome.entity_count == 2 && preview->outcome.duration == 1900 &&
                !preview->fault[0]);

    give_role(app, "role of 2", "role unused");
    press(app, KEY_ENTER, false);
    assert_true(app->dialog == DIALOG_LOG && !preview->can_open);
    app_destroy(app);
}

TEST(the_answer_serves_for_the_same_columns_later_and_can_be_changed) {
    Problems terminal = {0};
    write_log("a.csv", 1);
    write_log("b.csv", 7);
    App *app = open_log("a.csv", (AppOptions){0}, &terminal);
    app_type(app, "10");
    press(app, KEY_ENTER, false);
    assert_true(app->dialog == DIALOG_NONE && app->desk->viewing.match.replay.duration == 1900);
    app_destroy(app);

    app = open_log("b.csv", (AppOptions){0}, &terminal);
    assert_true(app->dialog == DIALOG_NONE && app->desk->viewing.match.replay.duration == 1900);
    TextBuffer line = {0};
    reopen_write(&line, app->desk);
    assert_non_null(strstr(line.text, " --rate 10 --columns frame=Bild,id=Wer,x=Ost,y=Nord "));
    buffer_free(&line);
    press(app, 'i', true);
    app_type(app, "20");
    press(app, KEY_ENTER, false);
    assert_int_equal(app->desk->viewing.match.replay.duration, 950);
    app_destroy(app);

    app = open_log(
        "b.csv", (AppOptions){.viewing.match.load.import = {.rate_hz = 1, .columns = "frame=1,id=2,x=3,y=4"}},
        &terminal);
    assert_int_equal(app->desk->viewing.match.replay.duration, 19000);
    app_destroy(app);
}

TEST(giving_up_leads_to_the_library_and_what_is_no_log_is_not_asked_about) {
    Problems terminal = {0};
    write_log("a.csv", 1);
    App *app = open_log("a.csv", (AppOptions){0}, &terminal);
    press(app, KEY_ESCAPE, false);
    assert_true(app->dialog == DIALOG_NONE && app->shows_library && app->log_answers.count == 0);
    app_destroy(app);

    write_quoted("other.json", "w", "{'name':'trailer','version':2}");
    app = open_log("other.json", (AppOptions){0}, &terminal);
    assert_true(app->first_open_failed);
    app_destroy(app);
    app = open_log("a.csv", (AppOptions){.exit_at_end = true}, &terminal);
    assert_true(app->first_open_failed);
    app_destroy(app);
}

static void ask_again(App *app) {
    if (app->dialog != DIALOG_LOG && app->desk) app_ask_about_log(app);
    if (app->dialog != DIALOG_LOG && !app->desk) app_drop(app, (const char *const[]){"a.csv"}, 1);
    settle(app);
    assert_int_equal(app->dialog, DIALOG_LOG);
}

TEST(the_question_stands_any_clicks_at_any_size) {
    Problems terminal = {0};
    write_log("a.csv", 1);
    App *app = open_log("a.csv", (AppOptions){0}, &terminal);
    rummage(app, 480, ask_again);
    app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(it_starts_from_the_advice_and_the_picture_follows_each_choice),
        IN_SCRATCH_FOLDER(the_answer_serves_for_the_same_columns_later_and_can_be_changed),
        IN_SCRATCH_FOLDER(giving_up_leads_to_the_library_and_what_is_no_log_is_not_asked_about),
        IN_SCRATCH_FOLDER(the_question_stands_any_clicks_at_any_size),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
