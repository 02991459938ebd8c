/* Placing a bare image in the world, and keeping the result as a map file. */
#pragma once

#include "maps/map.h"

/* The file of a map that was loaded from an image alone, else NULL. The image lies over `map->bounds`. */
const char *map_bare_image(const Map *map);
/* Moves a bare image and the map's bounds; an open MapPicture follows. Not while one is being drawn.
 * False, with nothing changed, for another kind of map or for bounds that are flat or out of range. */
bool map_move_image(Map *map, PlaneBox bounds);
/* Writes a bare image as a map file, atomically, naming the image relative to `path`. `axes` are those of the
 * view in which it was placed. Of a map that is there already, only the placement changes. */
bool map_save_image(const Map *map, Axes axes, const char *path, Problems *problems);
