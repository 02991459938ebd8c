/* File names as text. Nothing here touches the disk. On Windows, `\` parts them as `/` does, and they may
 * start at a drive or at `//server/share`. */
#pragma once

#include <stdbool.h>

#include "formats/base/limits.h"

/* For a plain `if`, so that every system's compiler and linter see both branches. */
#ifdef _WIN32
#define PLATFORM_IS_WINDOWS true
#else
#define PLATFORM_IS_WINDOWS false
#endif
#ifdef __APPLE__
#define PLATFORM_IS_MACOS true
#else
#define PLATFORM_IS_MACOS false
#endif

/* Empty when the result would not fit, which no file system will open. */
typedef struct {
    char text[LIMIT_PATH_BYTES];
} Path;

Path path_from(const char *text);
Path path_with_suffix(const char *path, const char *suffix);
/* With every `\` made a `/`. */
Path path_with_slashes(const char *path);
Path path_join(const char *folder, const char *name);
/* `.` for a bare name. */
Path path_folder(const char *path);
/* `name` as written inside `file`: relative to that file's folder unless it is absolute. A file cannot
 * lead to another machine, since Windows would sign in there: such a name becomes one that never opens. */
Path path_beside(const char *file, const char *name);
/* The way from `folder` to `path`. Both are absolute and free of `.` and `..`. If they are on
 * different drives there is none, and it is `path`. */
Path path_relative(const char *folder, const char *path);
/* The part after the last slash. Borrows from `path`. */
const char *path_name(const char *path);
bool path_is_absolute(const char *path);
