/* The flags that decide how a log's rows are understood, in a form that can be copied, changed and spelled.
 */
#pragma once

#include "formats/import/rows/row_source.h"
#include "formats/json/json_writer.h"

#define FLAG_TEXT_BYTES 200

typedef struct {
    char text[FLAG_TEXT_BYTES];
} FlagText;

/* A zeroed one says nothing. An empty text is one that is not given. */
typedef struct {
    FlagText roles[ROLE_COUNT];
    FlagText where[IMPORT_MOST_CONDITIONS];
    FlagText time_unit, encoding;
    double rate_hz;
    char separator, decimal_mark;
    Axes axes;
    bool counts_down, holds;
    char columns[ROLE_COUNT * 48]; /* for import_flags_apply: the roles as one text */
} ImportFlags;

ImportFlags import_flags_of(const ImportOptions *options);
/* `base` with these in place of its own. It borrows from the flags. */
ImportOptions import_flags_apply(ImportFlags *flags, const ImportOptions *base);
/* Appends them for a shell, each after a space. */
void import_flags_spell(TextBuffer *line, const ImportFlags *flags);

FlagText flag_text(const char *text);
/* How a flag names a column: by its name if that can be typed and finds it, else by its number. */
FlagText flag_column(const RowSource *rows, uint32_t column);
/* Adds `COLUMN=VALUE` or `COLUMN!=VALUE`. False if there is no room, or the value cannot be typed. */
bool import_flags_add_condition(ImportFlags *flags, const char *column, bool is_denied, const char *value);
