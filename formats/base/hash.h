/* Mixing values into a 64-bit hash, for tables and for noticing a change. Needs libc alone. */
#pragma once

#include <stdint.h>
#include <string.h>

#define HASH_START 0xcbf29ce484222325U

static inline uint64_t hash_word(uint64_t hash, uint64_t word) {
    hash = (hash ^ word) * 0x9e3779b97f4a7c15U;
    return hash ^ (hash >> 32);
}

static inline uint64_t hash_bytes(uint64_t hash, const void *bytes, size_t size) {
    for (size_t i = 0; i < size; i++) hash = hash_word(hash, ((const uint8_t *)bytes)[i]);
    return hash_word(hash, size);
}

/* NULL hashes as an empty text. */
static inline uint64_t hash_text(uint64_t hash, const char *text) {
    return hash_bytes(hash, text, text ? strlen(text) : 0);
}

/* Both zeros hash alike. */
static inline uint64_t hash_number(uint64_t hash, double number) {
    uint64_t bits = 0;
    if (number != 0) memcpy(&bits, &number, sizeof bits);
    return hash_word(hash, bits);
}
