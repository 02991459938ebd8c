/* Turns bytes into UTF-8. A port supplies the decoder. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    void *converter;
    size_t unit_bytes; /* how far to step past what is ill-formed: 2 for UTF-16 */
} Decoder;

/* Whether `name` is one that the system knows, in any case. But on Windows, `iconv --list` prints them. */
bool encoding_is_known(const char *name);
/* The byte's code point, or U+FFFD if it has none. */
uint32_t encoding_from_windows_1252(uint8_t byte);

/* False if the name is not known or memory ran out, and then there is nothing to close. */
bool decoder_open(Decoder *decoder, const char *name);
void decoder_close(Decoder *decoder);
/* Decodes as much of the `*left` bytes at `*bytes` as fits `size`, moves past those, and returns the length
 * of the text. What is ill-formed becomes U+FFFD. An unfinished character waits, unless `is_last`. */
size_t decoder_run(Decoder *decoder, const char **bytes, size_t *left, bool is_last, char *text, size_t size);
