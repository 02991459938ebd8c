/* The score, as more than one command prints it. */
#pragma once

#include "formats/json/json_writer.h"
#include "viewer/analysis/story.h"

/* The member `score`: each team's at `t`, by its name. Empty if the match keeps no score. */
void score_json_write(TextBuffer *json, const Replay *replay, const Story *story, Millis t);
