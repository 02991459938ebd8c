/* What opens over the window: help, a note being typed, and export. */
#pragma once

#include "viewer/desk/panels/panel.h"
#include "viewer/export/video_export.h"

typedef enum { DIALOG_NONE, DIALOG_HELP, DIALOG_NOTE, DIALOG_EXPORT } Dialog;

/* Shades the window and draws a titled box, at most this large. Returns the room inside. */
Rect dialog_frame(Ui *ui, const char *title, double width, double height);

void help_dialog_pass(Scroll *scroll, Ui *ui);

typedef struct {
    TextField text;
    Millis t;
    WorldPoint pos;
} NoteDialog;

void note_dialog_pass(NoteDialog *dialog, Ui *ui, MapPanel *map_panel, const Viewing *viewing);

typedef struct {
    TextField path, size;
} ExportDialog;

/* `beside` is the file to name the export after. */
void export_dialog_prepare(ExportDialog *dialog, const Viewing *viewing, const char *beside);
void export_dialog_pass(ExportDialog *dialog, Ui *ui, const Viewing *viewing);
/* False unless it names a kind of file and a size. */
bool export_dialog_read(const ExportDialog *dialog, ExportOptions *options);
/* A name for a picture of time `t` that no file has yet. */
Path export_untaken_path(const char *beside, Millis t, const char *ending);
