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

/* Appends a space and `word`, quoted so that a POSIX shell takes it as it is, with no control byte. */
void shell_write_word(TextBuffer *line, const char *word);
void shell_write_option(TextBuffer *line, const char *name, const char *value);
