/* The shapes that stand at a time, as JSON. */
#pragma once

#include "formats/json/json_writer.h"
#include "formats/replay/replay.h"

/* Adds the member `shapes`. */
void shapes_json_write(TextBuffer *json, const Replay *replay, Millis t);
