/* The cells of the CSV tables that we write. */
#pragma once

#include "formats/base/buffer.h"
#include "formats/replay/record.h"

/* Quoted where it must be, and guarded so that a spreadsheet does not run it. NULL is an empty cell. */
void csv_spell_text(TextBuffer *row, const char *text);

/* Each adds a cell and the comma after it. NULL, NAN and NOBODY are empty cells. */
void csv_text(TextBuffer *row, const char *text);
void csv_number(TextBuffer *row, double number);
void csv_id(TextBuffer *row, EntityId id);
void csv_value(TextBuffer *row, Value value);
/* Three cells. `pos` may be NULL. */
void csv_position(TextBuffer *row, const WorldPoint *pos);
/* Turns the last comma into the end of the line. */
void csv_end_row(TextBuffer *row);
