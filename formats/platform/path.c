#include "formats/platform/path.h"

#include <string.h>

#include "formats/base/text.h"

#define SEPARATORS (PLATFORM_IS_WINDOWS ? "/\\" : "/")

static bool is_separator(char letter) {
    return letter && strchr(SEPARATORS, letter);
}

static bool is_on_network(const char *path) {
    return PLATFORM_IS_WINDOWS && is_separator(path[0]) && is_separator(path[1]);
}

/* The length of `C:` or `//server/share`, or else 0. */
static size_t drive_length(const char *path) {
    if (PLATFORM_IS_WINDOWS && ascii_is_letter(path[0]) && path[1] == ':') return 2;
    if (!is_on_network(path)) return 0;
    const size_t server = 2 + strcspn(path + 2, SEPARATORS);
    return path[server] ? server + 1 + strcspn(path + server + 1, SEPARATORS) : server;
}

static bool share_a_drive(const char *first, const char *second) {
    const size_t length = drive_length(first);
    if (length != drive_length(second)) return false;
    for (size_t i = 0; i < length; i++) {
        const bool both_part = is_separator(first[i]) && is_separator(second[i]);
        if (!both_part && ascii_lower(first[i]) != ascii_lower(second[i])) return false;
    }
    return true;
}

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

Path path_with_slashes(const char *path) {
    Path slashed = path_from(path);
    for (char *at = slashed.text; (at = strchr(at, '\\'));) *at = '/';
    return slashed;
}

Path path_join(const char *folder, const char *name) {
    if (!*folder || strcmp(folder, ".") == 0) return path_from(name);
    const bool is_ended =
        is_separator(folder[strlen(folder) - 1]) || (!is_on_network(folder) && !folder[drive_length(folder)]);
    return concatenate(folder, is_ended ? "" : "/", name);
}

Path path_folder(const char *path) {
    Path folder = path_from(path);
    const size_t drive = drive_length(folder.text), name = (size_t)(path_name(folder.text) - folder.text);
    if (name == 0) return (Path){"."};
    /* A root keeps its slash. */
    folder.text[name > drive + 1 ? name - 1 : name] = '\0';
    return folder;
}

Path path_beside(const char *file, const char *name) {
    if (is_on_network(name) && !share_a_drive(file, name)) return concatenate("<another machine> ", name, "");
    return path_is_absolute(name) ? path_from(name) : path_join(path_folder(file).text, name);
}

Path path_relative(const char *folder, const char *path) {
    if (!share_a_drive(folder, path)) return path_from(path);
    const Path base = path_join(folder, "");
    size_t shared = drive_length(path);
    for (size_t i = shared; base.text[i] && base.text[i] == path[i]; i++) {
        if (path[i] == '/') shared = i + 1;
    }
    Path way = path_from(path + shared);
    for (const char *at = base.text + shared; *at; at++) {
        if (*at == '/') way = concatenate("../", way.text, "");
    }
    return way;
}

const char *path_name(const char *path) {
    const char *name = path + drive_length(path);
    for (const char *at = name; *at; at++) {
        if (is_separator(*at)) name = at + 1;
    }
    return name;
}

bool path_is_absolute(const char *path) {
    return is_separator(path[0]) || drive_length(path) > 0;
}
