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

/* As a page has it, where the browser keeps some keys for itself. `does` is NULL if it keeps them all. */
KeyRow key_row_in_browser(size_t index);
size_t key_row_count(void);
const KeyRow *key_row(size_t index);
Action key_action(Key key);
