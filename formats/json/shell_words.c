#include "formats/json/shell_words.h"

#include <stdlib.h>
#include <string.h>

#include "formats/base/text.h"
#include "formats/platform/path.h"

#define LETTERS_AND_DIGITS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789"
/* No path on Windows starts so. */
#define ESCAPED_MARK "~:"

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

/* Between double quotes, cmd.exe acts on % and !, and PowerShell on $, ` and curly quotes too. */
static bool is_safe_on_windows(const char *text) {
    const bool is_curly = text_after(text, "“") || text_after(text, "”") || text_after(text, "„");
    return printable_length(text) > 0 && !strchr("\"%!$`", *text) && !is_curly && !text_equal(text, "\\");
}

/* The two shells share no way to write those, so such a word is escaped in a way of our own. */
static void write_quoted_for_windows(TextBuffer *line, const char *word) {
    bool is_escaped = !*word || text_after(word, ESCAPED_MARK);
    for (const char *at = word; *at && !is_escaped; at += printable_length(at))
        is_escaped = !is_safe_on_windows(at);
    buffer_add(line, is_escaped ? "\"" ESCAPED_MARK : "\"");
    while (*word) {
        const bool is_kept = !is_escaped || (is_safe_on_windows(word) && *word != '~');
        const size_t length = is_kept ? printable_length(word) : 1;
        char escape[4];
        text_format(escape, sizeof escape, "~%02X", (unsigned)(uint8_t)*word);
        buffer_add_bytes(line, is_kept ? word : escape, is_kept ? length : 3);
        word += length;
    }
    buffer_add(line, "\"");
}

void shell_write_word_for(TextBuffer *line, const char *word, bool is_for_windows) {
    const char *plain = is_for_windows ? LETTERS_AND_DIGITS "+-./:=_" : LETTERS_AND_DIGITS "+,-./:=@_";
    buffer_add(line, " ");
    if (word[0] && !word[strspn(word, plain)]) {
        buffer_add(line, word);
    } else {
        (is_for_windows ? write_quoted_for_windows : write_quoted)(line, word);
    }
}

void shell_write_word(TextBuffer *line, const char *word) {
    shell_write_word_for(line, word, PLATFORM_IS_WINDOWS);
}

void shell_unescape_for_windows(char *word) {
    const char *from = text_after(word, ESCAPED_MARK);
    if (!from) return;
    while (*from) {
        const bool is_escape = *from == '~' && strspn(from + 1, "0123456789ABCDEF") >= 2;
        *word++ = is_escape ? (char)strtol((const char[]){from[1], from[2], '\0'}, NULL, 16) : *from;
        from += is_escape ? 3 : 1;
    }
    *word = '\0';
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
