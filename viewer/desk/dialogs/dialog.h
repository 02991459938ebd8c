/* What opens over the window: help, a note being typed, and export. */
#ifndef VIEWER_DESK_DIALOGS_DIALOG_H
#define VIEWER_DESK_DIALOGS_DIALOG_H

#include "viewer/desk/app.h"

/* Whichever is open. */
void dialog_pass(App *app);
/* Shades the window and draws a titled box, at most this large. Returns the room inside. */
Rect dialog_frame(App *app, const char *title, double width, double height);

void help_dialog_pass(App *app);

void note_dialog_open(App *app);
void note_dialog_pass(App *app);
void note_dialog_save(App *app);

void export_dialog_open(App *app);
void export_dialog_pass(App *app);
void export_dialog_run(App *app);
/* The whole window, beside the replay, under a name not yet taken. */
void screenshot_save(App *app);

#endif
