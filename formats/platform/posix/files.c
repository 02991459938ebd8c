#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "formats/platform/desktop/os.h"

#ifdef __APPLE__
#include <mach-o/dyld.h>
#define st_mtim st_mtimespec
#endif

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

int os_open(const char *path, OsOpening opening) {
    static const int FLAGS[] = {[OS_READ] = O_RDONLY,
                                [OS_READ_AT_ONCE] = O_RDONLY | O_NONBLOCK,
                                [OS_WRITE_DEVICE] = O_WRONLY,
                                [OS_WRITE_NEW] = O_WRONLY | O_CREAT | O_EXCL};
    return open(path, FLAGS[opening] | O_CLOEXEC | O_NOCTTY, 0666);
}

int os_open_scratch(void) {
    const Path folder = platform_variable("TMPDIR");
    Path name = path_join(folder.text[0] ? folder.text : "/tmp", "trailback-XXXXXX");
    const int descriptor = mkstemp(name.text);
    if (descriptor < 0) return -1;
    unlink(name.text);
    fcntl(descriptor, F_SETFD, FD_CLOEXEC);
    return descriptor;
}

bool os_may_write(const char *path) {
    return access(path, W_OK) == 0;
}

void os_copy_permissions(const char *from, int descriptor) {
    struct stat old;
    if (stat(from, &old) == 0) fchmod(descriptor, old.st_mode & 0777);
}

bool os_sync(int descriptor) {
#ifdef F_FULLFSYNC
    /* On macOS, fsync leaves the bytes in the drive's cache. Not every file system has this. */
    if (fcntl(descriptor, F_FULLFSYNC) == 0) return true;
#endif
    return fsync(descriptor) == 0 || errno == EINVAL;
}

bool os_replace(const char *from, const char *to) {
    return rename(from, to) == 0;
}

void os_make_folder(const char *path) {
    mkdir(path, 0700);
}

bool platform_remove(const char *path) {
    return unlink(path) == 0;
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

Path platform_variable(const char *name) {
    const char *value = getenv(name);
    return path_from(value ? value : "");
}

Path platform_home_folder(void) {
    return platform_variable("HOME");
}

Path platform_settings_path(void) {
    const Path chosen = platform_variable("XDG_CONFIG_HOME"), home = platform_home_folder();
    const bool is_chosen = path_is_absolute(chosen.text);
    if (!is_chosen && !home.text[0]) return home;
    const Path base = is_chosen ? chosen : path_join(home.text, ".config");
    return path_join(base.text, "trailback");
}

Path platform_program_path(void) {
    Path path = {""};
#ifdef __APPLE__
    const bool is_told = _NSGetExecutablePath(path.text, &(uint32_t){sizeof path.text}) == 0;
    return is_told ? platform_absolute_path(path.text) : (Path){""};
#else
    return readlink("/proc/self/exe", path.text, sizeof path.text - 1) > 0 ? path : (Path){""};
#endif
}
