/* Reads the named areas of a map file as zones. */
#pragma once

#include "maps/map.h"

/* Replaces the zones. On failure there are none. */
bool zones_load(Zones *zones, const char *path, Problems *problems);
