/* The open match's notes, which are saved at once and never lost. */
#pragma once

#include "formats/replay/notes.h"
#include "viewer/player/viewing.h"

/* A zeroed one takes none. */
typedef struct {
    Notes notes;
    bool are_taken;   /* it is one match, from a file */
    Path rescue_copy; /* chosen at the first failed save, so that it never replaces an earlier one */
} DeskNotes;

/* Closes those that were open. */
void desk_notes_open(DeskNotes *notes, const Viewing *viewing, Problems *problems);
/* If the file cannot be written, these say so and keep a copy in the settings folder. */
void desk_notes_add(DeskNotes *notes, Viewing *viewing, Millis t, const char *text, WorldPoint pos,
                    Problems *problems);
void desk_notes_remove(DeskNotes *notes, Viewing *viewing, size_t index, Problems *problems);
