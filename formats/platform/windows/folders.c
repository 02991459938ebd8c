#include "formats/platform/windows/wide.h"

#include <string.h>
#include <wchar.h>

typedef bool NameVisitor(void *context, const char *name);

static bool list_matches(const char *folder, const char *pattern, NameVisitor *visit, void *context) {
    WIN32_FIND_DATAW found;
    HANDLE listing = FindFirstFileW(wide_path(path_join(folder, pattern).text).text, &found);
    /* An empty drive has not even `.` in it. */
    if (listing == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_FILE_NOT_FOUND || fail_as_windows_did();
    do {
        const Path name = narrow_text(found.cFileName);
        if (text_equal(name.text, ".") || text_equal(name.text, "..")) continue;
        if (!visit(context, name.text)) break;
    } while (FindNextFileW(listing, &found));
    FindClose(listing);
    return true;
}

bool platform_list_folder(const char *folder, NameVisitor *visit, void *context) {
    return list_matches(folder, "*", visit, context);
}

typedef struct {
    Names names;
    bool failed;
} Matches;

/* As a shell does, it passes over names that start with a dot. */
static bool keep_match(void *context, const char *name) {
    Matches *matches = context;
    matches->failed = name[0] != '.' && names_add(&matches->names, name) == NO_INDEX;
    return !matches->failed;
}

static int compare_names(const void *first, const void *second) {
    return strcmp(*(const char *const *)first, *(const char *const *)second);
}

bool platform_expand_wildcards(const char *word, Names *paths) {
    /* The mark of a long path has a `?` of its own. */
    const char *after_mark = text_after(word, "\\\\?\\");
    if (!strpbrk(after_mark ? after_mark : word, "*?"))
        return !platform_file_exists(word) || names_add(paths, word) != NO_INDEX;
    const Path above = path_folder(word);
    Names folders = {0};
    bool kept = text_equal(above.text, word) || platform_expand_wildcards(above.text, &folders);
    for (size_t i = 0; kept && i < folders.list.count; i++) {
        const char *folder = folders.list.items[i];
        Matches matches = {0};
        list_matches(folder, path_name(word), keep_match, &matches);
        kept = !matches.failed;
        array_sort(matches.names.list.items, matches.names.list.count, sizeof(const char *), compare_names);
        for (size_t each = 0; kept && each < matches.names.list.count; each++)
            kept = names_add(paths, path_join(folder, matches.names.list.items[each]).text) != NO_INDEX;
        names_free(&matches.names);
    }
    names_free(&folders);
    return kept;
}

void os_make_folder(const char *path) {
    CreateDirectoryW(wide_path(path).text, NULL);
}

Path platform_variable(const char *name) {
    WidePath value;
    const DWORD length = GetEnvironmentVariableW(wide_text(name).text, value.text, WIDE_PATH_LETTERS);
    return length > 0 && length < WIDE_PATH_LETTERS ? narrow_path(value.text) : (Path){""};
}

Path platform_home_folder(void) {
    return platform_variable("USERPROFILE");
}

Path platform_settings_path(void) {
    const Path base = platform_variable("APPDATA");
    return base.text[0] ? path_join(base.text, "Trailback") : base;
}

Path platform_program_path(void) {
    WidePath path;
    const DWORD length = GetModuleFileNameW(NULL, path.text, WIDE_PATH_LETTERS);
    return length > 0 && length < WIDE_PATH_LETTERS ? narrow_path(path.text) : (Path){""};
}
