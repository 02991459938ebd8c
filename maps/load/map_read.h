/* map_load and map_load_text, for code in maps/ that wants more control. */
#pragma once

#include "maps/load/loader.h"

/* These fill `loader->map` or leave it empty. The floors stay in the file's order. For a map in Trailback's
 * own format they set `*document` to its tree, which the caller frees whatever the outcome. */
bool map_read(Loader *loader, const char *name_or_path, const char *named_in, const PlaneBox *image_bounds,
              cJSON **document);
bool map_read_file(Loader *loader, MapFile *file, const PlaneBox *image_bounds, cJSON **document);
bool map_read_text(Loader *loader, const char *json, const char *named_in, cJSON **document);
bool map_is_built_in(const char *name);
