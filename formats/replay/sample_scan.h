/* Sample records are nearly all of a replay, so they are read straight from the text. */
#pragma once

#include "formats/replay/record_parse.h"

/* Reads a valid sample that has the keys `t`, `type` and `at` alone, exactly as record_parse would, and adds
 * the line ends within it to `*line`. Returns its length, or 0 for anything else, which is left to cJSON.
 * `text` must end in a NUL, at any distance. */
size_t sample_scan(const char *text, RecordRoom *room, Record *record, int64_t *line);
