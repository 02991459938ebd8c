/* The app's errands: opening files and folders, and exporting. */
#include "viewer/desk/app.h"

#include "maps/load/map_load.h"
#include "maps/save/map_save.h"
#include "viewer/analysis/batch/file_list.h"
#include "viewer/desk/dropped_markup.h"
#include "viewer/desk/reopen.h"

static void apply_preferences(const Preferences *preferences, View *view) {
    view->mode = preferences->camera == CAMERA_MODE_FOLLOW ? CAMERA_MODE_CUTS : preferences->camera;
    view->trail_mode = preferences->trail_mode;
    view->trail_ms = preferences->trail_ms;
}

/* With `needs_flaw`, only about one that other flags might mend. */
static bool pose_question(App *app, Desk *desk, bool needs_flaw, Progress progress) {
    Problems told_already = {0};
    LogQuestion *question = &app->log_dialog.question;
    const ImportOptions options = desk_import_options(desk, &app->log_answers);
    Source *source = source_open_regular(desk->paths.list.items[0], &told_already);
    const bool is_posed = source && load_identify(source) == CONTENT_OTHER &&
                          log_question_pose(question, source, &options, progress) &&
                          (!needs_flaw || question->flaw.kind != FLAW_NONE);
    source_close(source);
    if (!is_posed) log_dialog_close(&app->log_dialog);
    return is_posed;
}

static bool load(App *app, Progress progress, Problems *problems) {
    Arrival *arrival = &app->arrival;
    arrival->desk->options.defers_calls = app->options.opening.recap_s == 0;
    if (!arrival->only_asks && desk_load(arrival->desk, &app->log_answers, progress, problems)) return true;
    /* Nobody is there to answer a window that closes by itself. */
    const bool may_ask =
        !arrival->desk->options.match.live && !app->options.exit_at_end && progress_report(progress, 1);
    arrival->has_question = may_ask && pose_question(app, arrival->desk, !arrival->only_asks, progress);
    return false;
}

static void end_load(App *app, bool succeeded) {
    Desk *desk = app->arrival.desk;
    if (app->arrival.has_question) {
        app->waiting = app->arrival;
        app->waiting.has_question = app->waiting.only_asks = app->waiting.is_first = false;
        app->arrival = (Arrival){0};
        app->ui.notices.count = 0;
        app->dialog = DIALOG_LOG;
        log_dialog_begin(&app->log_dialog, desk->paths.list.items[0]);
        app->ui.focus = app->log_dialog.rate.text[0] ? FOCUS_LOG_RATE : FOCUS_NONE;
        if (app->desk) playback_pause(&desk_stage(app->desk)->playback);
        return;
    }
    app->arrival.desk = NULL;
    if (succeeded) {
        apply_preferences(&app->preferences, &desk->viewing.view);
        if (desk->notes.are_taken) preferences_add_recent(&app->preferences, desk->paths.list.items[0]);
        if (app->arrival.take(app, desk)) {
            if (app->arrival.first_action) app_act(app, app->arrival.first_action);
            return;
        }
    }
    desk_close(desk);
    app->first_open_failed = app->arrival.is_first;
}

/* `arrival.desk` comes from desk_create, and may be NULL. */
static void start_load(App *app, Arrival arrival) {
    app_save_note(app);
    if (app->dialog == DIALOG_LOG) app_close_dialog(app);
    app->arrival = arrival;
    if (arrival.desk) {
        app_start_work(app, "Opening", load, end_load);
    } else {
        problems_out_of_memory(&app->ui.problems, NULL);
        end_load(app, false);
    }
}

static void show(App *app, Desk *desk) {
    app->desk = desk;
    app->shows_library = false;
    app_close_dialog(app);
    app->arrow = 0;
    app->is_stale = true;
}

static bool replace_desk(App *app, Desk *desk) {
    desk_close(app->desk);
    show(app, desk);
    return true;
}

static bool take_as_asked(App *app, Desk *desk) {
    Opening opening = app->options.opening;
    const AppOptions *asked = &app->options;
    desk->heat.compare_key = desk->paths.list.count > 1 && !asked->shows_playtest ? asked->compare_key : NULL;
    desk->heat.pair_key = asked->pair_key;
    study_compare(&desk->study, (Groups){asked->compare_key, .pair = asked->pair_key}, false);
    desk->study.is_shown = asked->shows_playtest;
    desk->heat.options = opening.heat;
    if (opening.shows_heat || desk->heat.compare_key) desk_heat_toggle(&desk->heat, &desk->viewing.view);
    opening.shows_heat = false;
    if (opening.find) {
        text_field_set(&desk->search.text, opening.find);
        desk->search.reel.before = opening.before;
        desk->search.reel.after = opening.after;
        if (opening.together) desk_show_moments(desk, REEL_TOGETHER, &app->ui.problems);
    }
    const bool is_applied = opening_apply(&opening, &desk->viewing, (Progress){0}, &app->ui.problems);
    return (is_applied || app->options.flags_fit_any_file) && replace_desk(app, desk);
}

/* `arrival` says what to do once they are open. */
static void open_paths(App *app, const char *const *paths, size_t count, Arrival arrival) {
    const AppOptions *asked = &app->options;
    const bool takes_flags = arrival.is_first || asked->flags_fit_any_file;
    const ViewingOptions plain = {
        .match = {.load.max_samples = asked->viewing.match.load.max_samples, .has_saved_zones = true},
        .or_map_alone = true};
    arrival.desk =
        desk_create(paths, count, takes_flags ? &asked->viewing : &plain, takes_flags ? asked->flags : "");
    arrival.take = takes_flags ? take_as_asked : replace_desk;
    start_load(app, arrival);
}

/* An empty desk for the files that are open. NULL when memory ran out. */
static Desk *desk_for_same_files(const App *app, const ViewingOptions *options) {
    const Names *paths = &app->desk->paths;
    return desk_create(paths->list.items, paths->list.count, options, app->desk->flags);
}

void app_ask_about_log(App *app) {
    const Desk *desk = app->desk;
    if (!viewing_source(&desk->viewing, 0)->replay.was_imported) {
        notices_add(&app->ui.notices, SEVERITY_NOTE, "This is a replay, which has no columns to choose");
        return;
    }
    const ViewingOptions options = desk_options(desk);
    start_load(app, (Arrival){desk_for_same_files(app, &options), replace_desk, .only_asks = true});
}

void app_open_answered_log(App *app) {
    LogDialog *dialog = &app->log_dialog;
    if (!log_dialog_settle(dialog)) return;
    log_question_insist(&dialog->question, &dialog->preview);
    log_answers_add(&app->log_answers, &dialog->question, &app->ui.problems);
    const Arrival arrival = app->waiting;
    app->waiting = (Arrival){0};
    start_load(app, arrival);
}

static void browse(App *app, const char *folder) {
    app_save_note(app);
    if (!library_show_folder(&app->library, folder, &app->ui.problems)) return;
    app->shows_library = app->is_stale = true;
    app_close_dialog(app);
}

void app_show_library(App *app) {
    const bool has_been_shown = app->library.folder.text[0];
    const bool has_file =
        app->desk && platform_file_facts(app->desk->viewing.match.path.text).kind == FILE_REGULAR;
    if (app->desk) playback_pause(&app->desk->viewing.playback);
    if (app->library.shows_recent) {
        library_show_recent(&app->library, &app->preferences);
    } else if (!has_been_shown || app->library.chosen_count == 0) {
        browse(app, has_been_shown ? app->library.folder.text
                    : has_file     ? path_folder(app->desk->viewing.match.path.text).text
                                   : ".");
    }
    app->shows_library = true;
    app->ui.focus = FOCUS_NONE;
}

bool app_open_first(App *app, const char *const *paths, size_t count) {
    if (count > 1 || (count == 1 && platform_file_facts(paths[0]).kind != FILE_FOLDER)) {
        open_paths(app, paths, count, (Arrival){.is_first = true});
        return !app->first_open_failed;
    }
    browse(app, count == 1 ? paths[0] : ".");
    if (count == 0 && app->preferences.recent_count > 0 && !app->ui.is_in_browser)
        library_show_recent(&app->library, &app->preferences);
    if (count == 0 && app->library.entries.count == 0) browse(app, ".");
    return app->shows_library || count == 0;
}

static bool take_with_new_map(App *app, Desk *desk) {
    Playback *playback = &desk->viewing.playback;
    *playback = app->desk->viewing.playback;
    playback->duration = desk->viewing.match.replay.duration;
    playback_seek(playback, playback->t);
    desk->search.text = app->desk->search.text;
    replace_desk(app, desk);
    if (map_bare_image(&desk->viewing.match.map)) app_act(app, ACTION_ALIGN);
    return true;
}

static void lay_map_under(App *app, const char *path) {
    Map trial = {0};
    if (!map_load(&trial, path, NULL, NULL, &app->ui.problems)) return;
    map_free(&trial);
    ViewingOptions options = desk_options(app->desk);
    options.match.map = path;
    options.match.has_map_bounds = false;
    start_load(app, (Arrival){desk_for_same_files(app, &options), .take = take_with_new_map});
}

static bool are_all_markup(const char *const *paths, size_t count) {
    for (size_t i = 0; i < count; i++) {
        if (!file_is_markup(paths[i])) return false;
    }
    return true;
}

void app_drop(App *app, const char *const *paths, size_t count) {
    if (count == 0 || app_is_busy(app)) return;
    const bool has_replay = app->desk && !app->shows_library && !app->desk->viewing.is_map_alone;
    if (count == 1 && platform_file_facts(paths[0]).kind == FILE_FOLDER) {
        browse(app, paths[0]);
    } else if (has_replay && are_all_markup(paths, count)) {
        for (size_t i = 0; i < count; i++) desk_take_markup(app->desk, paths[i], &app->ui.problems);
    } else if (count == 1 && has_replay && map_recognize_file(paths[0])) {
        lay_map_under(app, paths[0]);
    } else {
        open_paths(app, paths, count, (Arrival){0});
    }
}

static void open_chosen(App *app) {
    ARRAY(const char *) paths = {0};
    const Library *library = &app->library;
    if (!ARRAY_RESERVE(paths, library->entries.count)) return;
    for (size_t i = 0; i < library->entries.count; i++) {
        if (library->entries.items[i].is_chosen) paths.items[paths.count++] = library->entries.items[i].path;
    }
    if (paths.count > 0) open_paths(app, paths.items, paths.count, (Arrival){0});
    ARRAY_FREE(paths);
}

static void open_folder(App *app, Action first_action) {
    FileList files = {0};
    const char *folder = app->library.folder.text;
    if (file_list_expand(&files, &folder, 1, NULL, &app->ui.problems))
        open_paths(app, files.paths.items, files.paths.count, (Arrival){.first_action = first_action});
    file_list_free(&files);
}

static void open_entry(App *app, size_t index) {
    if (index >= app->library.entries.count) return;
    const Path path = path_from(app->library.entries.items[index].path);
    if (app->library.entries.items[index].is_folder) {
        browse(app, path.text);
    } else {
        open_paths(app, (const char *const[]){path.text}, 1, (Arrival){0});
    }
}

static bool take_source(App *app, Desk *desk) {
    const Errand *errand = &app->arrival.errand;
    playback_pause(&desk_stage(app->desk)->playback);
    playback_seek(&desk->viewing.playback, errand->t);
    desk->viewing.playback.playing = errand->plays;
    view_set_mode(&desk->viewing.view, CAMERA_MODE_OVERVIEW);
    viewing_select(&desk->viewing, errand->entity);
    desk->parent = app->desk;
    show(app, desk);
    return true;
}

static void open_source(App *app, Errand errand) {
    const Desk *ghosts = app->desk;
    if (!ghosts || errand.index >= ghosts->viewing.sources.count) return;
    const char *path = ghosts->viewing.sources.items[errand.index].path.text;
    const ViewingOptions options = {.match = desk_options(ghosts).match};
    start_load(app, (Arrival){desk_create(&path, 1, &options, ghosts->flags), take_source, .errand = errand});
}

static bool take_regrouped(App *app, Desk *desk) {
    Desk *old = app->desk;
    Playback *playback = &desk->viewing.playback;
    const bool is_realigned = desk->viewing.ghosts.zero != old->viewing.ghosts.zero ||
                              desk->options.ghosts.filter.align != old->options.ghosts.filter.align;
    playback_seek(playback, is_realigned ? desk->viewing.ghosts.zero : old->viewing.playback.t);
    playback->playing = old->viewing.playback.playing;
    playback->speed = old->viewing.playback.speed;
    desk->search.text = old->search.text;
    desk->search.has_chosen_style = true;
    desk->heat.is_wanted = old->heat.is_wanted;
    desk->heat.options = old->heat.options;
    if (desk->heat.options.query) desk->heat.options = (HeatOptions){.filter = old->heat.options.filter};
    desk->heat.options.event = desk_heat_keep_text(&desk->heat, old->heat.options.event);
    desk->heat.options.filter.team = desk_heat_keep_text(&desk->heat, old->heat.options.filter.team);
    desk_take_sources(desk, old);
    return replace_desk(app, desk);
}

static bool regroup(App *app, Progress progress, Problems *problems) {
    return desk_regroup(app->arrival.desk, app->desk, progress, problems);
}

static void end_regroup(App *app, bool succeeded) {
    end_load(app, succeeded);
    if (!succeeded) search_renew(&app->desk->search, &app->ui.problems);
}

static void regroup_ghosts(App *app, GhostOptions ghosts) {
    ViewingOptions options = desk_options(app->desk);
    options.ghosts = ghosts;
    app_save_note(app);
    app->arrival = (Arrival){desk_for_same_files(app, &options), .take = take_regrouped};
    if (!app->arrival.desk) {
        problems_out_of_memory(&app->ui.problems, NULL);
        return;
    }
    search_halt(&app->desk->search);
    app_start_work(app, "Regrouping", regroup, end_regroup);
}

static bool export_page(App *app, Progress progress, Problems *problems) {
    Desk *desk = app->desk;
    CommandLine opening = {0};
    reopen_in_page(&opening, desk);
    ShareOptions options = {{desk->paths.list.items, desk->paths.list.count, desk_options(desk).match,
                             desk->options.ghosts.filter, .output = app->export_dialog.path.text},
                            &opening,
                            .without_markup = app->export_dialog.without_markup};
    MatchOptions *match = &options.matches.match;
    match->load.import = desk_import_options(desk, &app->log_answers);
    match->load.progress = progress;
    if (desk->has_answer) match->axes = desk->answer.axes;
    const bool exported = app->host.share && app->host.share(&options, problems);
    command_line_free(&opening);
    return exported;
}

static bool export(App *app, Progress progress, Problems *problems) {
    const char *path = app->export_dialog.path.text;
    ExportOptions options;
    if (!export_dialog_read(&app->export_dialog, &app->ui, &options)) return false;
    if (share_names_page(path)) return export_page(app, progress, problems);
    return viewing_is_spared(&app->desk->viewing, path, problems) &&
           (search_has_reel(&app->desk->search)
                ? video_export_reel(&app->desk->search.reel, &options, path, progress, problems)
                : video_export(&app->desk->viewing, &options, path, progress, problems));
}

static void end_export(App *app, bool succeeded) {
    if (!succeeded) return;
    const char *path = app->export_dialog.path.text;
    if (!share_names_page(path)) problems_note(&app->ui.problems, NULL, 0, "Saved %s", path);
    app_close_dialog(app);
}

void app_return_to_parent(App *app) {
    Desk *parent = app->desk->parent;
    app->desk->parent = NULL;
    /* A zone that was drawn in one match is in all. */
    parent->study.is_stale |= app->desk->toolbox.edits.list.count > 0;
    replace_desk(app, parent);
    desk_take_in_saves(parent, &app->ui.problems);
}

void app_run_errand(App *app) {
    const Errand errand = app->ui.errand;
    app->ui.errand = (Errand){0};
    switch (errand.kind) {
    case ERRAND_OPEN_ENTRY: open_entry(app, errand.index); break;
    case ERRAND_OPEN_CHOSEN: open_chosen(app); break;
    case ERRAND_OPEN_SOURCE: open_source(app, errand); break;
    case ERRAND_REGROUP_GHOSTS: regroup_ghosts(app, errand.ghosts); break;
    case ERRAND_RENAME: app_open_rename_dialog(app, errand.entity, (uint32_t)errand.index); break;
    case ERRAND_EDIT_NOTE: app_open_note_dialog(app, true); break;
    case ERRAND_SEARCH_FOLDER: open_folder(app, ACTION_SEARCH); break;
    case ERRAND_STUDY_FOLDER: open_folder(app, ACTION_PLAYTEST); break;
    case ERRAND_PARENT_FOLDER: browse(app, path_folder(app->library.folder.text).text); break;
    case ERRAND_EXPORT:
        if (app->dialog == DIALOG_EXPORT) app_start_work(app, "Exporting", export, end_export);
        break;
    case ERRAND_NONE: break;
    }
}
