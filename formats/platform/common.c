/* The parts of platform.h that are the same everywhere, being made of its other parts. */
#include "formats/platform/platform.h"

#include <errno.h>
#include <string.h>

bool file_facts_are_same(FileFacts first, FileFacts second) {
    return first.kind == FILE_REGULAR && second.kind == FILE_REGULAR && first.identity == second.identity;
}

bool platform_is_same_file(const char *path, const char *input) {
    if (!input) return false;
    const FileFacts read =
        text_equal(input, "-") ? platform_open_file_facts(stdin) : platform_file_facts(input);
    return file_facts_are_same(platform_file_facts(path), read);
}

bool output_fail(Output *output, int error, Problems *problems) {
    output_discard(output);
    return problems_fail(problems, output->name.text, 0, "cannot write it: %s",
                         strerror(error ? error : EIO));
}

bool platform_copy_stream(FILE *from, FILE *to) {
    char chunk[65536];
    for (size_t count = sizeof chunk; count == sizeof chunk;) {
        count = fread(chunk, 1, sizeof chunk, from);
        if (ferror(from) || fwrite(chunk, 1, count, to) != count) return false;
    }
    return true;
}

bool platform_copy_file(const char *from, const char *to, Problems *problems) {
    FILE *input = platform_open_regular(from, problems);
    Output output;
    const bool copied = input && output_open(&output, to, problems) &&
                        (platform_copy_stream(input, output.file) || output_fail(&output, errno, problems));
    if (input) fclose(input);
    return copied && output_commit(&output, problems);
}

void process_last_words(const Process *process, char *words, size_t size) {
    size_t end = strlen(process->printed);
    while (end > 0 && process->printed[end - 1] == '\n') end--;
    const size_t length = end < size ? end : size - 1;
    memcpy(words, process->printed + end - length, length);
    words[length] = '\0';
    for (char *at = strchr(words, '\n'); at; at = strchr(at, '\n')) *at = ' ';
}
