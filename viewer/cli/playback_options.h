/* The options that `view` and `render` share. Texts borrow from argv. */
#pragma once

#include "viewer/cli/arguments.h"
#include "viewer/player/opening.h"

ViewingOptions playback_options_viewing(const Arguments *arguments);
Opening playback_options_opening(const Arguments *arguments);
