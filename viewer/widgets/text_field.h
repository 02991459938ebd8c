/* A line of text being typed. A zeroed one is empty. */
#pragma once

#include "formats/base/limits.h"
#include "viewer/widgets/gui.h"
#include "viewer/widgets/key.h"

typedef struct {
    char text[LIMIT_PATH_BYTES];
    size_t caret; /* in bytes */
    bool all_selected;
} TextField;

void text_field_set(TextField *field, const char *text);
/* Control characters become spaces. What does not fit is left off. */
void text_field_insert(TextField *field, const char *text);
/* Moves the caret or deletes. False if the key is not for editing. */
bool text_field_key(TextField *field, Key key);
/* Draws it. True if it was clicked, to take the focus. */
bool text_field_pass(const TextField *field, Gui *gui, const char *name, Rect rect, const char *hint,
                     bool has_focus);
