/* From parsed JSON to headers and records. Their texts are borrowed from the JSON. */
#pragma once

#include "formats/base/arena.h"
#include "formats/base/array.h"
#include "formats/replay/fields.h"
#include "formats/replay/level_parse.h"

/* The lists that a record points into, reused from one to the next. A zeroed one is empty. */
typedef struct {
    ARRAY(SampleRow) rows;
    ARRAY(CompactRow) compact_rows;
    ARRAY(Coordinates) shape_points;
    ARRAY(Field) data;
    LevelRoom level;
    Arena texts; /* of a record that was scanned, and so has no tree to borrow from */
} RecordRoom;

/* Reads `fields->object`; the record is usable if the verdict is still good. */
void record_parse(Fields *fields, RecordRoom *room, Record *record);
/* Settles what the members of a newer type of record mean together. Returns what it lacks, or NULL. */
const char *record_settle(Record *record, bool has_members);
void record_room_free(RecordRoom *room);

/* A camera of a map. A wrong optional field is a warning; false is an error, reported. */
bool camera_fields_parse(const cJSON *object, CameraFields *camera, const char *file, Problems *problems);

/* A header and what it points into, besides the JSON. A zeroed one is empty. */
typedef struct {
    ReplayHeader header;
    ARRAY(Tag) tags;
    Arena tag_values;
    char *map_object, *unknown_members;
} ParsedHeader;

/* Replaces `parsed`. Leaves `format` and `version` to the caller. */
void header_parse(Fields *fields, ParsedHeader *parsed);
void parsed_header_free(ParsedHeader *parsed);
