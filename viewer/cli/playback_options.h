/* The options that `view` and `render` share. Texts borrow from argv. */
#ifndef VIEWER_CLI_PLAYBACK_OPTIONS_H
#define VIEWER_CLI_PLAYBACK_OPTIONS_H

#include "viewer/cli/arguments.h"
#include "viewer/player/opening.h"

ViewingOptions playback_options_viewing(const Arguments *arguments);
Opening playback_options_opening(const Arguments *arguments);

#endif
