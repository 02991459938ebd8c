/* A map as one JSON object that needs no other file. */
#pragma once

#include "maps/map.h"

/* Both return the object on one line, for the caller to free, or NULL with an error. Art that cannot be read
 * is an error here, since the result would be incomplete. */

/* Takes whatever map_load does. */
char *map_embed(const char *name_or_path, const char *named_in, const PlaneBox *image_bounds,
                Problems *problems);
/* A map object from the header of the replay `named_in`, whose images may still be files. */
char *map_embed_text(const char *json, const char *named_in, Problems *problems);
