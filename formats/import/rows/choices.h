/* The columns that the user named in --columns, still as text. */
#pragma once

#include "formats/base/problems.h"
#include "formats/import/rows/cell.h"
#include "formats/import/rows/title.h"

/* Each borrows from the option's text, and has no `text` if the role was not named. */
typedef struct {
    Cell of[ROLE_COUNT];
} ColumnChoices;

/* `option` may be NULL. */
bool choices_parse(const char *option, ColumnChoices *choices, const char *file, Problems *problems);
/* Takes the next item off a list such as A+B. False when none is left. */
bool choices_next(Cell *list, char separator, Cell *item);
/* Whether a choice and a column's name are the same but for case, spacing and punctuation. */
bool choice_matches(Cell choice, const char *name);
/* The first role for which `name` was chosen, or ROLE_COUNT. */
Role choices_role_of(const ColumnChoices *choices, const char *name);
/* The 1-based number that the choice is, or 0. */
size_t choice_number(Cell choice);
