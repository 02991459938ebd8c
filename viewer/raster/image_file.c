#include "viewer/raster/image_file.h"

#include <stdlib.h>

void image_row_to_rgb(const Canvas *canvas, int32_t y, uint8_t *rgb) {
    const uint32_t *pixels = canvas_row(canvas, y);
    for (int32_t x = 0; x < canvas->width; x++, rgb += 3) {
        rgb[0] = (uint8_t)(pixels[x] >> 16);
        rgb[1] = (uint8_t)(pixels[x] >> 8);
        rgb[2] = (uint8_t)pixels[x];
    }
}

bool image_write_ppm(const Canvas *canvas, FILE *file) {
    const size_t row_bytes = (size_t)canvas->width * 3;
    uint8_t *rgb = malloc(row_bytes);
    bool written = rgb && fprintf(file, "P6\n%d %d\n255\n", canvas->width, canvas->height) > 0;
    for (int32_t y = 0; written && y < canvas->height; y++) {
        image_row_to_rgb(canvas, y, rgb);
        written = fwrite(rgb, 1, row_bytes, file) == row_bytes;
    }
    free(rgb);
    return written;
}
