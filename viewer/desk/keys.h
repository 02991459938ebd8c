/* The keys. One table drives the keys, the help overlay and the manual. */
#pragma once

#include <stddef.h>

#include "viewer/player/actions.h"
#include "viewer/widgets/key.h"

typedef struct {
    Key key;
    Action action;
} Binding;

#define ROW_MOST_BINDINGS 4

/* A row with no `keys` is a heading. */
typedef struct {
    const char *keys, *does;
    Binding bindings[ROW_MOST_BINDINGS];
} KeyRow;

size_t key_row_count(void);
const KeyRow *key_row(size_t index);
Action key_action(Key key);
