/* Bytes as text, for `data:` URIs and Tiled's layers. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Both sizes are the most that is written. */
#define BASE64_DECODED_BYTES(length) ((length) / 4 * 3 + 3)
#define BASE64_ENCODED_BYTES(size) (((size) + 2) / 3 * 4 + 1)

/* Skips white space, and takes either alphabet, padded or not. False at any other character. */
bool base64_decode(const char *text, uint8_t *bytes, size_t *size);
/* Pads and terminates. */
void base64_encode(const uint8_t *bytes, size_t size, char *text);
