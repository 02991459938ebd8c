#include "maps/image_header.h"

#include <stdlib.h>
#include <string.h>

#include "formats/base/array.h"

#define PNG_SIGNATURE_BYTES 8
#define PNG_CHUNK_FRAME_BYTES 12
#define EXIF_ORIENTATION_TAG 0x112
#define EXIF_ENTRY_BYTES 12

typedef struct {
    const uint8_t *bytes;
    size_t size;
    bool big_endian;
} Bytes;

/* Zero past the end, which no header takes for a size. */
static uint32_t number_at(Bytes file, size_t at, size_t width) {
    if (at > file.size || file.size - at < width) return 0;
    uint32_t number = 0;
    for (size_t i = 0; i < width; i++)
        number = number << 8 | file.bytes[at + (file.big_endian ? i : width - 1 - i)];
    return number;
}

static bool text_at(Bytes file, size_t at, const char *text) {
    const size_t length = strlen(text);
    return at <= file.size && file.size - at >= length && memcmp(file.bytes + at, text, length) == 0;
}

static void measure_png(Bytes file, ImageHeader *header) {
    if (!text_at(file, 12, "IHDR")) return;
    header->width = number_at(file, 16, 4);
    header->height = number_at(file, 20, 4);
}

static uint32_t exif_flips(Bytes tiff) {
    static const uint32_t by_orientation[] = {
        [2] = FLIP_HORIZONTAL,
        [3] = FLIP_HORIZONTAL | FLIP_VERTICAL,
        [4] = FLIP_VERTICAL,
        [5] = FLIP_DIAGONAL,
        [6] = FLIP_DIAGONAL | FLIP_HORIZONTAL,
        [7] = FLIP_DIAGONAL | FLIP_HORIZONTAL | FLIP_VERTICAL,
        [8] = FLIP_DIAGONAL | FLIP_VERTICAL,
    };
    tiff.big_endian = text_at(tiff, 0, "MM");
    const size_t directory = number_at(tiff, 4, 4), count = number_at(tiff, directory, 2);
    for (size_t i = 0, at = directory + 2; i < count && at < tiff.size; i++, at += EXIF_ENTRY_BYTES) {
        if (number_at(tiff, at, 2) != EXIF_ORIENTATION_TAG) continue;
        const uint32_t orientation = number_at(tiff, at + 8, 2);
        return orientation < COUNT_OF(by_orientation) ? by_orientation[orientation] : 0;
    }
    return 0;
}

/* Steps over stray bytes and markers without a length just as the decoder does, so that both meet the same
 * frame header. */
static void measure_jpeg(Bytes file, ImageHeader *header) {
    for (size_t at = 2; at + 4 <= file.size;) {
        const uint8_t marker = file.bytes[at + 1];
        if (file.bytes[at] != 0xff || marker == 0xff || marker <= 1 || (marker >= 0xd0 && marker <= 0xd8)) {
            at++;
            continue;
        }
        if (marker >= 0xc0 && marker <= 0xcf && marker != 0xc4 && marker != 0xcc) {
            header->height = number_at(file, at + 5, 2);
            header->width = number_at(file, at + 7, 2);
            return;
        }
        const size_t length = number_at(file, at + 2, 2), end = at + 2 + length;
        if (length < 2 || marker == 0xd9 || marker == 0xda) return;
        if (marker == 0xe1 && length > 8 && end <= file.size && text_at(file, at + 4, "Exif")) {
            header->flips = exif_flips((Bytes){file.bytes + at + 10, length - 8, false});
        }
        at = end;
    }
}

/* The decoder gives the first frame, whatever size the file claims for the whole. */
static void measure_gif(Bytes file, ImageHeader *header) {
    const uint32_t flags = number_at(file, 10, 1);
    size_t at = 13 + (flags & 0x80 ? 6U << (flags & 7) : 0);
    while (text_at(file, at, "!")) {
        for (at += 2; number_at(file, at, 1) > 0;) at += 1 + number_at(file, at, 1);
        at++;
    }
    if (!text_at(file, at, ",")) return;
    header->width = number_at(file, at + 5, 2);
    header->height = number_at(file, at + 7, 2);
}

static void measure_bmp(Bytes file, ImageHeader *header) {
    const size_t width = number_at(file, 14, 4) == 12 ? 2 : 4;
    header->width = (int32_t)number_at(file, 18, width);
    header->height = llabs((int32_t)number_at(file, 18 + width, width));
}

static void measure_webp(Bytes file, ImageHeader *header) {
    if (file.size < 30) return;
    if (text_at(file, 12, "VP8X")) {
        header->width = number_at(file, 24, 3) + 1;
        header->height = number_at(file, 27, 3) + 1;
    } else if (text_at(file, 12, "VP8L")) {
        header->width = (number_at(file, 21, 4) & 0x3fff) + 1;
        header->height = (number_at(file, 21, 4) >> 14 & 0x3fff) + 1;
    } else if (text_at(file, 12, "VP8 ")) {
        header->width = number_at(file, 26, 2) & 0x3fff;
        header->height = number_at(file, 28, 2) & 0x3fff;
    }
}

static const struct {
    const char *media_type;
    void (*measure)(Bytes file, ImageHeader *header);
    bool big_endian;
} FORMATS[IMAGE_FORMAT_COUNT] = {
    [IMAGE_PNG] = {"image/png", measure_png, true},     [IMAGE_JPEG] = {"image/jpeg", measure_jpeg, true},
    [IMAGE_GIF] = {"image/gif", measure_gif, false},    [IMAGE_BMP] = {"image/bmp", measure_bmp, false},
    [IMAGE_WEBP] = {"image/webp", measure_webp, false},
};

ImageFormat image_format(const uint8_t *bytes, size_t size) {
    const Bytes file = {bytes, size, false};
    if (text_at(file, 0, "\x89PNG\r\n\x1a\n")) return IMAGE_PNG;
    if (text_at(file, 0, "\xff\xd8\xff")) return IMAGE_JPEG;
    if (text_at(file, 0, "GIF87a") || text_at(file, 0, "GIF89a")) return IMAGE_GIF;
    if (text_at(file, 0, "RIFF") && text_at(file, 8, "WEBP")) return IMAGE_WEBP;
    /* Two letters alone could start a table; the length of the header that follows could not. */
    const uint32_t bmp_header_bytes = number_at(file, 14, 4);
    return text_at(file, 0, "BM") && bmp_header_bytes >= 12 && bmp_header_bytes < 256 ? IMAGE_BMP
                                                                                      : IMAGE_NONE;
}

const char *image_media_type(ImageFormat format) {
    return FORMATS[format].media_type;
}

bool image_header_read(const uint8_t *bytes, size_t size, ImageHeader *header) {
    *header = (ImageHeader){.format = image_format(bytes, size)};
    if (header->format == IMAGE_NONE) return false;
    FORMATS[header->format].measure((Bytes){bytes, size, FORMATS[header->format].big_endian}, header);
    return header->width > 0 && header->height > 0;
}

size_t image_strip_png(const uint8_t *bytes, size_t size, uint8_t *stripped) {
    static const char *const needed[] = {"IHDR", "PLTE", "tRNS", "IDAT", "IEND"};
    const Bytes file = {bytes, size, true};
    size_t used = PNG_SIGNATURE_BYTES;
    memcpy(stripped, bytes, used);
    for (size_t at = used; size - at >= PNG_CHUNK_FRAME_BYTES;) {
        if (number_at(file, at, 4) > size - at - PNG_CHUNK_FRAME_BYTES) break;
        const size_t length = PNG_CHUNK_FRAME_BYTES + number_at(file, at, 4);
        for (size_t i = 0; i < COUNT_OF(needed); i++) {
            if (!text_at(file, at + 4, needed[i])) continue;
            memcpy(stripped + used, bytes + at, length);
            used += length;
        }
        at += length;
    }
    return used;
}
