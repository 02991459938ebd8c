/* What every part of the window is handed in a pass: the pointer and painter, and ways to ask the app for
 * things. */
#pragma once

#include "viewer/player/actions.h"
#include "viewer/widgets/notices.h"

#define UI_MOST_POSTED 8

typedef enum {
    FOCUS_NONE,
    FOCUS_SEARCH,
    FOCUS_ZONE_NAME,
    FOCUS_NOTE,
    FOCUS_EXPORT_PATH,
    FOCUS_EXPORT_SIZE,
    FOCUS_LOG_RATE,
    FOCUS_RENAME_ENTITY,
    FOCUS_RENAME_TEAM,
    FOCUS_RENAME_COLOR
} Focus;

/* Slow work, or work that replaces what a pass is drawing, waits until the pass is over. */
typedef enum {
    ERRAND_NONE,
    ERRAND_OPEN_ENTRY,
    ERRAND_OPEN_CHOSEN,
    ERRAND_OPEN_SOURCE,
    ERRAND_REGROUP_GHOSTS,
    ERRAND_RENAME,
    ERRAND_EDIT_NOTE,
    ERRAND_SEARCH_FOLDER,
    ERRAND_STUDY_FOLDER,
    ERRAND_PARENT_FOLDER,
    ERRAND_EXPORT
} ErrandKind;

typedef struct {
    ErrandKind kind;
    size_t index; /* of the library's entry, of the ghosts' source, or of the team to rename */
    Millis t;
    EntityId entity;
    bool plays;
    GhostOptions ghosts;
} Errand;

typedef struct {
    Gui gui;
    bool is_in_browser; /* so what a browser cannot do is left out */
    Focus focus;
    bool keeps_focus; /* the click of this pass does not take it from a field that is in no dialog */
    Notices notices;
    Problems problems; /* shown as notices, and passed on to the terminal */
    /* The app carries these out after the pass. */
    Action posted[UI_MOST_POSTED];
    size_t posted_count;
    Errand errand;
} Ui;

static inline void ui_post(Ui *ui, Action action) {
    if (action != ACTION_NONE && ui->posted_count < UI_MOST_POSTED) ui->posted[ui->posted_count++] = action;
}

/* A button that posts `action`. */
static inline void ui_button(Ui *ui, Rect rect, Button button, Action action) {
    if (gui_button(&ui->gui, rect, button).clicked) ui_post(ui, action);
}
