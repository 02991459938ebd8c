/* A header's `map`, respelled so that it names the same files from the folder of another replay. */
#pragma once

#include "formats/base/geometry.h"
#include "formats/platform/path.h"

/* Folders as the user would give them: absolute, or relative to the working folder. */
typedef struct {
    Path from, to;
} FolderChange;

/* A built-in map's name and an absolute path stay as they are. */
Path map_reference_move(const char *name_or_path, const FolderChange *change);
/* These return a map object on one line, for the caller to free; NULL when memory ran out. */
char *map_reference_move_object(const char *json, const FolderChange *change);
char *map_reference_place_image(const char *image, PlaneBox bounds, const FolderChange *change);
