/* The part of the page's address after the #: what is being looked at, so that a link leads there. It comes
 * and goes as a JSON object of texts, under the same keys. */
#pragma once

#include "viewer/desk/app.h"

/* A zeroed one asks for nothing. */
typedef struct {
    bool is_pending;
    bool has_opened, has_asked; /* the steps that have been taken: for its files, and for its search */
    Path match;                 /* one of the page's; empty for all of them */
    QueryText find;
    bool has_t, in_recap, shows_playtest, together;
    Millis t;
    double moment; /* of the search, from 1, played in turn; else 0 */
} Address;

/* What cannot be understood is left out. */
void address_read(Address *address, const char *json);
/* Takes the next step toward it, if it is pending. The app is not busy. */
void address_follow(Address *address, App *app);
/* Where the app is, as the member `address`. It has a desk. */
void address_write(TextBuffer *json, App *app);
/* False too while it waits for the user to open a file, or to answer for one. */
bool address_is_under_way(const Address *address, const App *app);
