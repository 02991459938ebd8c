/* Command lines for a person to paste into a shell. */
#ifndef VIEWER_DESK_REOPEN_H
#define VIEWER_DESK_REOPEN_H

#include "formats/json/json_writer.h"
#include "viewer/desk/desk.h"

/* Appends a space and `word`, quoted so that a POSIX shell takes it as it is, with no raw control character.
 * The writer serves as a text buffer. */
void shell_write_word(JsonWriter *line, const char *word);
/* The command that opens this review at this moment and in this view, with a position as its comment. */
void reopen_write(JsonWriter *line, const Review *review);

#endif
