/* The library, drawn as a grid of cards. */
#pragma once

#include "viewer/desk/library/library.h"
#include "viewer/desk/ui.h"
#include "viewer/widgets/key.h"

typedef struct {
    Library *library;
    const Preferences *preferences;
    Ui *ui;
    bool *is_shown; /* Back clears it; NULL if there is nothing to go back to */
} Shelf;

void shelf_pass(const Shelf *shelf);
/* False if the key means nothing here. */
bool shelf_key(const Shelf *shelf, Key key);
