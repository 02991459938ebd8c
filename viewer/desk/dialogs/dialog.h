/* What opens over the window: help, a note being typed, export, renaming and how to read a log. */
#pragma once

#include "viewer/desk/desk_mends.h"
#include "viewer/desk/panels/panel.h"
#include "viewer/export/video_export.h"

typedef enum { DIALOG_NONE, DIALOG_HELP, DIALOG_NOTE, DIALOG_EXPORT, DIALOG_RENAME, DIALOG_LOG } Dialog;

/* Shades the window and draws a titled box, at most this large. Returns the room inside. */
Rect dialog_frame(Ui *ui, const char *title, double width, double height);

void help_dialog_pass(Scroll *scroll, Ui *ui);

typedef struct {
    TextField text;
    DeskNotes *notes;
    Note note;   /* but for its text */
    bool is_old; /* the toolbox's chosen note, being edited */
} NoteDialog;

void note_dialog_pass(NoteDialog *dialog, Ui *ui, const Toolbox *toolbox, const Match *match);

/* In the order of their Focus. */
typedef enum { RENAME_ENTITY, RENAME_TEAM, RENAME_COLOR, RENAME_FIELD_COUNT } RenameField;

typedef struct {
    char old[LIMIT_NAME_BYTES + 8]; /* what goes before the `=`; empty if the dialog lacks this field */
    EntityLabel shown;              /* when it opened */
    EntityLabel recorded;           /* of a name; empty if that is what is shown */
    EntityLabel bare;               /* the id or the team, as the command line may have given it */
    TextField typed;
} MendField;

typedef struct {
    MendField fields[RENAME_FIELD_COUNT];
} RenameDialog;

/* `entity` may be NULL, or `team` NO_INDEX. */
void rename_dialog_prepare(RenameDialog *dialog, const Viewing *viewing, const Entity *entity, uint32_t team);
void rename_dialog_pass(RenameDialog *dialog, Ui *ui);
/* From FOCUS_NONE, the first. */
Focus rename_dialog_next_field(const RenameDialog *dialog, Focus focus, int32_t direction);
/* False, doing nothing, while a field is wrong. An emptied field goes back to what was recorded. */
bool rename_dialog_apply(const RenameDialog *dialog, DeskMends *mends, DeskNotes *notes, Problems *problems);

typedef struct {
    TextField path, size;
    bool without_markup;
} ExportDialog;

void export_dialog_prepare(ExportDialog *dialog, const char *path);
/* `viewing` is the stage of `reel`, if that is on. */
void export_dialog_pass(ExportDialog *dialog, Ui *ui, const Viewing *viewing, const Reel *reel);
/* False unless it names a kind of file that can be written, and a size. */
bool export_dialog_read(const ExportDialog *dialog, const Ui *ui, ExportOptions *options);
/* A name for a picture of time `t` that no file has yet. */
Path export_untaken_path(const char *beside, Millis t, const char *ending);
