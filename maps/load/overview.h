/* Source-engine overview files, which place a level's radar images in its world. */
#ifndef MAPS_LOAD_OVERVIEW_H
#define MAPS_LOAD_OVERVIEW_H

#include "maps/load/loader.h"

bool overview_recognize(const char *text);
/* `file` is text. */
bool overview_read(Loader *loader, const MapFile *file);

#endif
