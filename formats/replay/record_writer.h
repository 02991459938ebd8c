/* Spells a replay: its header, then a record on each line. Needs libc alone.
 *
 * A document is record_write_header, the records with RECORD_SEPARATOR between them, and RECORD_LOG_END.
 * `decimals` applies to coordinates: 0 to 9, or DECIMALS_EXACT, which also keeps headings exact. */
#pragma once

#include "formats/json/json_writer.h"
#include "formats/replay/record.h"

#define RECORD_SEPARATOR ",\n"
#define RECORD_LOG_END "\n]}\n"

/* The first line, up to and including `"log":[` and its line end. */
void record_write_header(TextBuffer *json, const ReplayHeader *header);
/* One object, with no comma or line end. It is spelled from the record's fields; only a record of unknown
 * type is copied from its `json`. */
void record_write(TextBuffer *json, const Record *record, int32_t decimals);

/* Parts of records, which maps, notes and JSON output spell the same way. */
void record_write_time(TextBuffer *json, Millis t);
/* `[x,y]` or `[x,y,z]`. */
void record_write_coordinates(TextBuffer *json, Coordinates at, int32_t decimals);
/* `"#rrggbb"`. */
void record_write_color(TextBuffer *json, Color color);
void record_write_value(TextBuffer *json, Value value);
