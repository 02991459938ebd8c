/* What round_parts_cut changes in a replay, kept so that it can be put back. */
#pragma once

#include "formats/replay/replay.h"

/* A zeroed one holds nothing. */
typedef struct {
    ARRAY(Life) lives;
    ARRAY(uint32_t) numbers; /* every count of lives, and everything that refers to one by its index */
} WholeLives;

/* False when memory ran out, and then it holds nothing. */
bool whole_lives_keep(WholeLives *whole, Replay *replay);
/* Undoes the cut, even one that failed, and empties `whole`. Does nothing if that holds nothing. */
void whole_lives_restore(WholeLives *whole, Replay *replay);
void whole_lives_free(WholeLives *whole);
