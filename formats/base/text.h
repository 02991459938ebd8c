/* UTF-8 and plain text. Needs libc alone and ignores the locale. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#if defined(__GNUC__) && !defined(_WIN32)
#define PRINTF_LIKE(format_at, first_at) __attribute__((format(printf, format_at, first_at)))
#else
#define PRINTF_LIKE(format_at, first_at)
#endif

#define UTF8_REPLACEMENT 0xfffdU

/* The length in bytes of the character at `text`, or 0 if those bytes are not well-formed UTF-8. */
size_t utf8_decode(const char *text, size_t available, uint32_t *code_point);
/* Returns the length in bytes. */
size_t utf8_encode(uint32_t code_point, char bytes[4]);
bool utf8_is_valid(const char *text, size_t length);
/* The length of the longest start of `text` that fits `most` bytes without splitting a character. */
size_t utf8_prefix(const char *text, size_t length, size_t most);
/* Whether a character could move a terminal's cursor or reorder the text around it. */
bool utf8_is_control(uint32_t code_point);

/* These copy as much as fits in `size`, in whole characters, and always terminate. NULL copies as empty. */
void text_copy(char *out, size_t size, const char *text);
/* Control characters and invalid bytes become `\x1b` or `\u202e`, so that the copy is safe on a terminal. */
void text_copy_printable(char *out, size_t size, const char *text);
PRINTF_LIKE(3, 4) void text_format(char *out, size_t size, const char *format, ...);
/* The same, after what `out` holds already. */
PRINTF_LIKE(3, 4) void text_append(char *out, size_t size, const char *format, ...);

static inline bool ascii_is_digit(char letter) {
    return letter >= '0' && letter <= '9';
}

static inline char ascii_lower(char letter) {
    return letter >= 'A' && letter <= 'Z' ? (char)(letter - 'A' + 'a') : letter;
}

static inline bool ascii_is_letter(char letter) {
    return ascii_lower(letter) >= 'a' && ascii_lower(letter) <= 'z';
}

/* Either may be NULL, which equals only NULL. */
bool text_equal(const char *a, const char *b);
/* "Folded" ignores the case of ASCII letters. */
bool text_equal_folded(const char *a, const char *b);
bool text_contains_folded(const char *text, const char *part);
bool text_ends_with_folded(const char *text, const char *ending);
/* What follows `prefix`, or NULL if `text` does not start with it. */
const char *text_after(const char *text, const char *prefix);
