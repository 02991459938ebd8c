#include "formats/platform/windows/wide.h"

#include <errno.h>
#include <io.h>

#define RETRY_MS 2
#define MOST_REFUSALS 25

/* A lock on the file itself would keep its own holder from replacing it. So it is a file beside it, which
 * Windows removes even if we crash. */
bool file_lock_take(FileLock *lock, const char *path, Problems *problems) {
    *lock = (FileLock){.handle = -1, .path = path_with_suffix(path, ".lock")};
    const WidePath wide = wide_path(lock->path.text);
    int32_t refusals = 0;
    for (const double give_up_s = platform_seconds() + FILE_LOCK_PATIENCE_S;
         platform_seconds() < give_up_s;) {
        lock->handle = descriptor_of(CreateFileW(wide.text, GENERIC_WRITE, 0, NULL, OPEN_ALWAYS,
                                                 FILE_ATTRIBUTE_HIDDEN | FILE_FLAG_DELETE_ON_CLOSE, NULL));
        if (lock->handle >= 0) return true;
        /* Access is refused for an instant while the last holder's file goes. If that lasts, nobody can save
         * here, and the attempt will say why. */
        refusals = errno == EACCES ? refusals + 1 : 0;
        if (errno != EBUSY && (refusals == 0 || refusals == MOST_REFUSALS)) return true;
        Sleep(RETRY_MS);
    }
    return file_lock_give_up(path, problems);
}

void file_lock_release(FileLock *lock) {
    if (lock->handle >= 0) _close(lock->handle);
    lock->handle = -1;
}
