#include "formats/import/rows/row_text.h"

#define WINDOW_BYTES ((size_t)256 * 1024)

static bool read_text(void *context, char *buffer, size_t size, size_t *count) {
    RowSource *rows = context;
    *count = source_read(rows->source, buffer, size);
    rows->failed |= source_failed(rows->source);
    if (rows->failed) return false;
    return progress_report(rows->progress, source_share_read(rows->source)) ||
           row_source_fail(rows, 0, "loading was cancelled");
}

bool row_text_open(TextWindow *window, RowSource *rows, size_t offset) {
    *window = text_window_open((TextInput){read_text, rows});
    window->least_read_bytes = WINDOW_BYTES;
    rows->failed |= !source_rewind(rows->source);
    if (rows->failed || !row_text_extend(window)) return false;
    while (text_window_size(window) < offset && !window->is_last) {
        offset -= text_window_size(window);
        window->at = window->end;
        if (!row_text_extend(window)) return false;
    }
    window->at = offset < text_window_size(window) ? window->at + offset : window->end;
    return true;
}

bool row_text_extend(TextWindow *window) {
    const Refill refill = text_window_refill(window);
    if (refill == REFILL_OUT_OF_MEMORY) return row_source_out_of_memory(window->input.context);
    window->buffer.items[text_window_size(window)] = '\n';
    return refill != REFILL_FAILED;
}

int64_t text_count_lines(const char *from, const char *to) {
    int64_t count = 0;
    for (; from < to; from++) count += *from == '\n' || (*from == '\r' && from[1] != '\n');
    return count;
}
