#include "formats/base/text_window.h"

#include <string.h>

#define LEAST_READ_BYTES 65536
#define PADDING_BYTES 32

TextWindow text_window_open(TextInput input) {
    static const char NOTHING[PADDING_BYTES] = "";
    return (TextWindow){.input = input,
                        .at = NOTHING,
                        .end = NOTHING,
                        .least_read_bytes = LEAST_READ_BYTES,
                        .line = 1,
                        .starts_line = true};
}

Refill text_window_refill(TextWindow *window) {
    const size_t kept = text_window_size(window);
    const size_t wanted = kept > window->least_read_bytes ? kept : window->least_read_bytes;
    if (kept > 0) memmove(window->buffer.items, window->at, kept);
    const bool has_room = ARRAY_RESERVE(window->buffer, kept + wanted + PADDING_BYTES);
    char *bytes = window->buffer.items;
    if (!bytes) return REFILL_OUT_OF_MEMORY;
    size_t count = 0;
    const bool was_read = has_room && window->input.read(window->input.context, bytes + kept, wanted, &count);
    memset(bytes + kept + count, 0, PADDING_BYTES);
    window->at = bytes;
    window->end = bytes + kept + count;
    window->is_last = count < wanted;
    if (!was_read) return has_room ? REFILL_FAILED : REFILL_OUT_OF_MEMORY;
    return count > 0 ? REFILL_GAINED : REFILL_DRY;
}

bool text_window_skip_space(TextWindow *window) {
    for (;; window->at++) {
        if (*window->at == '\n') {
            window->line++;
            window->indent = 0;
            window->starts_line = true;
        } else if (*window->at == ' ' || *window->at == '\t' || *window->at == '\r') {
            window->indent += window->starts_line;
        } else {
            return window->at < window->end;
        }
    }
}

void text_window_close(TextWindow *window) {
    ARRAY_FREE(window->buffer);
}
