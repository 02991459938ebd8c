/* Where converted text goes: a file, perhaps through gzip, or standard output. It can be started over, and
 * its target sees nothing until it is committed. */
#pragma once

#include "formats/json/json_writer.h"
#include "formats/platform/platform.h"

/* Set the first three, and zero the rest. */
typedef struct {
    const char *path; /* `-` for standard output; NULL for convert_output_take */
    bool gzip;
    Problems *problems;
    TextBuffer text; /* write here, and call convert_output_drain now and then */
    Output file;
    FILE *scratch; /* in place of `file`, for a target that cannot be replaced */
    struct z_stream_s *deflater;
} ConvertOutput;

/* Forgets whatever was written. All of these report why they return false. */
bool convert_output_start(ConvertOutput *output);
bool convert_output_drain(ConvertOutput *output);
bool convert_output_commit(ConvertOutput *output);
/* In place of committing: the bytes in a scratch file, at its top, for the caller to close. */
FILE *convert_output_take(ConvertOutput *output);
/* Discards what has not been committed. */
void convert_output_close(ConvertOutput *output);
