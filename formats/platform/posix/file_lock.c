#include <errno.h>
#include <fcntl.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#include "formats/platform/desktop/os.h"

#define RETRY_NS 2000000

static int open_or_create(FileLock *lock) {
    const int flags = O_RDWR | O_CLOEXEC | O_NOCTTY | O_NONBLOCK;
    const int descriptor = open(lock->path.text, flags | O_CREAT | O_EXCL, 0666);
    lock->created |= descriptor >= 0;
    return descriptor >= 0 ? descriptor : open(lock->path.text, flags);
}

static bool still_has_name(int descriptor, const char *path) {
    struct stat held, named;
    return fstat(descriptor, &held) == 0 && stat(path, &named) == 0 && held.st_dev == named.st_dev &&
           held.st_ino == named.st_ino;
}

bool file_lock_take(FileLock *lock, const char *path, Problems *problems) {
    *lock = (FileLock){.handle = -1, .path = path_from(path)};
    for (const double give_up_s = platform_seconds() + FILE_LOCK_PATIENCE_S;
         platform_seconds() < give_up_s;) {
        const FileFacts before = platform_file_facts(path);
        /* Nobody can save what cannot be opened, and the attempt will say why. */
        if (before.kind != FILE_MISSING && before.kind != FILE_REGULAR) return true;
        const int descriptor = open_or_create(lock);
        if (descriptor < 0) return true;

        /* A file system without locks must not stop the saving. */
        const bool is_taken = flock(descriptor, LOCK_EX | LOCK_NB) != 0 && errno == EWOULDBLOCK;
        /* A save gives the name to a new file, so a lock on the old one would keep nobody out. */
        if (!is_taken && still_has_name(descriptor, path)) {
            lock->handle = descriptor;
            return true;
        }
        close(descriptor);
        nanosleep(&(struct timespec){.tv_nsec = RETRY_NS}, NULL);
    }
    return file_lock_give_up(path, problems);
}

void file_lock_release(FileLock *lock) {
    if (lock->handle < 0) return;
    const FileFacts facts = platform_file_facts(lock->path.text);
    if (lock->created && facts.kind == FILE_REGULAR && facts.size == 0) unlink(lock->path.text);
    close(lock->handle);
    lock->handle = -1;
}
