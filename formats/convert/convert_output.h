/* Where converted text goes: a file, perhaps through gzip, or standard output. It can be started over, and
 * its target sees nothing until it is committed. */
#ifndef FORMATS_CONVERT_CONVERT_OUTPUT_H
#define FORMATS_CONVERT_CONVERT_OUTPUT_H

#include "formats/json/json_writer.h"
#include "formats/platform/platform.h"

/* Set the first three, and zero the rest. */
typedef struct {
    const char *path; /* `-` for standard output */
    bool gzip;
    Problems *problems;
    JsonWriter text; /* write here, and call outlet_drain now and then */
    Output output;
    FILE *scratch; /* in place of `output`, for a target that cannot be replaced */
    struct z_stream_s *deflater;
} Outlet;

/* Forgets whatever was written. All of these report why they return false. */
bool outlet_start(Outlet *outlet);
bool outlet_drain(Outlet *outlet);
bool outlet_commit(Outlet *outlet);
/* Discards what has not been committed. */
void outlet_close(Outlet *outlet);

#endif
