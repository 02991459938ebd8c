/* A line of text being typed. A zeroed one is empty. */
#pragma once

#include "formats/base/limits.h"
#include "viewer/widgets/gui.h"
#include "viewer/widgets/key.h"

typedef struct {
    char text[LIMIT_PATH_BYTES];
    size_t caret; /* in bytes */
    bool all_selected;
    char composition[256]; /* what an input method is putting together, shown at the caret */
} TextField;

void text_field_set(TextField *field, const char *text);
/* Control characters become spaces. What does not fit is left off. */
void text_field_insert(TextField *field, const char *text);
/* Moves the caret or deletes. False if the key is not for editing. */
bool text_field_key(TextField *field, Key key);
/* Draws the composition and then the caret, at the left of `line`. Returns the width that they take. */
double text_field_draw_caret(const TextField *field, Gui *gui, Rect line);
/* Draws it. True if it was clicked, to take the focus. */
bool text_field_pass(const TextField *field, Gui *gui, const char *name, Rect rect, const char *hint,
                     bool has_focus);
