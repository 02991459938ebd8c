/* Reads a replay document a record at a time, in the order of the file, and finds its way past damage. */
#pragma once

#include "formats/base/problems.h"
#include "formats/base/text_window.h"
#include "formats/replay/record.h"

typedef struct ReplayReader ReplayReader;

typedef enum {
    READ_HEADER,      /* the keys before `log` have been read; comes once, before any record */
    READ_RECORD,      /* borrowed until the next call */
    READ_LATE_HEADER, /* keys after `log` have changed the header */
    READ_WAITING,     /* a growing file has nothing more yet */
    READ_END,
    READ_FAILED /* reported */
} ReadStep;

/* With `growing`, the end of the input is never the end of the file. Borrows `file` and `problems`.
 * NULL when memory ran out. */
ReplayReader *replay_reader_open(TextInput input, bool growing, const char *file, Problems *problems);
ReadStep replay_reader_next(ReplayReader *reader, Record *record);
void replay_reader_close(ReplayReader *reader);

const ReplayHeader *replay_reader_header(const ReplayReader *reader);
/* Whether the document's last brace has been read. */
bool replay_reader_is_closed(const ReplayReader *reader);
/* How many damaged stretches were skipped. A torn last line is not one of them. */
size_t replay_reader_damage_count(const ReplayReader *reader);
