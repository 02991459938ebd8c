/* Command lines for a person to paste into a shell. */
#pragma once

#include "formats/base/arena.h"
#include "formats/base/array.h"
#include "formats/json/json_writer.h"

/* Words as a program gets them, each a copy. A zeroed one is empty. */
typedef struct {
    ARRAY(const char *) words;
    Arena storage;
    bool failed; /* memory ran out: check once, at the end */
} CommandLine;

void command_line_add(CommandLine *line, const char *word);
void command_line_add_option(CommandLine *line, const char *name, const char *value);
void command_line_free(CommandLine *line);

/* Appends a space and `word`, quoted so that this system's shell hands it on as it is, with no control byte.
 */
void shell_write_word(TextBuffer *line, const char *word);
/* The same for a POSIX shell, or for both cmd.exe and PowerShell. A word that those two cannot take alike is
 * written after `~:`, with `~` and two hex digits for each such byte. */
void shell_write_word_for(TextBuffer *line, const char *word, bool is_for_windows);
/* Undoes that escape in an argument. */
void shell_unescape_for_windows(char *word);
void shell_write_option(TextBuffer *line, const char *name, const char *value);
