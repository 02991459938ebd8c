/* The browser decodes images, and packs a still. */
#include <stdlib.h>
#include <string.h>

#include "formats/platform/path.h"
#include "formats/platform/web/browser.h"
#include "viewer/raster/image_decoder.h"
#include "viewer/raster/image_file.h"

/* False unless it is a whole image of that size. Waits. */
bool FROM_BROWSER(image_decode)(const uint8_t *bytes, size_t size, uint32_t *pixels, int32_t width,
                                int32_t height);
void FROM_BROWSER(image_download)(const char *name, const uint32_t *pixels, int32_t width, int32_t height);

/* A browser would turn the picture upright, which the map does for itself. */
static size_t copy_without_exif(const uint8_t *bytes, size_t size, uint8_t *copy) {
    memcpy(copy, bytes, size);
    for (size_t at = 0; at + 8 <= size; at++) {
        if (copy[at] == 0xff && copy[at + 1] == 0xe1 && memcmp(copy + at + 4, "Exif", 4) == 0)
            copy[at + 4] = 0;
    }
    return size;
}

const char *image_decode(Bitmap *bitmap, const ImageHeader *header, const uint8_t *bytes, size_t size) {
    *bitmap = (Bitmap){0};
    uint8_t *plain = malloc(size);
    if (!plain || !bitmap_create(bitmap, (int32_t)header->width, (int32_t)header->height)) {
        free(plain);
        return "out of memory";
    }
    if (header->format == IMAGE_PNG || header->format == IMAGE_JPEG) {
        size = (header->format == IMAGE_PNG ? image_strip_png : copy_without_exif)(bytes, size, plain);
        bytes = plain;
    }
    const bool decoded = browser_image_decode(bytes, size, bitmap->pixels, bitmap->width, bitmap->height);
    free(plain);
    if (decoded) return NULL;
    bitmap_free(bitmap);
    return "it is damaged, or too large for this browser";
}

bool image_save_png(const Canvas *canvas, const char *path, Problems *problems) {
    (void)problems;
    browser_image_download(path_name(path), canvas->pixels, canvas->width, canvas->height);
    return true;
}
