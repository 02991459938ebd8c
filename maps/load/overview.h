/* Source-engine overview files, which place a level's radar images in its world. */
#pragma once

#include "maps/load/loader.h"

bool overview_recognize(const char *text);
/* `file` is text. */
bool overview_read(Loader *loader, const MapFile *file);
