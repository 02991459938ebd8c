/* The notes that a clip takes along from the match that it was cut from. */
#pragma once

#include "formats/base/millis.h"
#include "formats/base/problems.h"

typedef struct {
    const char *match_path, *match_id;
    const char *clip_path;
    Millis from, to;
    bool old_notes_are_kept; /* those now under the clip's name have a copy already */
} ClipNotes;

/* Gives the clip the match's notes from `from` to `to`, at the shifted times, and no others. Notes that were
 * under its name are set aside. Notes that cannot be read are a warning. */
bool clip_notes_write(const ClipNotes *clip, Problems *problems);
