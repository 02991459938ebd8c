#include "formats/convert/convert_output.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#define CHUNK_BYTES 65536
#define GZIP_WINDOW_BITS (MAX_WBITS + 16)
#define DEFLATE_MEMORY_LEVEL 8

static bool is_standard_output(const ConvertOutput *output) {
    return text_equal(output->path, "-");
}

static bool fail_to_write(const ConvertOutput *output) {
    const char *name = output->path ? output->path : "a scratch file";
    return problems_fail(output->problems, is_standard_output(output) ? "standard output" : name, 0,
                         "cannot write it: %s", strerror(errno));
}

void convert_output_close(ConvertOutput *output) {
    if (output->deflater) deflateEnd(output->deflater);
    free(output->deflater);
    if (output->scratch) fclose(output->scratch);
    output_discard(&output->file);
    buffer_free(&output->text);
    *output = (ConvertOutput){.path = output->path, .gzip = output->gzip, .problems = output->problems};
}

static bool start_deflater(ConvertOutput *output) {
    output->deflater = calloc(1, sizeof *output->deflater);
    return output->deflater &&
           deflateInit2(output->deflater, Z_DEFAULT_COMPRESSION, Z_DEFLATED, GZIP_WINDOW_BITS,
                        DEFLATE_MEMORY_LEVEL, Z_DEFAULT_STRATEGY) == Z_OK;
}

bool convert_output_start(ConvertOutput *output) {
    convert_output_close(output);
    if (output->gzip && !start_deflater(output))
        return problems_out_of_memory(output->problems, output->path);
    if (output->path && !is_standard_output(output) &&
        platform_file_facts(output->path).kind != FILE_SPECIAL) {
        return output_open(&output->file, output->path, output->problems);
    }
    output->scratch = platform_open_scratch();
    return output->scratch ||
           problems_fail(output->problems, NULL, 0, "cannot make a scratch file: %s", strerror(errno));
}

static bool put(ConvertOutput *output, const void *bytes, size_t size) {
    FILE *file = output->scratch ? output->scratch : output->file.file;
    return size == 0 || fwrite(bytes, 1, size, file) == size || fail_to_write(output);
}

static bool put_deflated(ConvertOutput *output, bool is_last) {
    z_stream *deflater = output->deflater;
    deflater->next_in = (Bytef *)output->text.text;
    deflater->avail_in = (uInt)output->text.length;
    do {
        Bytef chunk[CHUNK_BYTES];
        deflater->next_out = chunk;
        deflater->avail_out = sizeof chunk;
        deflate(deflater, is_last ? Z_FINISH : Z_NO_FLUSH);
        deflater->next_out = NULL;
        if (!put(output, chunk, sizeof chunk - deflater->avail_out)) return false;
    } while (deflater->avail_out == 0);
    return true;
}

static bool empty_text(ConvertOutput *output, bool is_last) {
    if (output->text.failed) return problems_out_of_memory(output->problems, output->path);
    const bool was_put =
        output->gzip ? put_deflated(output, is_last) : put(output, output->text.text, output->text.length);
    buffer_clear(&output->text);
    return was_put;
}

bool convert_output_drain(ConvertOutput *output) {
    return (output->text.length < CHUNK_BYTES && !output->text.failed) || empty_text(output, false);
}

static bool copy_scratch(ConvertOutput *output, FILE *target) {
    return (fflush(output->scratch) == 0 && platform_seek(output->scratch, 0) &&
            platform_copy_stream(output->scratch, target)) ||
           fail_to_write(output);
}

FILE *convert_output_take(ConvertOutput *output) {
    FILE *scratch = output->scratch;
    if (!empty_text(output, true)) return NULL;
    if (fflush(scratch) != 0 || !platform_seek(scratch, 0)) {
        fail_to_write(output);
        return NULL;
    }
    output->scratch = NULL;
    return scratch;
}

bool convert_output_commit(ConvertOutput *output) {
    if (!empty_text(output, true)) return false;
    if (is_standard_output(output)) return copy_scratch(output, stdout);
    if (output->scratch && !(output_open(&output->file, output->path, output->problems) &&
                             copy_scratch(output, output->file.file))) {
        return false;
    }
    return output_commit(&output->file, output->problems);
}
