/* The names and colours that the open match is shown with: those remembered in its notes file, then the
 * command line's, then those given in the window. */
#pragma once

#include "viewer/desk/desk_notes.h"

/* A zeroed one is empty. */
typedef struct {
    MendList list;
    Arena texts;
} DeskMends;

/* Adds copies of `more` whose subject has none yet, ahead of the rest. False when memory ran out. */
bool desk_mends_adopt(DeskMends *mends, Mends more);
/* As mend_list_set, and remembered if the match takes notes. Nothing shows until desk_mends_show. */
void desk_mends_set(DeskMends *mends, DeskNotes *notes, Mend mend, Problems *problems);
/* Lays them over a single match. Ghosts have to be opened again instead. */
void desk_mends_show(const DeskMends *mends, Viewing *viewing, Problems *problems);
void desk_mends_free(DeskMends *mends);
