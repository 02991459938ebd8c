/* Telling that two files hold the same match, as a replay and its own gzip do. */
#ifndef VIEWER_ANALYSIS_BATCH_REPEATS_H
#define VIEWER_ANALYSIS_BATCH_REPEATS_H

#include "viewer/playback/match.h"

/* A hash of the match's id, length, counts, extent and tags. With no id, its path less `.gz` stands in. */
uint64_t match_fingerprint(const Match *match);
void repeat_explain(const char *path, const char *first_path, Problems *problems);

#endif
