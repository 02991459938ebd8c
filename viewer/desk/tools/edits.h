/* Changes to markup and zones, which can be undone and redone. */
#pragma once

#include "viewer/desk/desk_notes.h"

#define MOST_EDITS 500

/* What was there, then what is: either may be absent. Of a note, or with no `notes` of a zone. */
typedef struct {
    DeskNotes *notes;
    bool exists[2];
    Note note[2];
    Zone zone[2];
} Edit;

/* A zeroed one is empty. An edit waits until the pass is over, since a zone changes every open match. */
typedef struct {
    ARRAY(Edit) list;
    size_t done_count; /* the rest have been undone */
    Edit waiting;
    bool has_waiting;
    Arena storage;
} Edits;

/* These copy what they are given. `before` or `after` may be NULL. */
void edits_change_note(Edits *edits, DeskNotes *notes, const Note *before, const Note *after);
void edits_change_zone(Edits *edits, const Zone *before, const Zone *after);
/* False if there is nothing to undo, or to redo. */
bool edits_undo(Edits *edits);
bool edits_redo(Edits *edits);
/* Carries out the waiting one, and saves it. For a zone, no other thread may be reading the viewing. */
void edits_apply(Edits *edits, Viewing *viewing, Problems *problems);
void edits_free(Edits *edits);

bool zone_equal(const Zone *p, const Zone *q);
