#include "formats/convert/original.h"

#include "formats/platform/platform.h"
#include "formats/replay/notes.h"

#define MOST_ORIGINALS 10000

bool original_keep(const char *path, Path *kept, Problems *problems) {
    for (int32_t number = 1; number <= MOST_ORIGINALS; number++) {
        char suffix[32] = ".original";
        if (number > 1) text_format(suffix, sizeof suffix, ".original-%d", number);
        *kept = path_with_suffix(path, suffix);
        if (platform_file_exists(kept->text) || platform_file_exists(notes_path(kept->text).text)) continue;

        const Path notes = notes_path(path);
        const bool copied = platform_copy_file(path, kept->text, problems) &&
                            (!platform_file_exists(notes.text) ||
                             platform_copy_file(notes.text, notes_path(kept->text).text, problems));
        if (!copied) original_discard(kept);
        return copied;
    }
    return problems_fail(problems, path, 0, "found no free name for the original");
}

void original_discard(const Path *kept) {
    platform_remove(kept->text);
    platform_remove(notes_path(kept->text).text);
}
