#include "formats/platform/platform.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

static FileFacts describe(const struct stat *status) {
    return (FileFacts){
        .kind = S_ISREG(status->st_mode)   ? FILE_REGULAR
                : S_ISDIR(status->st_mode) ? FILE_FOLDER
                                           : FILE_SPECIAL,
        .size = status->st_size,
        .modified_unix_ms = (int64_t)status->st_mtim.tv_sec * 1000 + status->st_mtim.tv_nsec / 1000000,
        .identity = (uint64_t)status->st_dev << 44 ^ (uint64_t)status->st_ino,
    };
}

FileFacts platform_file_facts(const char *path) {
    struct stat status;
    return stat(path, &status) == 0 ? describe(&status) : (FileFacts){.kind = FILE_MISSING};
}

FileFacts platform_open_file_facts(FILE *file) {
    struct stat status;
    return fstat(fileno(file), &status) == 0 ? describe(&status) : (FileFacts){.kind = FILE_MISSING};
}

static FILE *open_to_read(const char *path, bool regular_only, Problems *problems) {
    /* Looked at first, because merely opening some devices acts on them. */
    const FileKind kind = platform_file_facts(path).kind;
    if (kind == FILE_FOLDER || (kind == FILE_SPECIAL && regular_only)) {
        problems_fail(problems, path, 0, "it is %s, not a regular file",
                      kind == FILE_FOLDER ? "a folder" : "a device or pipe");
        return NULL;
    }
    const int descriptor = open(path, O_RDONLY | O_CLOEXEC | O_NOCTTY | (regular_only ? O_NONBLOCK : 0));
    FILE *file = descriptor < 0 ? NULL : fdopen(descriptor, "rb");
    if (!file) {
        problems_fail(problems, path, 0, "cannot open it: %s", strerror(errno));
        if (descriptor >= 0) close(descriptor);
    } else if (regular_only && platform_open_file_facts(file).kind != FILE_REGULAR) {
        problems_fail(problems, path, 0, "it is not a regular file");
        fclose(file);
        return NULL;
    }
    return file;
}

FILE *platform_open_regular(const char *path, Problems *problems) {
    return open_to_read(path, true, problems);
}

FILE *platform_open_input(const char *path, Problems *problems) {
    return open_to_read(path, false, problems);
}

FILE *platform_open_scratch(void) {
    const char *folder = getenv("TMPDIR");
    Path name = path_join(folder && *folder ? folder : "/tmp", "trailback-XXXXXX");
    const int descriptor = mkstemp(name.text);
    if (descriptor < 0) return NULL;
    unlink(name.text);
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    FILE *file = fdopen(descriptor, "w+b");
    if (!file) close(descriptor);
    return file;
}

bool platform_seek(FILE *file, int64_t offset) {
    return fseeko(file, offset, SEEK_SET) == 0;
}

bool platform_is_terminal(FILE *file) {
    return isatty(fileno(file)) == 1;
}

Path platform_absolute_path(const char *path) {
    char *whole = realpath(path, NULL);
    char *folder = whole ? NULL : realpath(path_folder(path).text, NULL);
    const Path absolute = folder ? path_join(folder, path_name(path)) : path_from(whole ? whole : path);
    free(whole);
    free(folder);
    return absolute;
}

bool platform_list_folder(const char *folder, bool (*visit)(void *context, const char *name), void *context) {
    DIR *listing = opendir(folder);
    if (!listing) return false;
    for (const struct dirent *entry = readdir(listing); entry; entry = readdir(listing)) {
        if (text_equal(entry->d_name, ".") || text_equal(entry->d_name, "..")) continue;
        if (!visit(context, entry->d_name)) break;
    }
    closedir(listing);
    return true;
}

Path platform_home_folder(void) {
    const char *home = getenv("HOME");
    return path_from(home ? home : "");
}

Path platform_settings_path(void) {
    const char *chosen = getenv("XDG_CONFIG_HOME");
    const Path home = platform_home_folder();
    const bool is_chosen = chosen && path_is_absolute(chosen);
    if (!is_chosen && !home.text[0]) return home;
    const Path base = is_chosen ? path_from(chosen) : path_join(home.text, ".config");
    return path_join(base.text, "trailback");
}

Path platform_settings_folder(void) {
    const Path folder = platform_settings_path();
    if (!folder.text[0]) return folder;
    mkdir(path_folder(folder.text).text, 0700);
    mkdir(folder.text, 0700);
    return folder;
}

Path platform_program_path(void) {
    Path path = {""};
    const ssize_t length = readlink("/proc/self/exe", path.text, sizeof path.text - 1);
    return length > 0 ? path : (Path){""};
}
