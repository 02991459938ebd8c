/* The page's files: those packed into it, those that were dropped on it, and those that the viewer writes. */
#define _GNU_SOURCE /* NOLINT(bugprone-reserved-identifier): for fopencookie */
#include <errno.h>
#include <stdlib.h>
#include <string.h>

#include "formats/base/array.h"
#include "formats/platform/platform.h"
#include "formats/platform/web/browser.h"

#define IN_MEMORY (-1)

typedef struct OpenFile {
    FILE *stream;
    int32_t handle;     /* the browser's, or IN_MEMORY */
    ARRAY(char) memory; /* which is written too */
    FileFacts facts;
    int64_t position;
    struct OpenFile *next;
} OpenFile;

/* Global because a FILE does not give its cookie back. */
static OpenFile *open_files;

static OpenFile *behind(const FILE *stream) {
    OpenFile *file = open_files;
    while (file && file->stream != stream) file = file->next;
    return file;
}

static ssize_t read_file(void *cookie, char *bytes, size_t size) {
    OpenFile *file = cookie;
    const int64_t left = file->facts.size - file->position;
    if (left <= 0) return 0;
    ssize_t count = (ssize_t)(left < (int64_t)size ? left : (int64_t)size);
    if (file->handle == IN_MEMORY) {
        memcpy(bytes, file->memory.items + file->position, (size_t)count);
    } else {
        count = browser_file_read(file->handle, (double)file->position, bytes, (size_t)count);
    }
    if (count < 0) errno = EIO;
    if (count > 0) file->position += count;
    return count;
}

static ssize_t write_file(void *cookie, const char *bytes, size_t size) {
    OpenFile *file = cookie;
    const size_t end = (size_t)file->position + size;
    if (size == 0) return 0;
    if (!ARRAY_RESERVE(file->memory, end)) {
        errno = ENOMEM;
        return -1;
    }
    memcpy(file->memory.items + file->position, bytes, size);
    file->position = (int64_t)end;
    if (file->position > file->facts.size) file->facts.size = file->position;
    return (ssize_t)size;
}

static int seek_file(void *cookie, off_t *offset, int whence) {
    OpenFile *file = cookie;
    file->position = *offset += whence == SEEK_SET   ? 0
                                : whence == SEEK_CUR ? file->position
                                                     : file->facts.size;
    return 0;
}

static int close_file(void *cookie) {
    OpenFile *file = cookie, **link = &open_files;
    while (*link != file) link = &(*link)->next;
    *link = file->next;
    if (file->handle != IN_MEMORY) browser_file_close(file->handle);
    ARRAY_FREE(file->memory);
    free(file);
    return 0;
}

static FILE *open_stream(int32_t handle, FileFacts facts) {
    OpenFile *file = malloc(sizeof *file);
    const cookie_io_functions_t calls = {read_file, write_file, seek_file, close_file};
    FILE *stream = file ? fopencookie(file, handle == IN_MEMORY ? "w+" : "r", calls) : NULL;
    if (!stream) {
        free(file);
        errno = ENOMEM;
        return NULL;
    }
    *file = (OpenFile){stream, handle, .facts = facts, .next = open_files};
    open_files = file;
    return stream;
}

static FileFacts facts_from(const double told[4]) {
    return (FileFacts){(FileKind)told[0], (int64_t)told[1], (int64_t)told[2], (uint64_t)told[3]};
}

FileFacts platform_file_facts(const char *path) {
    double told[4];
    browser_file_facts(path, told);
    return facts_from(told);
}

FileFacts platform_open_file_facts(FILE *file) {
    return behind(file) ? behind(file)->facts : (FileFacts){.kind = FILE_MISSING};
}

FILE *platform_open_regular(const char *path, Problems *problems) {
    double told[4];
    const int32_t handle = browser_file_open(path, told);
    if (handle < 0) {
        problems_fail(problems, path, 0, "it is not among the files that this page has");
        return NULL;
    }
    FILE *stream = open_stream(handle, facts_from(told));
    if (stream) return stream;
    browser_file_close(handle);
    problems_out_of_memory(problems, path);
    return NULL;
}

FILE *platform_open_input(const char *path, Problems *problems) {
    return platform_open_regular(path, problems);
}

FILE *platform_open_scratch(void) {
    return open_stream(IN_MEMORY, (FileFacts){.kind = FILE_REGULAR});
}

/* Only what writes beside a replay removes anything, and a page does not. */
bool platform_remove(const char *path) {
    (void)path;
    errno = EROFS;
    return false;
}

bool platform_seek(FILE *file, int64_t offset) {
    return fseeko(file, offset, SEEK_SET) == 0;
}

Path platform_absolute_path(const char *path) {
    Path absolute;
    browser_absolute_path(path, absolute.text, sizeof absolute.text);
    return absolute;
}

bool output_open(Output *output, const char *path, Problems *problems) {
    *output = (Output){platform_open_scratch(), .name = path_from(path)};
    return output->file || output_fail(output, errno, problems);
}

bool output_commit(Output *output, Problems *problems) {
    if (fflush(output->file) != 0 || ferror(output->file)) return output_fail(output, errno, problems);
    const OpenFile *file = behind(output->file);
    browser_file_store(output->name.text, file->memory.items, (size_t)file->facts.size);
    output_discard(output);
    return true;
}

void output_discard(Output *output) {
    if (output->file) fclose(output->file);
    output->file = NULL;
}

/* Another tab's saves arrive between our calls, never during one. */
bool file_lock_take(FileLock *lock, const char *path, Problems *problems) {
    (void)lock, (void)path, (void)problems;
    return true;
}

void file_lock_release(FileLock *lock) {
    (void)lock;
}

bool platform_list_folder(const char *folder, bool (*visit)(void *context, const char *name), void *context) {
    char *names = browser_folder_names(folder);
    if (!names) {
        errno = ENOENT;
        return false;
    }
    for (const char *name = names; *name && visit(context, name);) name += strlen(name) + 1;
    free(names);
    return true;
}

Path platform_settings_path(void) {
    return path_from("/.settings");
}

Path platform_settings_folder(void) {
    return platform_settings_path();
}

Path platform_home_folder(void) {
    return path_from("/");
}
