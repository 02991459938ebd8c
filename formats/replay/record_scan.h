/* Reads records straight from the text, which is many times as quick as through a tree of cJSON. */
#pragma once

#include "formats/json/direct.h"
#include "formats/replay/record_parse.h"

/* Reads a record of a known type that calls for no remark, exactly as record_parse would, and adds the line
 * ends within it to `*line`. Returns its length, or 0 for anything else, which is left to cJSON. `text` is
 * padded as direct.h says. The record's texts are added to `room->texts`, which the caller clears. */
size_t record_scan(const char *text, RecordRoom *room, Record *record, int64_t *line);

/* The parts of a `level` record, and what they share with the others. They work as direct.h's functions do.
 */
const char *scan_position(const char *at, Coordinates *pos, int64_t *line);
const char *scan_color(const char *at, Arena *texts, Color *color);
const char *level_scan_paths(const char *at, size_t fewest_points, PathRoom *room, Arena *texts,
                             LevelPaths *paths, int64_t *line);
const char *level_scan_mesh(const char *at, LevelRoom *room, LevelMesh *mesh, int64_t *line);
