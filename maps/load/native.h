/* Trailback's own map format. */
#pragma once

#include "maps/load/loader.h"

/* `file` is for messages, and is what the document's paths are relative to. */
bool native_read(Loader *loader, const cJSON *document, const char *file);
