/* A file's text as UTF-8, however it was saved: gzip is inflated, UTF-16 is converted, and a byte-order mark
 * is dropped. Other bytes pass through unchecked. It streams, and can always start again from the top. */
#pragma once

#include "formats/base/problems.h"

typedef struct Source Source;

/* The name that a source has when it was opened as `-`. */
#define SOURCE_STANDARD_INPUT "(standard input)"

/* A path that the user gave: `-` is standard input, and a pipe is read too. NULL on failure.
 * The source borrows `problems` and reports its read errors there. */
Source *source_open(const char *path, Problems *problems);
/* A path found inside another file: only a regular file opens. */
Source *source_open_regular(const char *path, Problems *problems);
/* Borrows `bytes`. `name` is for messages. */
Source *source_open_memory(const char *name, const void *bytes, size_t size, Problems *problems);
void source_close(Source *source);

/* Fills `buffer` and returns how many bytes; fewer than `size` only at the end or on failure. */
size_t source_read(Source *source, char *buffer, size_t size);
/* All that is left, terminated, for the caller to free. NULL on failure or past `most` bytes, reported. */
char *source_read_all(Source *source, size_t most, size_t *length);
bool source_rewind(Source *source);
/* From the next rewind on, decodes the bytes as this encoding. Borrows `name`; NULL restores the default. */
void source_set_encoding(Source *source, const char *name);

const char *source_name(const Source *source);
/* Whether `path` is the very file that is being read, under whatever name. */
bool source_is_file(const Source *source, const char *path);
/* Whether the file has grown or shrunk since it was opened. */
bool source_has_changed(const Source *source);
/* Closes its file, which Windows may not replace while it is open. It cannot be read after that. */
void source_let_go(Source *source);
/* A read error has been reported. */
bool source_failed(const Source *source);
/* The gzip stream was cut off or damaged; what came before has been delivered. The caller reports it. */
bool source_is_cut_short(const Source *source);
/* It was damaged rather than cut off, so more was lost than its end. */
bool source_is_corrupt(const Source *source);
/* From 0 to 1, by the bytes on disk. */
double source_share_read(const Source *source);
