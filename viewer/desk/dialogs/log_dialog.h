/* Asks how a log is to be read: its first rows with a role for each column, and the paths that come of it. */
#pragma once

#include "formats/import/reading/question.h"
#include "viewer/desk/dialogs/dialog.h"

/* Pointed into, so it must not move. A zeroed one can be closed. */
typedef struct {
    LogQuestion question;
    LogPreview preview;
    Path path;
    TextField rate;
    uint64_t previewed_from; /* a hash of the flags */
    size_t first_column;
    bool has_menu;
    size_t menu_column;
} LogDialog;

/* Once its question has been posed. */
void log_dialog_begin(LogDialog *dialog, const char *path);
/* Posts ACTION_CONFIRM to open the log, and ACTION_COPY for its command. */
void log_dialog_pass(LogDialog *dialog, Ui *ui);
/* Takes in the rate as it has been typed. True if the log can be opened as the flags now stand. */
bool log_dialog_settle(LogDialog *dialog);
/* The command that reads it the same way. */
void log_dialog_spell(const LogDialog *dialog, TextBuffer *line);
void log_dialog_close(LogDialog *dialog);

/* For the dialog's own parts. While the menu is open, nothing else takes the pointer. */
void log_table_pass(LogDialog *dialog, Gui *gui, Rect area);
double log_table_height(void);
Rect log_menu_place(const LogDialog *dialog, const Gui *gui, Rect table);
void log_menu_pass(LogDialog *dialog, Gui *gui, Rect menu);
