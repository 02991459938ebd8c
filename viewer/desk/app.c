#include "viewer/desk/app.h"

#define LEAST_WIDTH 800.0 /* points */
#define LEAST_HEIGHT 560.0
#define LEAST_SCALE_FOR_FINGERS 0.8
#define LIVE_POLL_S 0.05
#define ARROW_TAP_S 0.22
#define LONGEST_SLEEP_S 0.5
#define BUSY_REDRAW_S 0.04
#define SEARCH_WAIT_S 0.01

static void show_problem(void *context, Severity severity, const char *message) {
    App *app = context;
    if (severity == SEVERITY_DEPARTURE) return;
    problems_add(app->terminal, severity, NULL, 0, "%s", message);

    notices_add(&app->ui.notices, severity, message);
    app->is_stale = true;
}

App *app_create(const AppOptions *options, Host host, Problems *terminal) {
    App *app = calloc(1, sizeof *app);
    if (!app) problems_out_of_memory(terminal, NULL);
    if (!app || !renderer_open(&app->renderer, terminal)) {
        free(app);
        return NULL;
    }
    app->host = host;
    app->ui.is_in_browser = host.show_menu != NULL;
    app->ui.gui.has_command_key = PLATFORM_IS_MACOS;
    app->options = *options;
    app->terminal = terminal;
    app->ui.problems.listener = show_problem;
    app->ui.problems.context = app;
    app->display_scale = 1;
    app->is_fullscreen = options->fullscreen;
    if (options->flags_fit_any_file) app->library.options = options->viewing.match;
    app->library.options.live = false;
    preferences_load(&app->preferences);
    log_answers_load(&app->log_answers);
    return app;
}

void app_destroy(App *app) {
    if (!app) return;
    while (app_is_busy(app)) {
        app_cancel_work(app);
        app_poll_work(app, LONGEST_SLEEP_S);
    }
    app_save_note(app);
    if (app->ui.focus == FOCUS_ZONE_NAME) zone_card_rename(&app->desk->toolbox);
    app->ui.focus = FOCUS_NONE;
    app_settle(app, 0);
    Problems unheard = {0};
    preferences_save(&app->preferences, &unheard);
    app_close_dialog(app);
    ARRAY_FREE(app->log_answers);
    library_free(&app->library);
    desk_close(app->desk);
    canvas_free(&app->canvas);
    renderer_close(&app->renderer);
    free(app);
}

bool app_resize(App *app, int32_t width, int32_t height, double display_scale) {
    app->display_scale = display_scale;
    app->is_stale = true;
    if (!canvas_resize(&app->canvas, width, height)) return false;
    canvas_clear(&app->canvas, THEME_VOID);
    return true;
}

bool app_shows_player_view(const App *app) {
    const Desk *desk = app->desk;
    if (!desk || app->shows_library) return false;
    const bool needs_desk = desk->search.text.text[0] || app->ui.focus != FOCUS_NONE ||
                            desk->study.is_shown || desk->heat.shows_comparison || desk->parent;
    return desk->viewing.in_recap || (app->prefers_player_view && !needs_desk);
}

/* A phone's many pixels are few points, and the user zooms with the browser. */
static double scale_in_browser(const App *app) {
    const double ratio = app->display_scale;
    if (!app_shows_player_view(app)) return ratio;
    const double to_suit =
        player_view_scale((int32_t)(app->canvas.width / ratio), (int32_t)(app->canvas.height / ratio));
    return ratio * greater(to_suit, LEAST_SCALE_FOR_FINGERS);
}

double app_scale(const App *app) {
    if (app->ui.is_in_browser) return scale_in_browser(app);
    /* Large controls in a small window would crowd one another out. */
    const double most =
        greater(lesser(app->canvas.width / LEAST_WIDTH, app->canvas.height / LEAST_HEIGHT), 1);
    return lesser(app->display_scale * app->preferences.ui_zoom, most);
}

Shelf app_shelf(App *app) {
    return (Shelf){&app->library, &app->preferences, &app->ui, app->desk ? &app->shows_library : NULL};
}

static void dialog_pass(App *app) {
    switch (app->dialog) {
    case DIALOG_NONE: break;
    case DIALOG_HELP: help_dialog_pass(&app->help_scroll, &app->ui); break;
    case DIALOG_NOTE:
        note_dialog_pass(&app->note_dialog, &app->ui, &app->desk->toolbox, &desk_stage(app->desk)->match);
        break;
    case DIALOG_LOG: log_dialog_pass(&app->log_dialog, &app->ui); break;
    case DIALOG_RENAME: rename_dialog_pass(&app->rename_dialog, &app->ui); break;
    case DIALOG_EXPORT:
        export_dialog_pass(&app->export_dialog, &app->ui, desk_stage(app->desk), &app->desk->search.reel);
        break;
    }
}

static void run_pass(App *app, bool draws) {
    Gui *gui = &app->ui.gui;
    Painter painter = {&app->renderer, app->canvas, app_scale(app)};
    if (!draws) painter.canvas.clip = (PixelBox){0};
    gui_begin(gui, painter);
    gui->blocked = app->dialog != DIALOG_NONE;
    gui->covered = app->ui.notices.shown;

    Rect notice_area = painter_bounds(&painter);
    if (app->shows_library || !app->desk) {
        const Shelf shelf = app_shelf(app);
        shelf_pass(&shelf);
        rect_take_top(&notice_area, 52);
    } else if (app_shows_player_view(app)) {
        const CardChoice choice = player_view_pass(&app->desk->player_view, gui, &app->desk->viewing);
        app->wants_to_quit |= choice == CARD_CLOSE;
        if (choice == CARD_MENU) ui_post(&app->ui, ACTION_SHARE);
        rect_take_top(&notice_area, 52);
    } else {
        const View before = app->desk->viewing.view;
        notice_area = desk_layout_pass(app->desk, &app->ui, &app->preferences, app->is_fullscreen);
        app_remember_view(app, &before);
    }
    gui->blocked = false;
    dialog_pass(app);
    gui->covered = (Rect){0};
    notices_pass(&app->ui.notices, gui, notice_area);
    gui_end(gui);
}

void app_draw(App *app) {
    if (app_is_busy(app)) {
        app_draw_work(app);
    } else {
        run_pass(app, true);
    }
    app->is_stale = false;
}

static bool catch_up(App *app, Progress progress, Problems *problems) {
    desk_catch_up(app->desk, progress, problems);
    return true;
}

void app_settle(App *app, double wait_s) {
    Desk *desk = app->desk;
    if (!desk || app_is_busy(app)) return;
    if (app->ui.focus == FOCUS_ZONE_NAME && !desk->toolbox.has_chosen_zone) app->ui.focus = FOCUS_NONE;
    const bool is_typing = app->ui.focus == FOCUS_SEARCH;
    app->is_stale |=
        desk_settle(desk, is_typing, wait_s, &app->ui.problems) || search_is_working(&desk->search);
    if (!is_typing && search_is_asked(&desk->search) && !search_is_working(&desk->search) &&
        !desk->search.query.among)
        preferences_add_search(&app->preferences, desk->search.query.text);
}

void app_react(App *app) {
    const Focus focus = app->ui.focus;
    const bool is_click = app->ui.gui.pointer.released;
    app->ui.keeps_focus = false;
    app_settle(app, 0);
    run_pass(app, false);
    app_settle(app, 0);
    if (is_click && !app->ui.keeps_focus && (focus == FOCUS_SEARCH || focus == FOCUS_ZONE_NAME)) {
        if (focus == FOCUS_ZONE_NAME) zone_card_rename(&app->desk->toolbox);
        app->ui.focus = FOCUS_NONE;
    }
    for (size_t i = 0; i < app->ui.posted_count && !app_is_busy(app); i++) {
        app_settle(app, 0);
        app_act(app, app->ui.posted[i]);
    }
    app_settle(app, 0);
    app->ui.posted_count = 0;
    app_run_errand(app);
    app->is_stale = true;
}

static bool is_watching(const App *app) {
    return app->desk && !app->shows_library;
}

static void tick_desk(App *app, double elapsed_s) {
    Viewing *viewing = &app->desk->viewing;
    app->unpolled_s += elapsed_s;
    if (viewing->match.live && app->unpolled_s >= LIVE_POLL_S * 0.8 && app->dialog != DIALOG_NOTE) {
        app->unpolled_s = 0;
        app->is_stale |= desk_poll(app->desk, &app->ui.problems);
    }
    app->is_stale |= desk_poll_calls(app->desk, &app->ui.problems);
    app_settle(app, SEARCH_WAIT_S);
    viewing = desk_stage(app->desk);
    const Playback before = viewing->playback;
    /* Time stands still under a finger on the timeline. */
    const bool is_scrubbing = app->ui.gui.pointer.down && app->desk->timeline.is_scrubbing;
    if (!is_scrubbing && search_has_reel(&app->desk->search)) {
        reel_advance(&app->desk->search.reel, elapsed_s, &app->ui.problems);
    } else if (!is_scrubbing) {
        viewing_advance(viewing, elapsed_s);
    }
    app->is_stale |= viewing->playback.t != before.t || viewing->playback.playing != before.playing ||
                     (viewing->in_recap && before.playing);

    app->arrow_held_s += elapsed_s;
    if (app->arrow == 0 || app->arrow_held_s > ARROW_TAP_S) viewing->playback.shuttle = app->arrow;
    app->wants_to_quit |= app->options.exit_at_end && viewing->playback.finished;
}

static bool finish_calls(App *app, Progress progress, Problems *problems) {
    (void)problems;
    return call_finder_finish(&app->desk->call_finder, &app->desk->viewing, progress);
}

static void restart_recap(App *app, bool has_calls) {
    Viewing *viewing = &app->desk->viewing;
    const Playback before = viewing->playback;
    const bool was_sought = viewing->recap_at_s > 0;
    desk_poll_calls(app->desk, &app->ui.problems);
    if (!has_calls) {
        viewing_leave_recap(viewing);
        return;
    }
    viewing_start_recap(viewing, viewing->recap.length_s);
    if (was_sought) viewing_seek(viewing, before.t);
    if (!before.playing) playback_pause(&viewing->playback);
}

void app_tick(App *app, double elapsed_s) {
    if (app_is_busy(app)) {
        if (app->wants_to_quit || platform_interrupted()) app_cancel_work(app);
        app->is_stale = true;
        app_poll_work(app, 0);
        return;
    }
    app->is_stale |= notices_age(&app->ui.notices, elapsed_s);
    if (is_watching(app) && app->desk->viewing.in_recap && app->desk->viewing.calls.is_partial) {
        /* A recap chooses among them all, so it is planned again once they are in. */
        call_finder_halt(&app->desk->call_finder);
        app_start_work(app, "Finding close calls", finish_calls, restart_recap);
    } else if (is_watching(app)) {
        tick_desk(app, elapsed_s);
        /* Measuring again at every step of a drag would make it stutter, so it waits for the release. */
        if (!app->ui.gui.pointer.down &&
            desk_is_behind(app->desk, app->ui.focus == FOCUS_SEARCH || app->ui.focus == FOCUS_ZONE_NAME))
            app_start_work(app, "Measuring", catch_up, NULL);
    } else {
        app->is_stale |= library_poll(&app->library);
    }
}

bool app_frame(App *app, double elapsed_s) {
    app_tick(app, elapsed_s);
    if (!app->is_stale || app->wants_to_quit) return false;
    app_draw(app);
    /* Drawing has shown which cards are in view. */
    if (app->shows_library && !app_is_busy(app)) app->is_stale = library_poll(&app->library);
    return true;
}

double app_idle_seconds(const App *app) {
    if (app_is_busy(app)) return BUSY_REDRAW_S;
    if (app->is_stale) return 0;
    if (!is_watching(app)) return library_is_reading(&app->library) ? 0.015 : 0.2;
    if (viewing_is_moving(desk_stage(app->desk)) || search_is_working(&app->desk->search) || app->arrow != 0)
        return 0;
    return app->desk->viewing.match.live ? LIVE_POLL_S : LONGEST_SLEEP_S;
}
