/* Command lines for a person to paste into a shell. */
#pragma once

#include "formats/json/json_writer.h"

/* Appends a space and `word`, quoted so that a POSIX shell takes it as it is, with no control byte. */
void shell_write_word(TextBuffer *line, const char *word);
void shell_write_option(TextBuffer *line, const char *name, const char *value);
