#include "viewer/web/web_host.h"

#include <assert.h>
#include <string.h>

#include "formats/platform/web/browser.h"
#include "maps/load/map_load.h"
#include "viewer/analysis/batch/file_list.h"
#include "viewer/desk/dropped_markup.h"
#include "viewer/web/result_text.h"

/* Between frames. While the app shows a progress bar, there is little else to do. */
#define JOBS_TURN_S 0.012
#define BUSY_JOBS_TURN_S 0.1

void FROM_BROWSER(copy_text)(const char *text);
void FROM_BROWSER(copy_link)(void);
void FROM_BROWSER(set_fullscreen)(bool is_on);
void FROM_BROWSER(show_menu)(void);

static WebHost web;

WebHost *web_host(void) {
    return &web;
}

static void copy_text(void *context, const char *text) {
    (void)context;
    browser_copy_text(text);
}

static void copy_link(void *context) {
    (void)context;
    browser_copy_link();
}

static void set_fullscreen(void *context, bool is_on) {
    (void)context;
    browser_set_fullscreen(is_on);
}

static void show_menu(void *context) {
    (void)context;
    browser_show_menu();
}

bool web_start(const AppOptions *options, const char *const *paths, size_t count) {
    const Opening *opening = &options->opening;
    const Host host = {copy_text, set_fullscreen, .show_menu = show_menu, .copy_link = copy_link};
    web.app = app_create(options, host, &web.unheard);
    if (!web.app || !app_resize(web.app, 1, 1, 1)) return false;
    web.has_own_opening = opening->has_at || opening->has_from || opening->has_to || opening->paused ||
                          opening->recap_s > 0 || opening->find || opening->shows_heat || opening->camera ||
                          opening->speed > 0 || options->shows_playtest || options->compare_key;
    web.awaits_desk = true;
    control_list_listen(&web.controls, web.app);
    web.first_paths = paths;
    web.first_count = count;
    return true;
}

/* Opens and draws a match, and leaves no trace of it; engine/rehearsal.js says why. */
void TO_BROWSER(web_rehearse)(const char *path, int32_t at_ms) {
    App *app = web.app;
    assert(!app->desk && !app->shows_library);
    Desk *desk = desk_create(&path, 1, &(ViewingOptions){0}, "");
    if (desk && desk_load(desk, &app->log_answers, (Progress){0}, &web.unheard)) {
        playback_seek(&desk->viewing.playback, at_ms);
        app->desk = desk;
        app_draw(app);
        app->desk = NULL;
        control_list_clear(&web.controls);
        canvas_clear(&app->canvas, THEME_VOID);
        app->is_stale = true;
    }
    desk_close(desk);
}

void TO_BROWSER(web_open)(void) {
    if (web.first_count > 0) app_open_first(web.app, web.first_paths, web.first_count);
}

void TO_BROWSER(web_resize)(int32_t width, int32_t height, double pixel_ratio, uint32_t settings) {
    App *app = web.app;
    web.settings = settings;
    app->prefers_player_view = settings & SETTING_PLAYER_VIEW;
    app->ui.gui.has_command_key = settings & SETTING_COMMAND_KEY;
    app->is_fullscreen = settings & SETTING_FULLSCREEN;
    /* The progress bar's shade went with the old pixels. */
    app->work.is_shown = false;
    if (!app_resize(app, width, height, pixel_ratio) || !canvas_resize(&web.shown, width, height)) abort();
}

void TO_BROWSER(web_go_to)(const char *address) {
    address_read(&web.wanted, address);
    web.app->is_stale = true;
}

static bool is_image(const char *path) {
    static const char *const ENDINGS[] = {".png", ".jpg", ".jpeg", ".gif", ".bmp", ".webp"};
    for (size_t i = 0; i < COUNT_OF(ENDINGS); i++) {
        if (text_ends_with_folded(path, ENDINGS[i])) return true;
    }
    return false;
}

/* A page cannot look beside a file, so a match comes with all that it names: its map, tiles, icons and notes.
 * `paths` has a NUL after each, and then one more. */
void TO_BROWSER(web_drop)(const char *paths) {
    ARRAY(const char *) matches = {0}, markup = {0};
    const char *map = NULL;
    size_t count = 0;
    for (const char *path = paths; *path; path += strlen(path) + 1, count++) {
        if (platform_file_facts(path).kind == FILE_FOLDER || file_seems_a_match(path)) {
            if (!ARRAY_PUSH(matches, path)) break;
        } else if (file_is_markup(path)) {
            if (!ARRAY_PUSH(markup, path)) break;
        } else if ((!map || (is_image(map) && !is_image(path))) && map_recognize_file(path)) {
            map = path;
        }
    }
    FileList files = {0};
    const bool has_replay = web.app->desk && !web.app->shows_library;
    web.awaits_desk = matches.count > 0 || !has_replay;
    web.has_own_opening = false;
    web.map_to_lay =
        path_from(matches.count > 0 && map && (count == matches.count + 1 || !is_image(map)) ? map : "");
    if (app_is_busy(web.app)) {
        notices_add(&web.app->ui.notices, SEVERITY_WARNING,
                    "Other work was under way; open those files again");
    } else if (markup.count == count) {
        app_drop(web.app, markup.items, count);
    } else if (matches.count == 0) {
        app_drop(web.app, map ? &map : &paths, count > 0);
    } else if (matches.count == 1) {
        app_drop(web.app, matches.items, 1);
    } else if (file_list_expand(&files, matches.items, matches.count, NULL, &web.app->ui.problems)) {
        app_drop(web.app, files.paths.items, files.paths.count);
    }
    file_list_free(&files);
    ARRAY_FREE(matches);
    ARRAY_FREE(markup);
}

void TO_BROWSER(web_tell)(const char *message, bool is_error) {
    notices_add(&web.app->ui.notices, is_error ? SEVERITY_ERROR : SEVERITY_NOTE, message);
    web.app->is_stale = true;
}

/* Players get the recap first. Whoever has asked for less motion starts it themselves. */
static void greet(Desk *desk) {
    Viewing *viewing = &desk->viewing;
    const bool is_asked_for = web.has_own_opening || web.wanted.is_pending;
    if (web.app->prefers_player_view && !is_asked_for && !viewing->is_map_alone && !desk->study.is_shown &&
        web.app->ui.focus == FOCUS_NONE)
        viewing_act(viewing, ACTION_RECAP);
    if (web.settings & SETTING_REDUCED_MOTION) playback_pause(&viewing->playback);
}

static void keep_up(App *app) {
    Desk *desk = app->desk;
    if (app->first_open_failed) app_show_library(app);
    app->first_open_failed = false;
    if (desk && desk != web.greeted && web.map_to_lay.text[0] && !desk->viewing.match.has_map) {
        const Path map = web.map_to_lay;
        web.map_to_lay = (Path){""};
        app_drop(app, (const char *const[]){map.text}, 1);
        return;
    }
    if (desk && desk != web.greeted && web.awaits_desk) {
        greet(desk);
        web.awaits_desk = false;
        web.map_to_lay = (Path){""};
    }
    web.greeted = desk;
    web.awaits_desk |= app->shows_library;
    if (desk && (web.settings & SETTING_QUIET) && app->ui.notices.count > 0) {
        web.hushed = app->ui.notices;
        app->ui.notices.count = 0;
    }
    address_follow(&web.wanted, app);
    if (!app->desk || app_is_busy(app)) return;
    app->desk->viewing.is_calm |= (web.settings & SETTING_REDUCED_MOTION) != 0;
    app->desk->player_view.has_menu = web.settings & SETTING_MENU;
    app->desk->player_view.cannot_close = !(web.settings & SETTING_CLOSE);
}

/* The picture, if it has changed since the last call: red, green, blue and alpha, a byte each. Else NULL. */
const uint32_t *TO_BROWSER(web_take_picture)(void) {
    const Canvas *canvas = &web.app->canvas;
    const size_t count = (size_t)canvas->width * (size_t)canvas->height;
    if (!web.has_new_picture) return NULL;
    web.has_new_picture = false;
    const uint32_t *restrict from = canvas->pixels;
    uint32_t *restrict to = web.shown.pixels;
    for (size_t i = 0; i < count; i++) to[i] = pixel_swap_red_and_blue(from[i]);
    return to;
}

/* Returns how long nothing will change without input; negative if there are jobs to get on with. */
double TO_BROWSER(web_frame)(double elapsed_s, bool is_seen) {
    App *app = web.app;
    const bool has_jobs = jobs_run_for(app_is_busy(app) ? BUSY_JOBS_TURN_S : JOBS_TURN_S);
    app_tick(app, app->desk == web.greeted ? elapsed_s : 0);
    web.is_first_picture = is_seen && app->desk != web.greeted;
    if (!app_is_busy(app)) keep_up(app);
    if (app->is_stale && is_seen) {
        control_list_clear(&web.controls);
        app_draw(app);
        web.has_new_picture = true;
        if (app->shows_library && !app_is_busy(app)) app->is_stale = library_poll(&app->library);
    }
    if (app_is_busy(app) || has_jobs) return -1;
    return web.wanted.is_pending && app->desk ? 0 : app_idle_seconds(app);
}

static void write_flag(TextBuffer *json, const char *name, bool value) {
    json_write_key(json, name);
    json_write_bool(json, value);
}

static void write_viewing(TextBuffer *json, App *app) {
    const Viewing *viewing = &app->desk->viewing;
    const Playback *playback = &desk_stage(app->desk)->playback;
    json_write_text_member(json, "title", match_title(&viewing->match));
    json_write_text_member(json, "file", platform_absolute_path(app->desk->paths.list.items[0]).text + 1);
    json_write_number_member(json, "time", millis_to_seconds(playback->t), 3);
    json_write_number_member(json, "duration", millis_to_seconds(playback->duration), 3);
    write_flag(json, "isPlaying", playback->playing);
    write_flag(json, "hasEnded", playback->finished || viewing_shows_card(viewing));
    if (!web.wanted.is_pending) address_write(json, app);
    /* The result counts close calls, so it waits for them all. It also measures every track, and the browser
     * shows no picture until this returns. */
    if (web.told_revision == viewing->revision || viewing->calls.is_partial || web.is_first_picture) return;
    web.told_revision = viewing->revision;
    json_write_key(json, "result");
    result_text_write(json, viewing);
}

static void write_notices(TextBuffer *json, const char *name, const Notices *notices) {
    json_write_key(json, name);
    buffer_add(json, "[");
    for (size_t i = 0; i < notices->count; i++) {
        json_write_comma(json);
        buffer_add(json, "{");
        json_write_text_member(json, "text", notices->list[i].text);
        write_flag(json, "isError", notices->list[i].severity == SEVERITY_ERROR);
        buffer_add(json, "}");
    }
    buffer_add(json, "]");
}

/* As the Status of viewer/web/messages.js. It lasts until the next call. NULL when memory ran out. */
const char *TO_BROWSER(web_status)(void) {
    App *app = web.app;
    TextBuffer *json = &web.answer;
    const double to_css = app_scale(app) / app->display_scale;
    buffer_clear(json);
    buffer_add(json, "{");
    write_flag(json, "isEmpty",
               !app->desk && !app->shows_library && !app_is_busy(app) && app->dialog == DIALOG_NONE);
    write_flag(json, "showsLibrary", app->shows_library && !app_is_busy(app) && !web.wanted.is_pending);
    write_flag(json, "followsLink", address_is_under_way(&web.wanted, app));
    write_flag(json, "wantsToClose", app->wants_to_quit);
    app->wants_to_quit = false;
    json_write_text_member(json, "work", app_is_busy(app) ? app->work.label : NULL);
    if (app->desk && !app->shows_library && !app_is_busy(app)) write_viewing(json, app);
    if (app->ui.focus != FOCUS_NONE) {
        json_write_key(json, "caret");
        control_list_write_rect(json, app->ui.gui.caret, to_css);
    }
    write_notices(json, "notices", &app->ui.notices);
    write_notices(json, "hushed", &web.hushed);
    web.hushed.count = 0;
    json_write_key(json, "controls");
    control_list_write(json, &web.controls, to_css);
    buffer_add(json, "}");
    return json->failed ? NULL : json->text;
}

/* A page is closed without warning, so this is called whenever it is hidden. */
void TO_BROWSER(web_save_preferences)(void) {
    preferences_save(&web.app->preferences, &web.unheard);
}
