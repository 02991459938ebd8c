/* A map in memory, spelled in Trailback's own format. */
#pragma once

#include "formats/json/json_writer.h"
#include "maps/map.h"

/* Gives the `file` to write for a piece of art, for the caller to free; NULL after reporting an error. */
typedef char *ArtNamer(void *context, const MapArt *art);

/* One object on one line. It is for imported maps, which have neither cameras nor colours, and leaves those
 * out. `mesh_file` may be NULL. False if `name_art` failed; running out of memory shows in `json`. */
bool map_write(TextBuffer *json, const Map *map, const char *mesh_file, ArtNamer *name_art, void *context);
