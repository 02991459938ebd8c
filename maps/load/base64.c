#include "maps/load/base64.h"

#include <string.h>

static const char ALPHABET[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

enum { SKIPPED = 64, INVALID };

bool base64_decode(const char *text, uint8_t *bytes, size_t *size) {
    uint8_t values[256];
    memset(values, INVALID, sizeof values);
    for (uint8_t i = 0; i < 64; i++) values[(uint8_t)ALPHABET[i]] = i;
    values['-'] = values['+'];
    values['_'] = values['/'];
    values[' '] = values['\t'] = values['\r'] = values['\n'] = values['='] = SKIPPED;

    uint32_t held = 0, held_bits = 0;
    size_t count = 0;
    for (; *text; text++) {
        const uint8_t value = values[(uint8_t)*text];
        if (value == INVALID) return false;
        if (value == SKIPPED) continue;
        held = held << 6 | value;
        held_bits += 6;
        if (held_bits < 8) continue;
        held_bits -= 8;
        bytes[count++] = (uint8_t)(held >> held_bits);
    }
    *size = count;
    return true;
}

void base64_encode(const uint8_t *bytes, size_t size, char *text) {
    for (size_t at = 0; at < size; at += 3) {
        const size_t left = size - at;
        uint32_t group = 0;
        for (size_t i = 0; i < 3; i++) group = group << 8 | (i < left ? bytes[at + i] : 0);
        for (size_t i = 0; i < 4; i++) *text++ = i <= left ? ALPHABET[group >> (18 - 6 * i) & 63] : '=';
    }
    *text = '\0';
}
