/* The part of a long text that a reader has yet to use, and where in the text that is. */
#pragma once

#include <assert.h>
#include <stdint.h>

#include "formats/base/array.h"

/* `read` sets `*count` to 0 when there is no more, at least for now. It reports why it returns false. */
typedef struct {
    bool (*read)(void *context, char *buffer, size_t size, size_t *count);
    void *context;
} TextInput;

typedef struct {
    TextInput input;
    ARRAY(char) buffer;
    const char *at, *end; /* NULs follow `end`, so a scanner may look a few bytes ahead without checking */
    size_t least_read_bytes;
    bool is_last; /* the latest read gave less than was asked for */
    int64_t line;
    size_t indent;    /* the blanks at the start of this line */
    bool starts_line; /* nothing but those has been passed on it */
} TextWindow;

typedef enum { REFILL_GAINED, REFILL_DRY, REFILL_FAILED, REFILL_OUT_OF_MEMORY } Refill;

TextWindow text_window_open(TextInput input);
/* Keeps what is unused and asks for as much again, so that rescanning a long item stays linear. */
Refill text_window_refill(TextWindow *window);
/* Passes white space. False if the window is then empty. */
bool text_window_skip_space(TextWindow *window);
void text_window_close(TextWindow *window);

static inline size_t text_window_size(const TextWindow *window) {
    assert(window->at <= window->end);
    return (size_t)(window->end - window->at);
}

/* Passes an item that ends on `last_line`. */
static inline void text_window_pass(TextWindow *window, size_t length, int64_t last_line) {
    assert(length <= text_window_size(window) && last_line >= window->line);
    window->at += length;
    window->line = last_line;
    window->starts_line = false;
}
