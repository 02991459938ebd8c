#include "formats/platform/path.h"

#include <string.h>

static Path concatenate(const char *first, const char *second, const char *third) {
    const char *const parts[] = {first, second, third};
    Path path = {""};
    size_t used = 0;
    for (size_t i = 0; i < 3; i++) {
        const size_t length = strlen(parts[i]);
        if (used + length >= sizeof path.text) return (Path){""};
        memcpy(path.text + used, parts[i], length + 1);
        used += length;
    }
    return path;
}

Path path_from(const char *text) {
    return concatenate(text, "", "");
}

Path path_with_suffix(const char *path, const char *suffix) {
    return concatenate(path, suffix, "");
}

Path path_join(const char *folder, const char *name) {
    if (!*folder || strcmp(folder, ".") == 0) return path_from(name);
    return concatenate(folder, folder[strlen(folder) - 1] == '/' ? "" : "/", name);
}

Path path_folder(const char *path) {
    Path folder = path_from(path);
    char *slash = strrchr(folder.text, '/');
    if (!slash) return (Path){"."};
    slash[slash == folder.text ? 1 : 0] = '\0';
    return folder;
}

Path path_beside(const char *file, const char *name) {
    return path_is_absolute(name) ? path_from(name) : path_join(path_folder(file).text, name);
}

Path path_relative(const char *folder, const char *path) {
    const Path base = path_join(folder, "");
    size_t shared = 0;
    for (size_t i = 0; base.text[i] && base.text[i] == path[i]; i++) {
        if (path[i] == '/') shared = i + 1;
    }
    Path way = path_from(path + shared);
    for (const char *at = base.text + shared; *at; at++) {
        if (*at == '/') way = concatenate("../", way.text, "");
    }
    return way;
}

const char *path_name(const char *path) {
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

bool path_is_absolute(const char *path) {
    return path[0] == '/';
}
