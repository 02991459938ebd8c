/* Messages and progress on standard error, and JSON on standard output. */
#pragma once

#include "formats/base/buffer.h"
#include "formats/base/problems.h"

/* Prints `trailback: MESSAGE` for all but departures. After 20 warnings it only counts them. */
void terminal_listen(Problems *problems);
/* Says how many warnings went unprinted, if any did. */
void terminal_finish(const Problems *problems);

/* In columns. */
size_t terminal_width(const char *text);
/* Prints the text on standard error, with a mark under `length` bytes from `at`. */
void terminal_point_at(const char *text, size_t at, size_t length);

/* Prints the text as one line, and frees the buffer. */
bool terminal_print_json(TextBuffer *json, Problems *problems);

/* A bar with the time left, shown on a terminal once work has lasted a moment, and never in a pipe. */
typedef struct {
    const char *label;
    double started_s, drawn_s;
    bool enabled, shown;
} ProgressBar;

/* The progress cancels on Ctrl-C, if interrupts are being caught. Borrows `bar` and `label`. */
Progress progress_bar_start(ProgressBar *bar, const char *label);
void progress_bar_finish(ProgressBar *bar);
