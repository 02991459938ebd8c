/* The one check that an output will not replace what was read, or what belongs to it. */
#pragma once

#include "viewer/playback/match.h"

/* Each is false, reported, if writing `output` would replace one of the files that it names. A file is known
 * by its identity, so links and other spellings do not get past. `output` may be NULL or `-`. */

/* An input and its notes, whether or not there are any yet. */
bool output_spares_file(const char *output, const char *input, Problems *problems);
/* A match's notes, its table of events, its zones, its icons, and every file of its map, and of any that
 * --map replaces.
 */
bool output_spares_companions(const char *output, const Match *match, Problems *problems);
/* Those and the match's own file. */
bool output_spares_match(const char *output, const Match *match, Problems *problems);
