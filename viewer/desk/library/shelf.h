/* The library on screen: a grid of cards. */
#ifndef VIEWER_DESK_LIBRARY_SHELF_H
#define VIEWER_DESK_LIBRARY_SHELF_H

#include "viewer/desk/app.h"

void shelf_pass(App *app);
/* False if the key means nothing here. */
bool shelf_key(App *app, Key key);

#endif
