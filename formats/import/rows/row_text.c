#include "formats/import/rows/row_text.h"

#define PADDING_BYTES 32
#define WINDOW_BYTES ((size_t)256 * 1024)

bool row_text_open(RowText *window, RowSource *sheet, size_t offset) {
    *window = (RowText){.sheet = sheet};
    sheet->failed |= !source_rewind(sheet->source);
    if (sheet->failed || !row_text_extend(window)) return false;
    while (row_text_size(window) < offset && !window->is_last) {
        offset -= row_text_size(window);
        window->at = window->end;
        if (!row_text_extend(window)) return false;
    }
    window->at = offset < row_text_size(window) ? window->at + offset : window->end;
    return true;
}

bool row_text_extend(RowText *window) {
    RowSource *sheet = window->sheet;
    const size_t kept = window->buffer ? row_text_size(window) : 0;
    if (kept > 0) memmove(window->buffer, window->at, kept);
    if (!window->buffer || kept * 2 > window->capacity) {
        const size_t capacity = window->buffer ? window->capacity * 2 : WINDOW_BYTES;
        char *larger = realloc(window->buffer, capacity + PADDING_BYTES);
        if (!larger) return sheet_out_of_memory(sheet);
        window->buffer = larger;
        window->capacity = capacity;
    }
    const size_t size = kept + source_read(sheet->source, window->buffer + kept, window->capacity - kept);
    memset(window->buffer + size, 0, PADDING_BYTES);
    window->buffer[size] = '\n';
    window->at = window->buffer;
    window->end = window->buffer + size;
    window->is_last = size < window->capacity;
    sheet->failed |= source_failed(sheet->source);
    if (sheet->failed) return false;
    return progress_report(sheet->progress, source_share_read(sheet->source)) ||
           sheet_fail(sheet, 0, "loading was cancelled");
}

void row_text_close(RowText *window) {
    free(window->buffer);
    *window = (RowText){0};
}

int64_t text_count_lines(const char *from, const char *to) {
    int64_t count = 0;
    for (; from < to; from++) count += *from == '\n' || (*from == '\r' && from[1] != '\n');
    return count;
}
