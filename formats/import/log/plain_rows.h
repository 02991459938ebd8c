/* The quick way through a long table. Threads read the lines that hold nothing unusual straight into
 * sightings, and leave each other line to the general reader, so the result is the same either way. */
#pragma once

#include "formats/import/log/gathering.h"

/* A zeroed shortcut if the table is not of a kind that gains, or memory ran out. Borrows `gathering`. */
Shortcut plain_rows_open(Gathering *gathering);
void plain_rows_close(Shortcut *shortcut);
