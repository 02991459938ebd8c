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
