/* map_load and map_load_text, for code in maps/ that wants more control. */
#ifndef MAPS_MAP_READ_H
#define MAPS_MAP_READ_H

#include "maps/loader.h"

/* A map in Trailback's own format, as it was spelled. */
typedef struct {
    cJSON *tree; /* NULL for other kinds of map */
    Path file;
} MapDocument;

/* Both fill `loader->map` or leave it empty. The caller frees `document->tree` either way. */
bool map_read(Loader *loader, const char *name_or_path, const char *named_in, const PlaneBox *image_bounds,
              MapDocument *document);
bool map_read_text(Loader *loader, const char *json, const char *named_in, MapDocument *document);

#endif
