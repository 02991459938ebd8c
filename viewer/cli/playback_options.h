/* The options that the window, a page and `render` share. Texts borrow from argv. */
#pragma once

#include "viewer/cli/arguments.h"
#include "viewer/desk/app.h"

ViewingOptions playback_options_viewing(const Arguments *arguments);
Opening playback_options_opening(const Arguments *arguments);
/* A folder alone is browsed, unless an option shows that its matches are meant to be taken together. */
bool playback_options_browse(const Arguments *arguments);
/* With no `flags`. */
AppOptions playback_options_app(const Arguments *arguments);
