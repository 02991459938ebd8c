#include "formats/base/buffer.h"

#include <stdint.h>
#include <string.h>

#define BUFFER_FIRST_CAPACITY 256

void buffer_free(TextBuffer *buffer) {
    allocator_release(buffer->allocator, buffer->text);
    *buffer = (TextBuffer){.allocator = buffer->allocator};
}

void buffer_clear(TextBuffer *buffer) {
    if (buffer->text) buffer_commit(buffer, buffer->text);
}

char *buffer_reserve(TextBuffer *buffer, size_t bytes) {
    if (buffer->failed) return NULL;
    if (bytes < buffer->capacity - buffer->length) return buffer->text + buffer->length;
    const bool fits = bytes < SIZE_MAX / 4 && buffer->length < SIZE_MAX / 4;
    const size_t capacity = BUFFER_FIRST_CAPACITY + 2 * buffer->length + bytes;
    char *text = fits ? allocator_resize(buffer->allocator, buffer->text, capacity) : NULL;
    buffer->failed = !text;
    if (!text) return NULL;
    buffer->text = text;
    buffer->capacity = capacity;
    return text + buffer->length;
}

void buffer_commit(TextBuffer *buffer, char *end) {
    *end = '\0';
    buffer->length = (size_t)(end - buffer->text);
}

void buffer_add_bytes(TextBuffer *buffer, const char *bytes, size_t length) {
    char *out = buffer_reserve(buffer, length);
    if (!out) return;
    if (length > 0) memcpy(out, bytes, length);
    buffer_commit(buffer, out + length);
}

void buffer_add(TextBuffer *buffer, const char *text) {
    buffer_add_bytes(buffer, text, strlen(text));
}

char *buffer_take(TextBuffer *buffer) {
    buffer_add(buffer, "");
    if (!buffer->failed) return buffer->text;
    buffer_free(buffer);
    return NULL;
}
