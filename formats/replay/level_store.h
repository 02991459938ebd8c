/* The `level` records of a replay in memory. */
#pragma once

#include "formats/base/arena.h"
#include "formats/base/array.h"
#include "formats/replay/record.h"

typedef ARRAY(LevelRecord) LevelRecords;

/* Adds a copy whose lists and names are in `storage`. False when memory ran out. */
bool level_store_add(LevelRecords *records, const LevelRecord *record, Arena *storage);
