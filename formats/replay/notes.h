/* A reviewer's notes and drawings on `match.json`, kept beside it in `match.json.notes.json`. */
#pragma once

#include "formats/base/arena.h"
#include "formats/base/array.h"
#include "formats/base/buffer.h"
#include "formats/base/problems.h"
#include "formats/platform/path.h"
#include "formats/replay/mends.h"
#include "formats/replay/note.h"

/* A zeroed one is empty and has no file. */
typedef struct {
    ARRAY(Note) list; /* in order of time */
    MendList mends;   /* names and colours that the match is to be shown with */
    bool unsaved;     /* the list holds something that the file does not */
    struct NotesFile *file;
} Notes;

/* Where the notes on a replay are kept. */
Path notes_path(const char *replay_path);

/* No file is no notes. Notes on another recording are not shown, and are set aside under another name before
 * the first save. False if the file cannot be read: notes can then still be added, but it is never
 * overwritten. */
bool notes_open(Notes *notes, const char *replay_path, const char *replay_id, Problems *problems);
/* These change the list, then save at once, keeping what another viewer has saved in the meantime.
 * False if saving failed: the list keeps the change, and the next save tries it again. */

/* `after` takes the place of the note that equals `before`. Either may be NULL, to add or to remove. */
bool notes_change(Notes *notes, const Note *before, const Note *after, Problems *problems);
/* As mend_list_set. */
bool notes_set_mend(Notes *notes, Mend mend, Problems *problems);
/* Writes the list as a notes file at `path`: the way out when its own file cannot be written. */
bool notes_save_copy(const Notes *notes, const char *path, Problems *problems);
/* The text of that file. */
void notes_spell(const Notes *notes, TextBuffer *json);
/* The index of the first that equals `note`, or NO_INDEX. */
uint32_t notes_find(const Notes *notes, const Note *note);
void notes_free(Notes *notes);

/* Copies the notes file of `replay_path` to a free name, and says so, before it is replaced. */
bool notes_set_aside(const char *replay_path, Problems *problems);
