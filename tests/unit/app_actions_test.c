/* Every action, carried out with no window. A new one needs a row here. */
#include "tests/support/scratch_folder.h"
#include "tests/support/testing.h"
#include "viewer/desk/app.h"

#define MATCH                                                                                                \
    "{\"format\":\"trailback\",\"version\":1,\"map\":{\"format\":\"trailback-map\",\"version\":1,"           \
    "\"floors\":[{\"max\":-1},{\"min\":-1,\"max\":1},{\"min\":1}]},\"log\":["                                \
    "{\"t\":0,\"type\":\"sample\",\"at\":[[1,0,0],[2,9,9],[3,4,4]]},"                                        \
    "{\"t\":15,\"type\":\"round\"},"                                                                         \
    "{\"t\":20,\"type\":\"event\",\"name\":\"A\"},{\"t\":70,\"type\":\"event\",\"name\":\"B\"},"             \
    "{\"t\":80,\"type\":\"round\"},"                                                                         \
    "{\"t\":100,\"type\":\"sample\",\"at\":[[1,50,50]]}]}"

/* Paused at 50 s, at double speed, with a range from 10 s to 90 s and entity 2 selected. */
static App *open_app(Problems *terminal) {
    scratch_write("match.json", MATCH);
    setenv("XDG_CONFIG_HOME", platform_absolute_path(".").text, 1);
    remove("trailback/preferences.json");
    remove("match.json.notes.json");
    const Opening opening = {true, true, true, 50000, 10000, 90000, .speed = 2, .zoom = 2, .paused = true};
    App *app = app_create(&(AppOptions){.opening = opening, .flags = ""}, (Host){0}, terminal);
    assert_true(app && app_resize(app, 800, 600, 1) &&
                app_open_first(app, (const char *[]){"match.json"}, 1));
    while (app_is_busy(app)) app_poll_work(app, 1);
    viewing_select(&app->desk->viewing, 2);
    assert_true(app_frame(app, 0));
    time_axis_show(&app->desk->timeline.axis, 30000, 40000);
    return app;
}

static void note_copy(void *context, const char *text) {
    *(bool *)context = strstr(text, "--at 50") != NULL;
}

/* Whether the action has done what its key promises. */
static bool has_done(Action action, const App *app, bool has_copied) {
    const Desk *desk = app->desk;
    const Playback *playback = &desk->viewing.playback;
    const View *view = &desk->viewing.view;
    switch (action) {
    case ACTION_TOGGLE_PLAY:
    case ACTION_PLAY_FORWARD: return playback_rate(playback) == 2;
    case ACTION_PLAY_BACKWARD: return playback_rate(playback) == -2;
    case ACTION_ARROW_BACK: return playback->t == 45000;
    case ACTION_ARROW_FORWARD: return playback->t == 55000;
    case ACTION_FASTER: return playback->speed == 4;
    case ACTION_SLOWER:
    case ACTION_NORMAL_SPEED: return playback->speed == 1;
    case ACTION_STEP_BACK: return playback->t == 49900;
    case ACTION_STEP_FORWARD: return playback->t == 50100;
    case ACTION_PREVIOUS_HIGHLIGHT: return playback->t == 20000;
    case ACTION_NEXT_HIGHLIGHT: return playback->t == 70000;
    case ACTION_PREVIOUS_ROUND: return playback->t == 15000;
    case ACTION_NEXT_ROUND: return playback->t == 80000;
    case ACTION_START: return playback->t == 0;
    case ACTION_END: return playback->t == 100000;
    case ACTION_SET_IN: return playback_from(playback) == 50000;
    case ACTION_SET_OUT: return playback_to(playback) == 50000;
    case ACTION_CLEAR_RANGE: return playback_to(playback) - playback_from(playback) == 100000;
    case ACTION_LOOP: return playback->loop;
    case ACTION_RECAP: return desk->viewing.in_recap;
    case ACTION_SHORTER_TRAIL: return view->trail_ms == 5000;
    case ACTION_LONGER_TRAIL: return view->trail_ms == 20000;
    case ACTION_TRAIL_MODE: return view->trail_mode == TRAIL_SO_FAR;
    case ACTION_CAMERA_MODE: return view->mode == CAMERA_MODE_OVERVIEW;
    case ACTION_FOLLOW: return view->mode == CAMERA_MODE_FOLLOW && view->followed == 2;
    case ACTION_SELECT_NEXT: return view->selected == 3;
    case ACTION_SELECT_PREVIOUS: return view->selected == 1;
    case ACTION_HIDE_SELECTED: return hidden_has(&view->hidden, hidden_entity_key(2));
    case ACTION_ZOOM_IN: return view->zoom == 3;
    case ACTION_ZOOM_OUT: return view->zoom == 2 / 1.5;
    case ACTION_FIT: return view->zoom == 1;
    case ACTION_FLOOR_UP: return view->floor == 2;
    case ACTION_FLOOR_DOWN: return view->floor == 0;
    case ACTION_TIMELINE_IN: return desk->timeline.axis.span_ms == 20000;
    case ACTION_TIMELINE_OUT: return desk->timeline.axis.span_ms == 80000;
    case ACTION_HEAT: return desk->heat.is_wanted;
    case ACTION_NOTE: return app->dialog == DIALOG_NOTE && app->note_dialog.note.t == 50000;
    case ACTION_SEARCH: return app->ui.focus == FOCUS_SEARCH;
    case ACTION_PLAY_ALL: return desk->search.reel.style == REEL_IN_TURN;
    case ACTION_TOGETHER: return desk->search.reel.style == REEL_TOGETHER;
    case ACTION_PLAYTEST: return desk->study.is_shown;
    case ACTION_SELECT_TOOL: return desk->toolbox.tool == TOOL_SELECT;
    case ACTION_ZONE_TOOL: return desk->toolbox.tool == TOOL_ZONE;
    case ACTION_ARROW_TOOL: return desk->toolbox.tool == TOOL_ARROW;
    case ACTION_PEN_TOOL: return desk->toolbox.tool == TOOL_PEN;
    case ACTION_CIRCLE_TOOL: return desk->toolbox.tool == TOOL_CIRCLE;
    case ACTION_RULER_TOOL: return desk->toolbox.tool == TOOL_RULER;
    case ACTION_DELETE:
    case ACTION_UNDO: return desk->notes.notes.list.count == 0;
    case ACTION_REDO: return desk->notes.notes.list.count == 1;
    case ACTION_ALIGN: return strstr(app->ui.problems.first[SEVERITY_NOTE], "for a bare image");
    case ACTION_COLUMNS:
        return app->ui.notices.count > 0 && strstr(app->ui.notices.list[0].text, "no columns");
    case ACTION_RENAME: return app->dialog == DIALOG_RENAME && app->ui.focus == FOCUS_RENAME_ENTITY;
    case ACTION_COPY: return has_copied;
    case ACTION_EXPORT: return app->dialog == DIALOG_EXPORT;
    case ACTION_SCREENSHOT: return platform_file_facts("match-0m50s.png").size > 0;
    case ACTION_SHARE: return app->dialog == DIALOG_EXPORT && share_names_page(app->export_dialog.path.text);
    case ACTION_LIBRARY: return app->shows_library;
    case ACTION_FULLSCREEN: return app->is_fullscreen;
    case ACTION_LARGER_UI: return app->preferences.ui_zoom == 1.125;
    case ACTION_SMALLER_UI: return app->preferences.ui_zoom == 0.875;
    case ACTION_HELP: return app->dialog == DIALOG_HELP;
    case ACTION_BACK: return view->selected == NOBODY;
    case ACTION_CONFIRM: return desk->notes.notes.list.count == 1;
    case ACTION_QUIT: return app->wants_to_quit;
    case ACTION_NONE:
    case ACTION_COUNT: break;
    }
    return false;
}

static void prepare_for(Action action, App *app) {
    Desk *desk = app->desk;
    const bool needs_note = action == ACTION_DELETE || action == ACTION_UNDO || action == ACTION_REDO;
    if (action == ACTION_CONFIRM || needs_note) {
        app_act(app, ACTION_NOTE);
        app_type(app, "A note");
    }
    if (needs_note) app_act(app, ACTION_CONFIRM);
    if (action == ACTION_DELETE)
        toolbox_choose_note(&desk->toolbox, &desk->notes, &desk->notes.notes.list.items[0]);
    if (action == ACTION_REDO) app_act(app, ACTION_UNDO);
    if (action == ACTION_SELECT_TOOL) app_act(app, ACTION_PEN_TOOL);
    if (action == ACTION_PLAY_ALL || action == ACTION_TOGETHER)
        text_field_set(&desk->search.text, "event:A,B");
    app_settle(app, 10);
}

TEST(each_action_does_what_its_key_promises) {
    for (Action action = ACTION_NONE + 1; action < ACTION_COUNT; action++) {
        Problems terminal = {0};
        bool has_copied = false;
        App *app = open_app(&terminal);
        app->host = (Host){.copy_text = note_copy, .context = &has_copied};
        prepare_for(action, app);
        if (has_done(action, app, has_copied)) fail_msg("action %d was done before it began", action);
        app_act(app, action);
        app_settle(app, 0);
        if (!has_done(action, app, has_copied)) fail_msg("action %d did not do its job", action);
        app_destroy(app);
    }
}

static bool run_until_cancelled(App *app, Progress progress, Problems *problems) {
    (void)app;
    while (progress_report(progress, 0.5)) continue;
    return problems_fail(problems, NULL, 0, "cancelled");
}

TEST(frames_go_on_during_long_work_and_escape_cancels_it) {
    Problems terminal = {0};
    App *app = open_app(&terminal);
    app_start_work(app, "Working", run_until_cancelled, NULL);
    app_key_down(app, ' ', false);
    assert_true(app_frame(app, 1) && app_is_busy(app) && app->work.is_shown);
    app_key_down(app, KEY_ESCAPE, false);
    while (app_is_busy(app)) app_frame(app, 0);
    assert_string_equal(app->ui.notices.list[app->ui.notices.count - 1].text, "Cancelled");
    assert_int_equal(app->desk->viewing.playback.t, 50000);
    app_destroy(app);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        IN_SCRATCH_FOLDER(each_action_does_what_its_key_promises),
        IN_SCRATCH_FOLDER(frames_go_on_during_long_work_and_escape_cancels_it),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
