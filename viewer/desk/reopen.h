/* The command that opens a desk again. */
#pragma once

#include "formats/json/shell_words.h"
#include "viewer/desk/desk.h"

/* At this moment and in this view, with a position as its comment. */
void reopen_write(TextBuffer *line, const Desk *desk);
/* The same as the options of a shared page, which has the files. A recap starts again. */
void reopen_in_page(CommandLine *line, const Desk *desk);
