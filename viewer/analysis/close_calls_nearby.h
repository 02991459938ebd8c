/* The close calls about one time, for a picture that cannot wait for all of a long match's. */
#pragma once

#include "viewer/analysis/close_calls.h"

/* Replaces `calls` with those that reach into the time from `from` to `to`, each of them whole. What it holds
 * must be of the same match, and spares searching a long call again. False, leaving none, when memory ran
 * out. */
bool close_calls_find_nearby(CloseCalls *calls, const Match *match, Millis from, Millis to);
