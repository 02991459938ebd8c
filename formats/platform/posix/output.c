#include "formats/platform/platform.h"

#include <errno.h>
#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

/* Hidden, and named so that no folder scan takes it for a replay. */
static int create_temporary(Output *output) {
    for (int32_t attempt = 0; attempt < 1000; attempt++) {
        char name[64];
        text_format(name, sizeof name, ".trailback-%ld-%d.part", (long)getpid(), attempt);
        output->temporary = path_beside(output->target.text, name);
        const int descriptor = open(output->temporary.text, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0666);
        if (descriptor >= 0) return descriptor;
        if (errno != EEXIST) break;
    }
    output->temporary = (Path){""};
    return -1;
}

static int open_descriptor(Output *output) {
    struct stat old;
    const bool exists = stat(output->name.text, &old) == 0;
    if (exists && !S_ISREG(old.st_mode)) return open(output->name.text, O_WRONLY | O_CLOEXEC | O_NOCTTY);
    /* A rename would go straight through a file that its owner made read-only. */
    if (exists && access(output->name.text, W_OK) != 0) return -1;
    const int descriptor = create_temporary(output);
    if (descriptor >= 0 && exists) fchmod(descriptor, old.st_mode & 0777);
    return descriptor;
}

bool output_open(Output *output, const char *path, Problems *problems) {
    *output = (Output){.name = path_from(path), .target = platform_absolute_path(path)};
    const int descriptor = open_descriptor(output);
    output->file = descriptor < 0 ? NULL : fdopen(descriptor, "wb");
    if (output->file) return true;
    const int error = errno;
    if (descriptor >= 0) close(descriptor);
    return output_fail(output, error, problems);
}

bool output_commit(Output *output, Problems *problems) {
    const bool is_direct = !output->temporary.text[0];
    if (fflush(output->file) != 0 || ferror(output->file) ||
        (!is_direct && fsync(fileno(output->file)) != 0 && errno != EINVAL)) {
        return output_fail(output, errno, problems);
    }
    const bool closed = fclose(output->file) == 0;
    output->file = NULL;
    if (!closed || (!is_direct && rename(output->temporary.text, output->target.text) != 0)) {
        return output_fail(output, errno, problems);
    }
    output->temporary = (Path){""};
    return true;
}

void output_discard(Output *output) {
    if (output->file) fclose(output->file);
    if (output->temporary.text[0]) unlink(output->temporary.text);
    output->file = NULL;
    output->temporary = (Path){""};
}
