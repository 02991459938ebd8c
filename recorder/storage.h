/* Where a recording's bytes end up: a file, or the game's own callbacks. Functions return 0, an errno value,
 * or STORAGE_REFUSED. */
#pragma once

#include "formats/base/limits.h"
#include "recorder/system.h"
#include "recorder/trailback.h"

#define STORAGE_REFUSED (-1)

typedef struct {
    int32_t (*write)(void *context, const char *bytes, size_t size); /* NULL for a file */
    int32_t (*flush)(void *context);
    void *context;
    int file;
    bool has_file, folder_synced;
    char path[LIMIT_PATH_BYTES];
} Storage;

/* `storage` starts zeroed. `now` names the file if `path` is a folder. */
int storage_open(Storage *storage, const char *path, const trailback_options *options,
                 const SystemMoment *now);
int storage_write(Storage *storage, const char *bytes, size_t size);
int storage_sync(Storage *storage);
/* Safe after an open that failed. */
int storage_close(Storage *storage);

/* A file that takes its place whole or not at all. */
typedef struct {
    int file;
    bool holds_name; /* an empty file at `path` keeps a dated name from being taken meanwhile */
    char path[LIMIT_PATH_BYTES];
    char draft[LIMIT_PATH_BYTES]; /* empty for a pipe or a device, which is written directly */
} Replacement;

/* `replacement` starts zeroed, and `path` is not empty. After a success, write to `file` and then end it. */
int replacement_begin(Replacement *replacement, const char *path);
/* Puts the file in place, or with an `error` from writing throws it away. Returns the first error. */
int replacement_end(Replacement *replacement, int error);
