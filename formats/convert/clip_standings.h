/* What a clip must be told of the match before it, to keep its teams' styles, rounds, scores and stats. */
#pragma once

#include "formats/replay/replay.h"

typedef ARRAY(Record) Standings;

/* Adds records on the whole match's clock, in order of time, none before `from` or after `to`. They borrow
 * from the replay. False when memory ran out. */
bool clip_standings_list(Standings *standings, const Replay *replay, Millis from, Millis to);
