#include "formats/base/text_window.h"

#include <string.h>

#include "formats/json/json_scan.h"

#define LEAST_READ_BYTES 65536
#define PADDING_BYTES 16

TextWindow text_window_open(TextInput input) {
    static const char NOTHING[PADDING_BYTES] = "";
    return (TextWindow){.input = input, .at = NOTHING, .end = NOTHING, .line = 1, .starts_line = true};
}

Refill text_window_refill(TextWindow *window) {
    const size_t kept = text_window_size(window), wanted = kept > LEAST_READ_BYTES ? kept : LEAST_READ_BYTES;
    if (kept > 0) memmove(window->buffer.items, window->at, kept);
    const bool has_room = ARRAY_RESERVE(window->buffer, kept + wanted + PADDING_BYTES);
    char *bytes = window->buffer.items;
    if (!bytes) return REFILL_OUT_OF_MEMORY;
    size_t count = 0;
    const bool was_read = has_room && window->input.read(window->input.context, bytes + kept, wanted, &count);
    memset(bytes + kept + count, 0, PADDING_BYTES);
    window->at = bytes;
    window->end = bytes + kept + count;
    if (!was_read) return has_room ? REFILL_FAILED : REFILL_OUT_OF_MEMORY;
    return count > 0 ? REFILL_GAINED : REFILL_DRY;
}

bool text_window_skip_space(TextWindow *window) {
    for (; json_is_space(*window->at); window->at++) {
        if (*window->at == '\n') {
            window->line++;
            window->indent = 0;
            window->starts_line = true;
        } else {
            window->indent += window->starts_line;
        }
    }
    return window->at < window->end;
}

void text_window_close(TextWindow *window) {
    ARRAY_FREE(window->buffer);
}
