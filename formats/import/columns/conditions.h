/* Which rows --where lets through. */
#pragma once

#include "formats/import/rows/row_source.h"

typedef struct {
    uint32_t column;
    Cell value;
    bool is_denied;
} Condition;

typedef struct {
    Condition items[IMPORT_MOST_CONDITIONS];
    size_t count;
} Conditions;

/* A table of events need not have the columns. */
bool conditions_find(Conditions *conditions, RowSource *rows);
bool conditions_hold(const Conditions *conditions, const Row *row);
