/* The rows of JSON Lines or of a JSON document. */
#pragma once

#include "formats/import/rows/row_source.h"

/* Whether terminated text starts as JSON does, after any comments. */
bool json_rows_may_start(const char *text);
/* Whether `place` lies within the JSON values that the text starts with. A line feed must follow `end`. */
bool json_rows_cover(const char *text, const char *end, const char *place);
/* row_source_scan, for JSON. */
void json_rows_scan(RowSource *rows, RowVisitor *visit, void *context);
