/* Wavefront OBJ: its vertices and faces. Materials, normals and groups say nothing about a floor plan. */
#pragma once

#include "maps/load/loader.h"

/* By the terminated start of its text. */
bool obj_recognize(const char *head);
/* Whether a file's name ends as an OBJ's does. */
bool obj_is_named(const char *path);
/* Reads from the top into the map's mesh, a line at a time, since the text may be far larger than that. */
bool obj_read(Loader *loader, Source *source);
/* The same for a file that is in memory already. */
bool obj_read_file(Loader *loader, const MapFile *file);
