/* The viewer as a machine: input goes in and pixels come out. It knows nothing of SDL's window, so tests can
 * drive it without one. */
#pragma once

#include "formats/base/problem_log.h"
#include "viewer/desk/desk.h"
#include "viewer/desk/dialogs/log_dialog.h"
#include "viewer/desk/keys.h"
#include "viewer/desk/library/shelf.h"
#include "viewer/export/share.h"
#include "viewer/player/opening.h"

/* What the app needs of a window. Any may be NULL. */
typedef struct {
    void (*copy_text)(void *context, const char *text);
    void (*set_fullscreen)(void *context, bool is_on);
    bool (*share)(const ShareOptions *options, Problems *problems);
    /* A browser has these in place of that. Its menu opens and downloads files. */
    void (*show_menu)(void *context);
    void (*copy_link)(void *context);
    void *context;
} Host;

/* Texts are borrowed for the app's life. */
typedef struct {
    ViewingOptions viewing;
    Opening opening;
    const char *flags;                  /* the options that say how to read the files, quoted for a shell */
    const char *compare_key, *pair_key; /* --compare and --pair */
    bool shows_playtest;
    bool flags_fit_any_file; /* no file was named, so they are for whichever is opened */
    bool exit_at_end, fullscreen;
} AppOptions;

typedef struct App App;

/* Long work. `run` has the desk to itself, on another thread; `end` follows on the app's own. */
typedef bool WorkRun(App *app, Progress progress, Problems *problems);
typedef void WorkEnd(App *app, bool succeeded);

typedef struct {
    Job *job; /* NULL unless work is under way */
    const char *label;
    WorkRun *run;
    WorkEnd *end;
    ProblemLog problems;
    double started_s;
    bool succeeded, is_shown, is_cancelled;
    Rect cancel_button;
} Work;

/* A desk that is being loaded, and what to do with it then. */
typedef struct {
    Desk *desk;
    bool (*take)(App *app, Desk *desk); /* false to drop it after all */
    Errand errand;
    bool is_first;
    Action first_action;
    bool only_asks, has_question; /* about its log: it is not to be opened yet; the question has been posed */
} Arrival;

/* Large, and pointed into: allocate it, and never move it. */
struct App {
    Host host;
    AppOptions options;
    Preferences preferences;

    Problems *terminal;
    Renderer renderer;
    Canvas canvas;
    double display_scale;
    Ui ui;

    Desk *desk; /* or NULL */
    Library library;
    bool shows_library;
    Dialog dialog;
    Scroll help_scroll;
    NoteDialog note_dialog;
    ExportDialog export_dialog;
    RenameDialog rename_dialog;
    LogDialog log_dialog;
    LogAnswers log_answers;
    Arrival waiting; /* for that dialog's answer */

    int32_t arrow; /* -1 or 1 while an arrow is held that was pressed while paused */
    double arrow_held_s, unpolled_s;
    Work work;
    Arrival arrival;
    bool is_stale, is_fullscreen, wants_to_quit;
    /* For a host to set: a match is shown as to players, and the desk only for what they have no view of. */
    bool prefers_player_view;
    bool first_open_failed;
};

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
/* One whole frame: app_tick, then app_draw if anything has changed. True if the canvas has. A host needs
 * nothing else in its loop, and long work never holds it up for more than a moment. */
bool app_frame(App *app, double elapsed_s);

static inline bool app_is_busy(const App *app) {
    return app->work.job != NULL;
}

bool app_shows_player_view(const App *app);
double app_scale(const App *app);

/* Input. Points are in pixels. */
void app_pointer_move(App *app, ScreenPoint to);
void app_pointer_leave(App *app);
void app_pointer_button(App *app, bool is_down, bool twice);
void app_wheel(App *app, double notches);
/* From a touchpad or a tilted wheel. Positive is toward the left. */
void app_wheel_sideways(App *app, double notches);
void app_modifiers(App *app, bool shift, bool control);
void app_key_down(App *app, int32_t code, bool is_repeat);
void app_key_up(App *app, int32_t code);
/* Into the field that has the focus, if one does. */
void app_type(App *app, const char *text);
/* What an input method has put together so far, to be shown there until it is typed or withdrawn. */
void app_compose(App *app, const char *text);

/* Files that the command line named. False if they could not be opened, though if opening takes long,
 * only `first_open_failed` tells. */
bool app_open_first(App *app, const char *const *paths, size_t count);
/* Replays to open, a folder to browse, or a map, notes or zones for the open replay. A failure changes
 * nothing. */
void app_drop(App *app, const char *const *paths, size_t count);

/* For the app's own parts. */

/* Keeps the desk up with what has been typed and drawn. */
void app_settle(App *app, double wait_s);
/* A pass that draws nothing, then whatever it posted. */
void app_react(App *app);

void app_act(App *app, Action action);
/* Keeps as preferences what the user, and not the command line, has changed since `before`. */
void app_remember_view(App *app, const View *before);
void app_run_errand(App *app);
void app_show_library(App *app);
/* About the log that is open. */
void app_ask_about_log(App *app);
void app_open_answered_log(App *app);
/* Back to the ghosts that the open match was picked from. */
void app_return_to_parent(App *app);
/* Work that ends within a moment has ended when this returns. The rest shows a bar with a Cancel button. */
void app_start_work(App *app, const char *label, WorkRun *run, WorkEnd *end);
/* Ends the work if it is done within `wait_s`. */
void app_poll_work(App *app, double wait_s);
void app_cancel_work(App *app);
void app_draw_work(App *app);
/* For an entity and its team, or with NOBODY for `team` alone. */
void app_open_rename_dialog(App *app, EntityId id, uint32_t team);
void app_close_dialog(App *app);
/* A new one, or else the toolbox's chosen one. */
void app_open_note_dialog(App *app, bool is_old);
/* If one is being typed. */
void app_save_note(App *app);
Shelf app_shelf(App *app);
