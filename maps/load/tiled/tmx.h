/* Tiled's XML files (maps, tilesets, templates) respelled as its JSON ones, so that one reader serves both.
 */
#pragma once

#include "maps/load/loader.h"

/* Leaves out what Trailback has no use for. Every value knows its line. NULL on failure. */
cJSON *tmx_parse(Loader *loader, const MapFile *file);

/* False, with an error, if `object` is past the limit on members. */
bool tiled_check_members(Loader *loader, const cJSON *object, const char *file);
