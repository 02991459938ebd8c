/* What an image file says of itself, learned without decoding it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef enum {
    IMAGE_NONE,
    IMAGE_PNG,
    IMAGE_JPEG,
    IMAGE_GIF,
    IMAGE_BMP,
    IMAGE_WEBP,
    IMAGE_FORMAT_COUNT
} ImageFormat;

/* How to turn stored pixels upright: swap x and y first, then mirror. The bits are those of a Tiled cell. */
typedef enum { FLIP_DIAGONAL = 1, FLIP_VERTICAL = 2, FLIP_HORIZONTAL = 4 } Flip;

typedef struct {
    ImageFormat format;
    int64_t width, height; /* as stored */
    uint32_t flips;        /* from a JPEG's Exif orientation */
} ImageHeader;

ImageFormat image_format(const uint8_t *bytes, size_t size);
const char *image_media_type(ImageFormat format);
/* False if it is no image, or its header is damaged. */
bool image_header_read(const uint8_t *bytes, size_t size, ImageHeader *header);
/* Copies a PNG without the chunks that do not affect its pixels, into at most `size` bytes; returns how many.
 */
size_t image_strip_png(const uint8_t *bytes, size_t size, uint8_t *stripped);
