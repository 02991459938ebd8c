#include "viewer/export/video_file.h"

#include <assert.h>

#include "formats/platform/platform.h"

#define MP4_INDEX 0x6d6f6f76  /* "moov" */
#define MP4_FRAMES 0x6d646174 /* "mdat" */
#define WEBM_HEADER 0x1a45dfa3
#define WEBM_SEGMENT 0x18538067
#define GIF_EXTENSION 0x21
#define GIF_IMAGE 0x2c
#define GIF_TRAILER 0x3b

/* Once it has failed, by going past the end, it reads zeros. */
typedef struct {
    FILE *file;
    uint64_t left;
    bool failed;
} VideoReader;

/* Most significant byte first. */
static uint64_t read_number(VideoReader *reader, size_t size) {
    uint8_t bytes[8];
    assert(size <= sizeof bytes);
    if (reader->failed || size > reader->left || fread(bytes, 1, size, reader->file) != size) {
        reader->failed = true;
        return 0;
    }
    reader->left -= size;
    uint64_t number = 0;
    for (size_t i = 0; i < size; i++) number = number << 8 | bytes[i];
    return number;
}

static void skip(VideoReader *reader, uint64_t size) {
    if (size > reader->left || fseeko(reader->file, (off_t)size, SEEK_CUR) != 0) {
        reader->failed = true;
        return;
    }
    reader->left -= size;
}

/* Moving the index to the front is the last thing that ffmpeg does. */
static bool read_mp4(VideoReader *reader) {
    bool has_index = false;
    while (!reader->failed) {
        uint64_t size = read_number(reader, 4), header_size = 8;
        const uint64_t type = read_number(reader, 4);
        if (size == 1) {
            size = read_number(reader, 8);
            header_size += 8;
        }
        if (size < header_size) return false;
        skip(reader, size - header_size);
        if (type == MP4_FRAMES) return has_index;
        if (type == MP4_INDEX) has_index = true;
    }
    return false;
}

/* The first set bit of an element's size says how many more bytes the size takes. */
static bool skip_webm_element(VideoReader *reader, uint64_t id) {
    if (read_number(reader, 4) != id) return false;
    const uint64_t first = read_number(reader, 1);
    if (first == 0) return false;
    size_t more = 0;
    while (!(first & 0x80U >> more)) more++;
    skip(reader, (first & 0x7fU >> more) << 8 * more | read_number(reader, more));
    return true;
}

/* Until the cues are written, the segment's size is "unknown", which is spelled as the largest of all. */
static bool read_webm(VideoReader *reader) {
    return skip_webm_element(reader, WEBM_HEADER) && skip_webm_element(reader, WEBM_SEGMENT);
}

static void skip_gif_palette(VideoReader *reader, uint64_t flags) {
    if (flags & 0x80) skip(reader, 6U << (flags & 7));
}

/* The last byte alone would not do, since pixels can have the trailer's value. */
static bool read_gif(VideoReader *reader) {
    skip(reader, 10); /* signature and size */
    const uint64_t flags = read_number(reader, 1);
    skip(reader, 2); /* background and aspect */
    skip_gif_palette(reader, flags);
    for (;;) {
        const uint64_t block = read_number(reader, 1);
        if (block != GIF_IMAGE && block != GIF_EXTENSION) return block == GIF_TRAILER;
        if (block == GIF_IMAGE) {
            skip(reader, 8); /* place and size */
            skip_gif_palette(reader, read_number(reader, 1));
        }
        skip(reader, 1); /* an image's code size, or an extension's label */
        for (uint64_t size = read_number(reader, 1); size > 0; size = read_number(reader, 1))
            skip(reader, size);
    }
}

bool video_file_is_whole(const char *path, ExportKind kind) {
    static bool (*const READERS[EXPORT_STREAM])(VideoReader * reader) = {
        [EXPORT_MP4] = read_mp4, [EXPORT_WEBM] = read_webm, [EXPORT_GIF] = read_gif};
    assert(kind < EXPORT_STREAM && READERS[kind]);
    VideoReader reader = {.file = platform_open_regular(path, &(Problems){0})};
    if (!reader.file) return false;
    reader.left = (uint64_t)platform_open_file_facts(reader.file).size;
    const bool is_whole = READERS[kind](&reader) && !reader.failed && reader.left == 0;
    fclose(reader.file);
    return is_whole;
}
