#include "formats/json/shell_words.h"

#include <string.h>

#include "formats/base/text.h"

/* The length of the character at `text`, or 0 if it is one that a terminal would act on or is not UTF-8. */
static size_t printable_length(const char *text) {
    uint32_t code_point = 0;
    const size_t length = utf8_decode(text, strnlen(text, 4), &code_point);
    return length > 0 && !utf8_is_control(code_point) ? length : 0;
}

static void write_quoted(TextBuffer *line, const char *word) {
    buffer_add(line, "'");
    while (*word) {
        const size_t length = printable_length(word);
        if (length == 0) {
            char escape[16];
            text_format(escape, sizeof escape, "'$'\\%03o''", (unsigned)(uint8_t)*word);
            buffer_add(line, escape);
        } else if (*word == '\'') {
            buffer_add(line, "'\\''");
        } else {
            buffer_add_bytes(line, word, length);
        }
        word += length > 0 ? length : 1;
    }
    buffer_add(line, "'");
}

void shell_write_word(TextBuffer *line, const char *word) {
    static const char PLAIN[] = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789+,-./:=@_";
    buffer_add(line, " ");
    if (word[0] && !word[strspn(word, PLAIN)]) {
        buffer_add(line, word);
    } else {
        write_quoted(line, word);
    }
}

void shell_write_option(TextBuffer *line, const char *name, const char *value) {
    shell_write_word(line, name);
    shell_write_word(line, value);
}

void command_line_add(CommandLine *line, const char *word) {
    line->failed |= !arena_keep_text(&line->storage, &word) || !ARRAY_PUSH(line->words, word);
}

void command_line_add_option(CommandLine *line, const char *name, const char *value) {
    command_line_add(line, name);
    command_line_add(line, value);
}

void command_line_free(CommandLine *line) {
    ARRAY_FREE(line->words);
    arena_free(&line->storage);
}
