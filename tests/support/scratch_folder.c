#include "tests/support/scratch_folder.h"

#include <ftw.h>
#include <unistd.h>

#include "formats/json/source.h"
#include "formats/platform/platform.h"
#include "tests/support/testing.h"

typedef struct {
    Path folder, before;
} Visit;

int scratch_folder_enter(void **state) {
    const char *parent = getenv("TMPDIR");
    Visit *visit = *state = malloc(sizeof *visit);
    if (!visit) return -1;
    visit->before = platform_absolute_path(".");
    visit->folder = path_join(parent && *parent ? parent : "/tmp", "trailback-test-XXXXXX");
    return mkdtemp(visit->folder.text) ? chdir(visit->folder.text) : -1;
}

static int remove_entry(const char *path, const struct stat *status, int kind, struct FTW *place) {
    (void)status;
    (void)kind;
    (void)place;
    return remove(path);
}

int scratch_folder_leave(void **state) {
    Visit *visit = *state;
    const bool left = chdir(visit->before.text) == 0 &&
                      nftw(visit->folder.text, remove_entry, 8, FTW_DEPTH | FTW_PHYS) == 0;
    free(visit);
    return left ? 0 : -1;
}

void scratch_put(const char *path, const char *mode, const void *bytes, size_t size) {
    FILE *file = fopen(path, mode);
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void scratch_write(const char *path, const char *text) {
    scratch_put(path, "wb", text, strlen(text));
}

void scratch_append(const char *path, const char *text) {
    scratch_put(path, "ab", text, strlen(text));
}

char *scratch_read(const char *path) {
    Problems problems = {0};
    Source *source = source_open(path, &problems);
    assert_non_null(source);
    size_t length = 0;
    char *text = source_read_all(source, LIMIT_DOCUMENT_BYTES, &length);
    source_close(source);
    assert_non_null(text);
    return text;
}
