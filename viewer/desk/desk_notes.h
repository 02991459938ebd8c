/* A match's notes in the window, which are saved at once and never lost. */
#pragma once

#include "formats/replay/notes.h"
#include "viewer/player/viewing.h"

/* A zeroed one takes none. Its match draws it, so it must not move. */
typedef struct {
    Notes notes;
    const Match *match;
    bool are_taken;         /* it is one match, from a file */
    uint32_t rescue_number; /* in its copy's name: chosen at the first failed save, so that it never replaces
                               an earlier one */
} DeskNotes;

/* Closes those that were open. With no match, it takes none. */
void desk_notes_open(DeskNotes *notes, Match *match, Problems *problems);
/* As notes_change. If the file cannot be written, it says so and keeps a copy in the settings folder. */
void desk_notes_change(DeskNotes *notes, const Note *before, const Note *after, Problems *problems);
