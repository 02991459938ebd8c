/* The app with no window, on a match that a test has written out, worked by key and by a control's name. */
#pragma once

#include "tests/support/scratch_folder.h"
#include "tests/support/testing.h"
#include "viewer/desk/app.h"

/* With ' in place of ". `mode` is fopen's. */
static inline void write_quoted(const char *path, const char *mode, const char *text) {
    char *copy = strdup(text);
    assert_non_null(copy);
    for (char *at = copy; *at; at++) *at = *at == '\'' ? '"' : *at;
    scratch_put(path, mode, copy, strlen(copy));
    free(copy);
}

static inline void settle(App *app) {
    while (app_is_busy(app)) app_poll_work(app, 1);
    app_settle(app, 60);
    app_draw(app);
}

/* Paused at the start, at 1440 by 810. */
static inline App *driven_app(const char *const *paths, size_t count, MatchOptions match,
                              Problems *terminal) {
    setenv("XDG_CONFIG_HOME", platform_absolute_path(".").text, 1);
    const AppOptions options = {.viewing.match = match, .opening.paused = true, .flags = ""};
    App *app = app_create(&options, (Host){0}, terminal);
    assert_true(app && app_resize(app, 1440, 810, 1) && app_open_first(app, paths, count));
    settle(app);
    assert_non_null(app->desk);
    assert_string_equal(terminal->first[SEVERITY_WARNING], "");
    return app;
}

static inline void go_to(App *app, Millis t) {
    playback_seek(&app->desk->viewing.playback, t);
    settle(app);
}

static inline void press(App *app, int32_t code, bool control) {
    app_modifiers(app, false, control);
    app_key_down(app, code, false);
    app_modifiers(app, false, false);
    settle(app);
}

typedef struct {
    const char *name;
    Rect rect;
} SoughtControl;

static inline void note_sought(void *context, const Control *control) {
    SoughtControl *sought = context;
    if (text_equal(control->name, sought->name)) sought->rect = control->rect;
}

/* Empty if there is no such control. */
static inline Rect control(App *app, const char *name) {
    SoughtControl sought = {.name = name};
    app->ui.gui.listener = note_sought;
    app->ui.gui.listener_context = &sought;
    app_draw(app);
    app->ui.gui.listener = NULL;
    app->ui.gui.listener_context = NULL;
    return sought.rect;
}

static inline void point_at(App *app, const char *name) {
    const Rect rect = control(app, name);
    if (rect.width == 0) fail_msg("there is no control called %s", name);
    app_pointer_move(app, rect_center(rect));
    settle(app);
}

static inline void click(App *app, const char *name) {
    point_at(app, name);
    app_pointer_button(app, true, false);
    app_pointer_button(app, false, false);
    settle(app);
}

static inline size_t count_pixels(const App *app, Rect rect, Color color) {
    size_t count = 0;
    for (int32_t y = (int32_t)rect.y; y < rect_bottom(rect); y++) {
        for (int32_t x = (int32_t)rect.x; x < rect_right(rect); x++)
            count += (canvas_row(&app->canvas, y)[x] & 0xffffff) == (color & 0xffffff);
    }
    return count;
}
