#include "formats/json/source.h"

#include <assert.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "formats/base/array.h"
#include "formats/platform/encoding.h"
#include "formats/platform/platform.h"

#define CHUNK_BYTES 65536

typedef struct {
    uint8_t bytes[CHUNK_BYTES];
    size_t at, end;
} Chunk;

/* Three stages, each pulling from the one before: stored bytes, plain (inflated) bytes, text. */
struct Source {
    Path name;
    Problems *problems;
    FILE *file; /* or NULL, for `memory` */
    const uint8_t *memory;
    FileFacts origin; /* of what the user named, which `file` may be a copy of */
    int64_t size, position;
    bool failed, cut_short, corrupt;

    bool is_gzip, between_members;
    z_stream inflater;
    const char *named_encoding; /* or NULL, to go by the first bytes */
    bool is_decoding;           /* else the plain bytes are the text, and `text` is unused */
    Decoder decoder;
    Chunk stored, plain, text;
};

static size_t smaller(size_t a, size_t b) {
    return a < b ? a : b;
}

static void fail_to_read(Source *source, const char *reason) {
    if (!source->failed) problems_fail(source->problems, source->name.text, 0, "cannot read it: %s", reason);
    source->failed = true;
}

static size_t read_stored(Source *source, uint8_t *buffer, size_t size) {
    size_t count = 0;
    if (source->file) {
        count = fread(buffer, 1, size, source->file);
        if (ferror(source->file)) fail_to_read(source, strerror(errno));
    } else {
        count = smaller(size, (size_t)(source->size - source->position));
        if (count > 0) memcpy(buffer, source->memory + source->position, count);
    }
    source->position += (int64_t)count;
    return count;
}

static size_t read_inflated(Source *source, uint8_t *buffer, size_t size) {
    z_stream *inflater = &source->inflater;
    inflater->next_out = buffer;
    inflater->avail_out = (uInt)size;
    while (inflater->avail_out > 0 && !source->cut_short && !source->failed) {
        if (inflater->avail_in == 0) {
            inflater->next_in = source->stored.bytes;
            inflater->avail_in = (uInt)read_stored(source, source->stored.bytes, CHUNK_BYTES);
        }
        /* Another gzip member may follow the first; padding may too. */
        if (source->between_members && (inflater->avail_in == 0 || inflater->next_in[0] != 0x1f)) break;
        const int status = inflate(inflater, Z_NO_FLUSH);
        source->between_members = status == Z_STREAM_END;
        if (status == Z_STREAM_END) inflateReset(inflater);
        if (status == Z_MEM_ERROR) fail_to_read(source, "out of memory");
        source->cut_short = status != Z_OK && status != Z_STREAM_END;
        source->corrupt = source->cut_short && status != Z_BUF_ERROR;
    }
    return size - inflater->avail_out;
}

static size_t read_plain(Source *source, uint8_t *buffer, size_t size) {
    if (!source->is_gzip) return read_stored(source, buffer, size);
    return read_inflated(source, buffer, smaller(size, (size_t)1 << 30));
}

/* Returns whether there were any more bytes. */
static bool top_up_plain(Source *source) {
    Chunk *plain = &source->plain;
    const size_t held = plain->end - plain->at;
    memmove(plain->bytes, plain->bytes + plain->at, held);
    plain->at = 0;
    plain->end = held + read_plain(source, plain->bytes + held, CHUNK_BYTES - held);
    return plain->end > held;
}

/* Refills `text`. False at the end. */
static bool decode_more(Source *source) {
    Chunk *plain = &source->plain, *text = &source->text;
    text->at = text->end = 0;
    for (bool is_last = false; text->end == 0 && !is_last;) {
        is_last = !top_up_plain(source) && plain->end < CHUNK_BYTES;
        const char *bytes = (const char *)plain->bytes;
        size_t left = plain->end;
        text->end = decoder_run(&source->decoder, &bytes, &left, is_last, (char *)text->bytes, CHUNK_BYTES);
        plain->at = plain->end - left;
    }
    return text->end > 0;
}

static size_t take_from(Chunk *chunk, char *buffer, size_t size) {
    assert(chunk->at <= chunk->end && chunk->end <= CHUNK_BYTES);
    const size_t count = smaller(size, chunk->end - chunk->at);
    memcpy(buffer, chunk->bytes + chunk->at, count);
    chunk->at += count;
    return count;
}

size_t source_read(Source *source, char *buffer, size_t size) {
    size_t count = take_from(source->is_decoding ? &source->text : &source->plain, buffer, size);
    for (size_t more = 1; count < size && more > 0; count += more) {
        if (source->is_decoding) {
            more = decode_more(source) ? take_from(&source->text, buffer + count, size - count) : 0;
        } else {
            more = read_plain(source, (uint8_t *)buffer + count, size - count);
        }
    }
    return count;
}

/* By the byte-order mark, or without one by the zero bytes that UTF-16 puts beside ASCII. Else NULL. */
static const char *detect_utf16(const uint8_t *start, size_t size) {
    if (size >= 2 && memcmp(start, "\xff\xfe", 2) == 0) return "UTF-16LE";
    if (size >= 2 && memcmp(start, "\xfe\xff", 2) == 0) return "UTF-16BE";
    if (size < 4 || !start[0] != !start[2] || !start[1] != !start[3] || !start[0] == !start[1]) return NULL;
    return start[0] ? "UTF-16LE" : "UTF-16BE";
}

static void start_text(Source *source) {
    top_up_plain(source);
    const char *encoding = source->named_encoding;
    if (!encoding) encoding = detect_utf16(source->plain.bytes, source->plain.end);
    if (encoding) {
        source->is_decoding = decoder_open(&source->decoder, encoding);
        if (source->is_decoding) {
            decode_more(source);
        } else {
            fail_to_read(source, "this system does not know its encoding");
        }
    }
    Chunk *first = source->is_decoding ? &source->text : &source->plain;
    if (first->end >= 3 && memcmp(first->bytes, "\xef\xbb\xbf", 3) == 0) first->at = 3;
}

static bool seek_top(Source *source) {
    source->position = 0;
    if (source->file && !platform_seek(source->file, 0)) fail_to_read(source, strerror(errno));
    return !source->failed;
}

bool source_rewind(Source *source) {
    if (source->is_gzip) inflateEnd(&source->inflater);
    if (source->is_decoding) decoder_close(&source->decoder);
    source->inflater = (z_stream){0};
    source->is_gzip = source->between_members = source->cut_short = source->corrupt = false;
    source->plain.at = source->plain.end = 0;
    source->is_decoding = false;

    uint8_t magic[2] = {0};
    if (!seek_top(source)) return false;
    const bool is_gzip = read_stored(source, magic, 2) == 2 && magic[0] == 0x1f && magic[1] == 0x8b;
    if (!seek_top(source)) return false;
    source->is_gzip = is_gzip && inflateInit2(&source->inflater, MAX_WBITS + 16) == Z_OK;
    if (is_gzip && !source->is_gzip) fail_to_read(source, "out of memory");
    start_text(source);
    return !source->failed;
}

void source_set_encoding(Source *source, const char *name) {
    source->named_encoding = name;
}

/* Takes over `file`. */
static Source *create(const char *name, FILE *file, const void *memory, int64_t size, Problems *problems) {
    Source *source = calloc(1, sizeof *source);
    if (!source) {
        if (file) fclose(file);
        problems_out_of_memory(problems, name);
        return NULL;
    }
    source->name = path_from(name);
    source->problems = problems;
    source->file = file;
    source->memory = memory;
    source->size = size;
    if (source_rewind(source)) return source;
    source_close(source);
    return NULL;
}

/* `file` is `origin`, or a copy of it. */
static Source *from_file(const char *name, FILE *file, FILE *origin, Problems *problems) {
    Source *source = file ? create(name, file, NULL, platform_open_file_facts(file).size, problems) : NULL;
    if (source) source->origin = platform_open_file_facts(origin);
    return source;
}

/* Whatever can be opened is text with numbers in it. NULs are let through, since a crash can leave them. */
static bool could_be_a_log(const char *name, const char *start, size_t size) {
    Problems told_when_read = {0};
    Source *source = source_open_memory(name, start, size, &told_when_read);
    if (!source) return true;
    char text[CHUNK_BYTES];
    size_t total = 0, digits = 0, controls = 0;
    for (size_t count = CHUNK_BYTES; count == CHUNK_BYTES && total < LIMIT_STREAM_PREAMBLE_BYTES;
         total += count) {
        count = source_read(source, text, CHUNK_BYTES);
        for (size_t i = 0; i < count; i++) {
            digits += ascii_is_digit(text[i]);
            controls += text[i] > 0 && text[i] < ' ' && !strchr("\t\n\r", text[i]);
        }
    }
    source_close(source);
    return digits > 0 && controls <= total / 16;
}

static bool copy_stream(const char *name, FILE *stream, FILE *copy, char *buffer, Problems *problems) {
    const bool may_be_endless = platform_open_file_facts(stream).kind != FILE_REGULAR;
    const size_t piece = LIMIT_STREAM_PREAMBLE_BYTES;
    for (int64_t copied = 0; !feof(stream);) {
        const size_t count = fread(buffer, 1, piece, stream);
        if (ferror(stream)) return problems_fail(problems, name, 0, "cannot read it: %s", strerror(errno));
        if (may_be_endless && copied == 0 && count == piece && !could_be_a_log(name, buffer, count)) {
            return problems_fail(
                problems, name, 0,
                "it is neither a replay nor a log: its first %zu MiB is not text with numbers in it",
                piece >> 20);
        }
        copied += (int64_t)count;
        if (may_be_endless && copied > LIMIT_STREAM_BYTES) {
            return problems_fail(
                problems, name, 0,
                "it is longer than the limit of %d GiB on a pipe; save it to a file, or gzip it",
                (int)(LIMIT_STREAM_BYTES >> 30));
        }
        if (fwrite(buffer, 1, count, copy) != count || fflush(copy) != 0) {
            return problems_fail(problems, name, 0, "cannot make a scratch copy of it: %s", strerror(errno));
        }
    }
    return true;
}

/* A pipe cannot be read twice, so it is copied to a scratch file. */
static FILE *spool(const char *name, FILE *pipe, Problems *problems) {
    FILE *copy = platform_open_scratch();
    char *buffer = copy ? malloc(LIMIT_STREAM_PREAMBLE_BYTES) : NULL;
    if (!buffer) problems_fail(problems, name, 0, "cannot make a scratch copy of it: %s", strerror(errno));
    const bool copied = buffer && copy_stream(name, pipe, copy, buffer, problems);
    free(buffer);
    if (copied) return copy;
    if (copy) fclose(copy);
    return NULL;
}

Source *source_open(const char *path, Problems *problems) {
    if (text_equal(path, "-")) {
        return from_file(SOURCE_STANDARD_INPUT, spool(SOURCE_STANDARD_INPUT, stdin, problems), stdin,
                         problems);
    }
    FILE *file = platform_open_input(path, problems);
    if (!file || platform_open_file_facts(file).kind == FILE_REGULAR)
        return from_file(path, file, file, problems);
    Source *source = from_file(path, spool(path, file, problems), file, problems);
    fclose(file);
    return source;
}

Source *source_open_regular(const char *path, Problems *problems) {
    FILE *file = platform_open_regular(path, problems);
    return from_file(path, file, file, problems);
}

Source *source_open_memory(const char *name, const void *bytes, size_t size, Problems *problems) {
    return create(name, NULL, bytes, (int64_t)size, problems);
}

void source_close(Source *source) {
    if (!source) return;
    if (source->is_gzip) inflateEnd(&source->inflater);
    if (source->is_decoding) decoder_close(&source->decoder);
    if (source->file) fclose(source->file);
    free(source);
}

char *source_read_all(Source *source, size_t most, size_t *length) {
    ARRAY(char) text = {0};
    for (size_t count = CHUNK_BYTES; count == CHUNK_BYTES && text.count <= most; text.count += count) {
        if (!ARRAY_RESERVE(text, text.count + CHUNK_BYTES + 1)) {
            fail_to_read(source, "out of memory");
            break;
        }
        count = source_read(source, text.items + text.count, CHUNK_BYTES);
    }
    if (text.count > most) {
        problems_fail(source->problems, source->name.text, 0, "it is larger than the limit of %zu MiB",
                      most >> 20);
    }
    if (text.count > most || source->failed) ARRAY_FREE(text);
    if (text.items) text.items[text.count] = '\0';
    *length = text.count;
    return text.items;
}

const char *source_name(const Source *source) {
    return source->name.text;
}

bool source_is_file(const Source *source, const char *path) {
    return file_facts_are_same(platform_file_facts(path), source->origin);
}

void source_let_go(Source *source) {
    if (source->file) fclose(source->file);
    source->file = NULL;
}

bool source_has_changed(const Source *source) {
    return source->file && platform_open_file_facts(source->file).size != source->size;
}

bool source_failed(const Source *source) {
    return source->failed;
}

bool source_is_cut_short(const Source *source) {
    return source->cut_short;
}

bool source_is_corrupt(const Source *source) {
    return source->corrupt;
}

double source_share_read(const Source *source) {
    return source->position < source->size ? (double)source->position / (double)source->size : 1;
}
