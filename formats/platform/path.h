/* File names as text. Nothing here touches the disk. */
#pragma once

#include <stdbool.h>

#include "formats/base/limits.h"

/* Empty when the result would not fit, which no file system will open. */
typedef struct {
    char text[LIMIT_PATH_BYTES];
} Path;

Path path_from(const char *text);
Path path_with_suffix(const char *path, const char *suffix);
Path path_join(const char *folder, const char *name);
/* `.` for a bare name. */
Path path_folder(const char *path);
/* `name` as written inside `file`: relative to that file's folder unless it is absolute. */
Path path_beside(const char *file, const char *name);
/* The way from `folder` to `path`. Both are absolute and free of `.` and `..`. */
Path path_relative(const char *folder, const char *path);
/* The part after the last slash. Borrows from `path`. */
const char *path_name(const char *path);
bool path_is_absolute(const char *path);
