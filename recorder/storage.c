#include "recorder/storage.h"

#include <errno.h>
#include <stdio.h>
#include <string.h>

#include "formats/base/text.h"

#define MOST_FILES_A_SECOND 100000
#define DATED_NAME_BYTES 64

/* Adds a name such as `2031-04-09_18-30-05.json` to the folder in `path`. It never replaces a file, whatever
 * other recorders do in the same second. */
static int create_dated_file(char *path, const struct tm *now, int *file) {
    system_folder_create(path);
    char *name = path + strlen(path);
    const size_t date_length = strftime(name, DATED_NAME_BYTES, "%Y-%m-%d_%H-%M-%S", now);
    int error = EEXIST;
    for (int attempt = 1; error == EEXIST && attempt <= MOST_FILES_A_SECOND; attempt++) {
        if (attempt == 1) {
            snprintf(name + date_length, DATED_NAME_BYTES - date_length, ".json");
        } else {
            snprintf(name + date_length, DATED_NAME_BYTES - date_length, "_%d.json", attempt);
        }
        error = system_file_create(path, false, file);
    }
    return error;
}

int storage_open(Storage *storage, const char *path, const trailback_options *options,
                 const SystemMoment *now) {
    storage->write = options->write;
    storage->flush = options->flush;
    storage->context = options->context;
    if (storage->write) return 0;
    if (!path || !*path) return ENOENT;
    const size_t length = strlen(path);
    text_copy(storage->path, sizeof storage->path, path);
    if (length + DATED_NAME_BYTES > sizeof storage->path) return ENAMETOOLONG;
    const int error = system_is_separator(path[length - 1])
                          ? create_dated_file(storage->path, &now->local, &storage->file)
                          : system_file_create(path, true, &storage->file);
    storage->has_file = error == 0;
    return error;
}

int storage_write(Storage *storage, const char *bytes, size_t size) {
    if (!storage->write) return system_file_write(storage->file, bytes, size);
    return storage->write(storage->context, bytes, size) == 0 ? 0 : STORAGE_REFUSED;
}

/* A new file survives a power cut only once its folder's entry for it does. */
static void sync_folder_of(const char *path) {
    size_t length = strlen(path);
    while (length > 0 && !system_is_separator(path[length - 1])) length--;
    char folder[LIMIT_PATH_BYTES];
    snprintf(folder, sizeof folder, "%.*s.", (int)length, path);
    system_folder_sync(folder);
}

int storage_sync(Storage *storage) {
    if (storage->write) return !storage->flush || storage->flush(storage->context) == 0 ? 0 : STORAGE_REFUSED;
    const int error = system_file_sync(storage->file);
    if (!storage->folder_synced) sync_folder_of(storage->path);
    storage->folder_synced = true;
    return error;
}

int storage_close(Storage *storage) {
    return storage->has_file ? system_file_close(storage->file) : 0;
}

int replacement_begin(Replacement *replacement, const char *path) {
    const size_t length = strlen(path);
    if (length + (size_t)2 * DATED_NAME_BYTES > sizeof replacement->path) return ENAMETOOLONG;
    text_copy(replacement->path, sizeof replacement->path, path);
    const SystemMoment now = system_now();
    if (system_is_separator(path[length - 1])) {
        const int error = create_dated_file(replacement->path, &now.local, &replacement->file);
        if (error != 0) return error;
        system_file_close(replacement->file);
        replacement->holds_name = true;
    } else if (system_path_is_special(path)) {
        return system_file_create(path, true, &replacement->file);
    }
    size_t folder = length;
    while (folder > 0 && !system_is_separator(path[folder - 1])) folder--;
    int error = EEXIST;
    for (uint32_t attempt = 0; error == EEXIST && attempt < MOST_FILES_A_SECOND; attempt++) {
        text_format(replacement->draft, sizeof replacement->draft, "%.*s.trailback-%08lx.part", (int)folder,
                    path, (unsigned long)(uint32_t)(now.unique + attempt));
        error = system_file_create(replacement->draft, false, &replacement->file);
    }
    if (error != 0 && replacement->holds_name) system_file_remove(replacement->path);
    return error;
}

int replacement_end(Replacement *replacement, int error) {
    if (error == 0) error = system_file_sync(replacement->file);
    const int closing_error = system_file_close(replacement->file);
    if (error == 0) error = closing_error;
    if (!*replacement->draft) return error;
    if (error == 0) error = system_file_rename(replacement->draft, replacement->path);
    if (error == 0) {
        sync_folder_of(replacement->path);
        return 0;
    }
    system_file_remove(replacement->draft);
    if (replacement->holds_name) system_file_remove(replacement->path);
    return error;
}
