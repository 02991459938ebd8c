#include "formats/convert/convert_output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define CHUNK_BYTES 65536
#define GZIP_WINDOW_BITS (MAX_WBITS + 16)
#define DEFLATE_MEMORY_LEVEL 8

static bool is_standard_output(const Outlet *outlet) {
    return text_equal(outlet->path, "-");
}

static bool fail_to_write(const Outlet *outlet) {
    return problems_fail(outlet->problems, is_standard_output(outlet) ? "standard output" : outlet->path, 0,
                         "cannot write it: %s", strerror(errno));
}

void outlet_close(Outlet *outlet) {
    if (outlet->deflater) deflateEnd(outlet->deflater);
    free(outlet->deflater);
    if (outlet->scratch) fclose(outlet->scratch);
    output_discard(&outlet->output);
    json_writer_free(&outlet->text);
    *outlet = (Outlet){.path = outlet->path, .gzip = outlet->gzip, .problems = outlet->problems};
}

static bool start_deflater(Outlet *outlet) {
    outlet->deflater = calloc(1, sizeof *outlet->deflater);
    return outlet->deflater &&
           deflateInit2(outlet->deflater, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS,
                        DEFLATE_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK;
}

bool outlet_start(Outlet *outlet) {
    outlet_close(outlet);
    if (outlet->gzip && !start_deflater(outlet))
        return problems_out_of_memory(outlet->problems, outlet->path);
    if (!is_standard_output(outlet) && platform_file_facts(outlet->path).kind != FILE_SPECIAL) {
        return output_open(&outlet->output, outlet->path, outlet->problems);
    }
    outlet->scratch = platform_open_scratch();
    return outlet->scratch ||
           problems_fail(outlet->problems, NULL, 0, "cannot make a scratch file: %s", strerror(errno));
}

static bool put(Outlet *outlet, const void *bytes, size_t size) {
    FILE *file = outlet->scratch ? outlet->scratch : outlet->output.file;
    return size == 0 || fwrite(bytes, 1, size, file) == size || fail_to_write(outlet);
}

static bool put_deflated(Outlet *outlet, bool is_last) {
    z_stream *deflater = outlet->deflater;
    deflater->next_in = (Bytef *)outlet->text.text;
    deflater->avail_in = (uInt)outlet->text.length;
    do {
        Bytef chunk[CHUNK_BYTES];
        deflater->next_out = chunk;
        deflater->avail_out = sizeof chunk;
        deflate(deflater, is_last ? Z_FINISH : Z_NO_FLUSH);
        deflater->next_out = NULL;
        if (!put(outlet, chunk, sizeof chunk - deflater->avail_out)) return false;
    } while (deflater->avail_out == 0);
    return true;
}

static bool empty_text(Outlet *outlet, bool is_last) {
    if (outlet->text.failed) return problems_out_of_memory(outlet->problems, outlet->path);
    const bool was_put =
        outlet->gzip ? put_deflated(outlet, is_last) : put(outlet, outlet->text.text, outlet->text.length);
    json_writer_clear(&outlet->text);
    return was_put;
}

bool outlet_drain(Outlet *outlet) {
    return (outlet->text.length < CHUNK_BYTES && !outlet->text.failed) || empty_text(outlet, false);
}

static bool copy_scratch(Outlet *outlet, FILE *target) {
    if (fflush(outlet->scratch) != 0 || !platform_seek(outlet->scratch, 0)) return fail_to_write(outlet);
    char chunk[CHUNK_BYTES];
    for (size_t size = sizeof chunk; size == sizeof chunk;) {
        size = fread(chunk, 1, sizeof chunk, outlet->scratch);
        if (ferror(outlet->scratch) || fwrite(chunk, 1, size, target) != size) return fail_to_write(outlet);
    }
    return true;
}

bool outlet_commit(Outlet *outlet) {
    if (!empty_text(outlet, true)) return false;
    if (is_standard_output(outlet)) return copy_scratch(outlet, stdout);
    if (outlet->scratch && !(output_open(&outlet->output, outlet->path, outlet->problems) &&
                             copy_scratch(outlet, outlet->output.file))) {
        return false;
    }
    return output_commit(&outlet->output, outlet->problems);
}
