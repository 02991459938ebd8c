/* Reads a map of any kind. */
#pragma once

#include "formats/json/source.h"
#include "maps/map.h"

/* On failure these leave the map empty and report an error. */

/* A built-in's name, or a map, Tiled, overview or image file. A path is relative to the file `named_in`, or
 * to the working folder if that is NULL. `image_bounds` places a bare image; without it a pixel is a unit. */
bool map_load(Map *map, const char *name_or_path, const char *named_in, const PlaneBox *image_bounds,
              Problems *problems);
/* A map object from the header of the replay `named_in`. */
bool map_load_text(Map *map, const char *json, const char *named_in, Problems *problems);

/* Whether `path` is the file of a map or one that it names, even if the map is too broken to load. Give one
 * of `name_or_path` and `json`, as for the two above. */
bool map_uses_file(const char *name_or_path, const char *json, const char *named_in, const char *path);

/* Whether map_load would take this file, rather than the replay loader. Leaves the source at the top. */
bool map_recognize(Source *source);
bool map_recognize_file(const char *path);
