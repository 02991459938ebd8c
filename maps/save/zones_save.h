/* Changes one zone in a map file, and leaves all else in it as it is: another viewer's zones too. */
#pragma once

#include "maps/map.h"

/* With no `before` it is added, and with no `after` removed. `map` is what it was drawn on, for its floors.
 * The file is made if there is none, and left alone if it cannot be read. */
bool zones_save_change(const char *path, const Zone *before, const Zone *after, const Map *map,
                       Problems *problems);
