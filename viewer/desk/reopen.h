/* Command lines for a person to paste into a shell. */
#pragma once

#include "formats/json/json_writer.h"
#include "viewer/desk/desk.h"

/* Appends a space and `word`, quoted so that a POSIX shell takes it as it is, with no control byte. */
void shell_write_word(TextBuffer *line, const char *word);
/* The command that opens this desk at this moment and in this view, with a position as its comment. */
void reopen_write(TextBuffer *line, const Desk *desk);
