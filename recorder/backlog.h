/* Copies of records, oldest first, on the game's allocator. */
#pragma once

#include "formats/base/allocator.h"
#include "formats/replay/record.h"

/* Copies the texts and lists that `record` borrows into `room`, which is aligned for a double, and points it
 * at them. Returns how many bytes that takes; with a NULL `room` it only measures. Not for a level. */
size_t record_pack(Record *record, char *room);

typedef struct HeldRecord {
    struct HeldRecord *next;
    struct BacklogBlock *block;
    Record record;
} HeldRecord;

/* A zeroed one is empty. Emptied blocks are used again, so a steady game makes no allocations. */
typedef struct {
    HeldRecord *oldest, *newest;
    struct BacklogBlock *spares;
    size_t spare_count;
} Backlog;

/* False when memory ran out. */
bool backlog_add(Backlog *backlog, Allocator allocator, const Record *record);
void backlog_drop_oldest(Backlog *backlog, Allocator allocator);
void backlog_free(Backlog *backlog, Allocator allocator);
