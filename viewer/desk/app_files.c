/* The part of app.h that opens files and folders. */
#include "viewer/desk/app.h"

#include "maps/save/map_save.h"
#include "viewer/desk/dialogs/dialog.h"

static void apply_preferences(const Preferences *preferences, View *view) {
    view->mode = preferences->camera == CAMERA_MODE_FOLLOW ? CAMERA_MODE_CUTS : preferences->camera;
    view->trail_mode = preferences->trail_mode;
    view->trail_ms = preferences->trail_ms;
}

static Desk *load(App *app, const char *const *paths, size_t count, ViewingOptions options,
                  const char *flags) {
    if (app->dialog == DIALOG_NOTE) note_dialog_save(app);
    const Notices before = app->notices;
    app->notices.count = 0;
    options.match.load.progress = app_begin_busy(app, "Opening");
    Desk *desk = desk_open(paths, count, &options, flags, &app->problems);
    if (!desk && app->notices.count == 0) app->notices = before;
    app_end_busy(app);
    if (!desk) return NULL;
    desk->options.match.load.progress = (Progress){0};
    apply_preferences(&app->preferences, &desk->viewing.view);
    if (desk->takes_notes) preferences_add_recent(&app->preferences, paths[0]);
    return desk;
}

static void show(App *app, Desk *desk) {
    app->desk = desk;
    app->shows_library = false;
    app->dialog = DIALOG_NONE;
    app->focus = FOCUS_NONE;
    app->arrow = 0;
    app->is_stale = true;
}

static void replace_desk(App *app, Desk *desk) {
    desk_close(app->desk);
    show(app, desk);
}

static bool open_as_asked(App *app, const char *const *paths, size_t count) {
    Desk *desk = load(app, paths, count, app->options.viewing, app->options.flags);
    if (!desk) return false;
    Opening opening = app->options.opening;
    desk->compare_key = count > 1 ? app->options.compare_key : NULL;
    desk->heat_options = opening.heat;
    desk->wants_heat = opening.shows_heat || desk->compare_key;
    opening.shows_heat = false;
    if (!opening_apply(&opening, &desk->viewing, (Progress){0}, &app->problems) &&
        !app->options.flags_fit_any_file) {
        desk_close(desk);
        return false;
    }
    replace_desk(app, desk);
    return true;
}

static void open_paths(App *app, const char *const *paths, size_t count) {
    if (app->options.flags_fit_any_file) {
        open_as_asked(app, paths, count);
        return;
    }
    const ViewingOptions plain = {.match.load.max_samples = app->options.viewing.match.load.max_samples,
                                  .or_map_alone = true};
    Desk *desk = load(app, paths, count, plain, "");
    if (desk) replace_desk(app, desk);
}

static void browse(App *app, const char *folder) {
    if (app->dialog == DIALOG_NOTE) note_dialog_save(app);
    if (!library_show_folder(&app->library, folder, &app->problems)) return;
    app->shows_library = app->is_stale = true;
    app->dialog = DIALOG_NONE;
    app->focus = FOCUS_NONE;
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
    app->focus = FOCUS_NONE;
}

bool app_open_first(App *app, const char *const *paths, size_t count) {
    if (count > 1 || (count == 1 && platform_file_facts(paths[0]).kind != FILE_FOLDER))
        return open_as_asked(app, paths, count);
    browse(app, count == 1 ? paths[0] : ".");
    if (count == 0 && app->preferences.recent_count > 0)
        library_show_recent(&app->library, &app->preferences);
    if (count == 0 && app->library.entries.count == 0) browse(app, ".");
    return app->shows_library || count == 0;
}

static bool is_map_file(const char *path) {
    Problems unheard = {0};
    Source *source = source_open_regular(path, &unheard);
    const bool is_map = source && map_recognize(source);
    source_close(source);
    return is_map;
}

static void lay_map_under(App *app, const char *path) {
    const Desk *old = app->desk;
    Map trial = {0};
    if (!map_load(&trial, path, NULL, NULL, &app->problems)) return;
    map_free(&trial);
    ViewingOptions options = old->options;
    options.match.map = path;
    options.match.has_map_bounds = false;
    Desk *desk = load(app, old->texts.list.items, old->path_count, options, old->flags);
    if (!desk) return;
    desk->viewing.playback = old->viewing.playback;
    desk->viewing.playback.duration = desk->viewing.match.replay.duration;
    playback_seek(&desk->viewing.playback, old->viewing.playback.t);
    replace_desk(app, desk);
    if (map_bare_image(&desk->viewing.match.map)) app_act(app, ACTION_ALIGN);
}

void app_drop(App *app, const char *const *paths, size_t count) {
    if (count == 0 || app->busy.label) return;
    const bool has_replay = app->desk && !app->shows_library && !app->desk->viewing.is_map_alone;
    if (count == 1 && platform_file_facts(paths[0]).kind == FILE_FOLDER) {
        browse(app, paths[0]);
    } else if (count == 1 && has_replay && is_map_file(paths[0])) {
        lay_map_under(app, paths[0]);
    } else {
        open_paths(app, paths, count);
    }
}

static void open_chosen(App *app) {
    ARRAY(const char *) paths = {0};
    const Library *library = &app->library;
    if (!ARRAY_RESERVE(paths, library->entries.count)) return;
    for (size_t i = 0; i < library->entries.count; i++) {
        if (library->entries.items[i].is_chosen) paths.items[paths.count++] = library->entries.items[i].path;
    }
    if (paths.count > 0) open_paths(app, paths.items, paths.count);
    ARRAY_FREE(paths);
}

static void open_entry(App *app, size_t index) {
    if (index >= app->library.entries.count) return;
    const Path path = path_from(app->library.entries.items[index].path);
    if (app->library.entries.items[index].is_folder) {
        browse(app, path.text);
    } else {
        open_paths(app, (const char *const[]){path.text}, 1);
    }
}

static void open_source(App *app, Errand errand) {
    Desk *ghosts = app->desk;
    if (!ghosts || errand.index >= ghosts->viewing.sources.count) return;
    const char *path = ghosts->viewing.sources.items[errand.index].path.text;
    Desk *desk = load(app, &path, 1, (ViewingOptions){.match = ghosts->options.match}, ghosts->flags);
    if (!desk) return;
    playback_pause(&ghosts->viewing.playback);
    playback_seek(&desk->viewing.playback, errand.t);
    desk->viewing.playback.playing = errand.plays;
    view_set_mode(&desk->viewing.view, CAMERA_MODE_OVERVIEW);
    desk_select(desk, errand.entity);
    desk->parent = ghosts;
    show(app, desk);
}

static void regroup_ghosts(App *app, GhostOptions ghosts) {
    const Desk *old = app->desk;
    ViewingOptions options = old->options;
    options.ghosts = ghosts;
    Desk *desk = load(app, old->texts.list.items, old->path_count, options, old->flags);
    if (!desk) return;
    Playback *playback = &desk->viewing.playback;
    const bool is_realigned = desk->viewing.ghosts.zero != old->viewing.ghosts.zero ||
                              ghosts.filter.align != old->options.ghosts.filter.align;
    playback_seek(playback, is_realigned ? desk->viewing.ghosts.zero : old->viewing.playback.t);
    playback->playing = old->viewing.playback.playing;
    playback->speed = old->viewing.playback.speed;
    desk->wants_heat = old->wants_heat;
    desk->heat_options = old->heat_options;
    desk->heat_options.event = desk_keep_text(desk, old->heat_options.event);
    desk->heat_options.filter.team = desk_keep_text(desk, old->heat_options.filter.team);
    replace_desk(app, desk);
}

void app_return_to_parent(App *app) {
    Desk *parent = app->desk->parent;
    app->desk->parent = NULL;
    replace_desk(app, parent);
}

void app_run_errand(App *app) {
    const Errand errand = app->errand;
    app->errand = (Errand){0};
    switch (errand.kind) {
    case ERRAND_OPEN_ENTRY: open_entry(app, errand.index); break;
    case ERRAND_OPEN_CHOSEN: open_chosen(app); break;
    case ERRAND_OPEN_SOURCE: open_source(app, errand); break;
    case ERRAND_REGROUP_GHOSTS: regroup_ghosts(app, errand.ghosts); break;
    case ERRAND_PARENT_FOLDER: browse(app, path_folder(app->library.folder.text).text); break;
    case ERRAND_EXPORT: export_dialog_run(app); break;
    case ERRAND_NONE: break;
    }
}
