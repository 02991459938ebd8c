/* The viewer as a machine: input goes in and pixels come out. It knows nothing of SDL's window, so tests can
 * drive it without one. */
#ifndef VIEWER_DESK_APP_H
#define VIEWER_DESK_APP_H

#include "viewer/desk/desk.h"
#include "viewer/desk/library/library.h"
#include "viewer/player/opening.h"
#include "viewer/widgets/notices.h"

#define APP_MOST_POSTED 8

/* What the app needs of a window. Any may be NULL. */
typedef struct {
    void (*copy_text)(void *context, const char *text);
    void (*set_fullscreen)(void *context, bool is_on);
    /* During long work: shows the canvas, and passes what input has come to the app. */
    void (*keep_alive)(void *context);
    void *context;
} Host;

/* Texts are borrowed for the app's life. */
typedef struct {
    ViewingOptions viewing;
    Opening opening;
    const char *flags;       /* the options that say how to read the files, quoted for a shell */
    const char *compare_key; /* --compare */
    bool flags_fit_any_file; /* no file was named, so they are for whichever is opened */
    bool exit_at_end, fullscreen;
} AppOptions;

typedef enum { DIALOG_NONE, DIALOG_HELP, DIALOG_NOTE, DIALOG_EXPORT } Dialog;
typedef enum { FOCUS_NONE, FOCUS_FILTER, FOCUS_NOTE, FOCUS_EXPORT_PATH, FOCUS_EXPORT_SIZE } Focus;

/* Slow work, or work that replaces what a pass is drawing, waits until the pass is over. */
typedef enum {
    ERRAND_NONE,
    ERRAND_OPEN_ENTRY,
    ERRAND_OPEN_CHOSEN,
    ERRAND_OPEN_SOURCE,
    ERRAND_REGROUP_GHOSTS,
    ERRAND_PARENT_FOLDER,
    ERRAND_EXPORT
} ErrandKind;

typedef struct {
    ErrandKind kind;
    size_t index; /* of the library's entry, or of the ghosts' source */
    Millis t;
    EntityId entity;
    bool plays;
    GhostOptions ghosts;
} Errand;

typedef struct {
    const char *label; /* NULL unless long work is under way */
    double started_s, shown_s;
    bool is_shown, is_cancelled;
    Rect cancel_button;
} Busy;

/* Large, and pointed into: allocate it, and never move it. */
typedef struct {
    Host host;
    AppOptions options;
    Preferences preferences;
    Problems problems; /* shown as notices, and passed on to `terminal` */
    Problems *terminal;
    Renderer renderer;
    Canvas canvas;
    double display_scale;
    Gui gui;

    Desk *desk; /* or NULL */
    Library library;
    bool shows_library;
    Dialog dialog;
    Focus focus;
    Notices notices;
    Scroll help_scroll;
    TextField note, export_path, export_size;
    Millis note_t;
    WorldPoint note_pos;

    int32_t arrow; /* -1 or 1 while an arrow is held that was pressed while paused */
    double arrow_held_s, unpolled_s;
    Action posted[APP_MOST_POSTED];
    size_t posted_count;
    Errand errand;
    Busy busy;
    bool is_stale, is_fullscreen, wants_to_quit;
} App;

/* NULL on failure, reported to `terminal`, which it borrows. */
App *app_create(const AppOptions *options, Host host, Problems *terminal);
/* Saves the preferences, and a note that was being typed. */
void app_destroy(App *app);
/* `display_scale` is pixels to a point. False when memory ran out. */
bool app_resize(App *app, int32_t width, int32_t height, double display_scale);
/* Moves on by real seconds. */
void app_tick(App *app, double elapsed_s);
/* How long nothing will change without input. */
double app_idle_seconds(const App *app);
void app_draw(App *app);
double app_scale(const App *app);

/* Input. Points are in pixels. */
void app_pointer_move(App *app, ScreenPoint to);
void app_pointer_leave(App *app);
void app_pointer_button(App *app, bool is_down, bool twice);
void app_wheel(App *app, double notches);
void app_modifiers(App *app, bool shift, bool control);
void app_key_down(App *app, int32_t code, bool is_repeat);
void app_key_up(App *app, int32_t code);
/* Into the field that has the focus, if one does. */
void app_type(App *app, const char *text);

/* Files that the command line named. False if they could not be opened. */
bool app_open_first(App *app, const char *const *paths, size_t count);
/* Replays to open, a folder to browse, or a map to lay under the open replay. A failure leaves all as it was.
 */
void app_drop(App *app, const char *const *paths, size_t count);

/* For the app's own parts. */

/* A pass that draws nothing, then whatever it posted. */
void app_react(App *app);
void app_post(App *app, Action action);
void app_act(App *app, Action action);
/* Keeps as preferences what the user, and not the command line, has changed since `before`. */
void app_remember_view(App *app, const View *before);
void app_run_errand(App *app);
void app_show_library(App *app);
/* Back to the ghosts that the open match was picked from. */
void app_return_to_parent(App *app);
/* Brackets long work: past a moment it shows a bar with a Cancel button. */
Progress app_begin_busy(App *app, const char *label);
void app_end_busy(App *app);
/* A button that posts `action`. */
void app_button(App *app, Rect rect, Button button, Action action);

#endif
