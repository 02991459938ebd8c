#include <errno.h>
#include <unistd.h>

#include "formats/platform/desktop/os.h"

/* Hidden, and named so that no folder scan takes it for a replay. */
static int create_temporary(Output *output) {
    for (int32_t attempt = 0; attempt < 1000; attempt++) {
        char name[64];
        text_format(name, sizeof name, ".trailback-%ld-%d.part", (long)getpid(), attempt);
        output->temporary = path_beside(output->target.text, name);
        const int descriptor = os_open(output->temporary.text, OS_WRITE_NEW);
        if (descriptor >= 0) return descriptor;
        if (errno != EEXIST) break;
    }
    output->temporary = (Path){""};
    return -1;
}

static int open_descriptor(Output *output) {
    const FileKind kind = platform_file_facts(output->name.text).kind;
    const bool exists = kind != FILE_MISSING;
    if (exists && kind != FILE_REGULAR) return os_open(output->name.text, OS_WRITE_DEVICE);
    /* A rename would go straight through a file that its owner made read-only. */
    if (exists && !os_may_write(output->name.text)) return -1;
    const int descriptor = create_temporary(output);
    if (descriptor >= 0 && exists) os_copy_permissions(output->name.text, descriptor);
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
    if (fflush(output->file) != 0 || ferror(output->file) || (!is_direct && !os_sync(fileno(output->file)))) {
        return output_fail(output, errno, problems);
    }
    const bool closed = fclose(output->file) == 0;
    output->file = NULL;
    if (!closed || (!is_direct && !os_replace(output->temporary.text, output->target.text))) {
        return output_fail(output, errno, problems);
    }
    output->temporary = (Path){""};
    return true;
}

void output_discard(Output *output) {
    if (output->file) fclose(output->file);
    if (output->temporary.text[0]) platform_remove(output->temporary.text);
    output->file = NULL;
    output->temporary = (Path){""};
}
