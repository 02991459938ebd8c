#include <errno.h>
#include <string.h>
#include <unistd.h>

#include "formats/platform/desktop/os.h"

static FILE *open_to_read(const char *path, bool regular_only, Problems *problems) {
    /* Looked at first, because merely opening some devices acts on them. */
    const FileKind kind = platform_file_facts(path).kind;
    if (kind == FILE_FOLDER || (kind == FILE_SPECIAL && regular_only)) {
        problems_fail(problems, path, 0, "it is %s, not a regular file",
                      kind == FILE_FOLDER ? "a folder" : "a device or pipe");
        return NULL;
    }
    const int descriptor = os_open(path, regular_only ? OS_READ_AT_ONCE : OS_READ);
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
    const int descriptor = os_open_scratch();
    if (descriptor < 0) return NULL;
    FILE *file = fdopen(descriptor, "w+b");
    if (!file) close(descriptor);
    return file;
}

bool platform_seek(FILE *file, int64_t offset) {
    return fseeko(file, offset, SEEK_SET) == 0;
}

Path platform_settings_folder(void) {
    const Path folder = platform_settings_path();
    if (!folder.text[0]) return folder;
    os_make_folder(path_folder(folder.text).text);
    os_make_folder(folder.text);
    return folder;
}
