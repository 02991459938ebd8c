/* Scans the records of a long replay on other cores, ahead of its reader. The reader still gets all of the
 * text, and alone decides where records start and what is damage. It only asks here whether one has been
 * scanned. */
#pragma once

#include "formats/base/text_window.h"
#include "formats/replay/record.h"

typedef struct ReadAhead ReadAhead;

typedef struct {
    size_t start, length; /* in its batch of text */
    int64_t line_ends;
    Record record;
} ScannedRecord;

/* `input` is never called from another thread. NULL when memory ran out. */
ReadAhead *read_ahead_open(TextInput input);
/* The same text as `input` gives. */
TextInput read_ahead_text(ReadAhead *ahead);
/* The record that starts `unused` bytes before the end of the text given so far, if it has been scanned. Ask
 * in the order of the text. It lasts until more text is asked for. */
const ScannedRecord *read_ahead_find(ReadAhead *ahead, size_t unused);
/* NULL is ignored. */
void read_ahead_close(ReadAhead *ahead);
