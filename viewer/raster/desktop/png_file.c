#include "viewer/raster/image_file.h"

#include <png.h>
#include <stdlib.h>
#include <zlib.h>

#include "formats/platform/platform.h"

/* libpng's own handler would print. */
static void give_up(png_structp png, png_const_charp cause) {
    (void)cause;
    png_longjmp(png, 1);
}

/* A row at a time, since a picture may take 1 GiB and a second copy would double that. */
static bool write_png(png_structp png, png_infop info, const Canvas *canvas, FILE *file, uint8_t *rgb) {
    /* output_commit tells a write error, with its cause. */
    if (setjmp(png_jmpbuf(png))) return ferror(file);
    png_init_io(png, file);
    png_set_IHDR(png, info, canvas->width, canvas->height, 8, PNG_COLOR_TYPE_RGB, PNG_INTERLACE_NONE,
                 PNG_COMPRESSION_TYPE_DEFAULT, PNG_FILTER_TYPE_DEFAULT);
    png_set_filter(png, PNG_FILTER_TYPE_BASE, PNG_FILTER_SUB); /* trying all five on each row is slow */
    png_set_compression_strategy(png, Z_DEFAULT_STRATEGY);
    png_write_info(png, info);
    for (int32_t y = 0; y < canvas->height; y++) {
        if (platform_interrupted()) return false;
        image_row_to_rgb(canvas, y, rgb);
        png_write_row(png, rgb);
    }
    png_write_end(png, NULL);
    return true;
}

bool image_save_png(const Canvas *canvas, const char *path, Problems *problems) {
    Output output;
    if (!output_open(&output, path, problems)) return false;
    uint8_t *rgb = malloc((size_t)canvas->width * 3);
    png_structp png = png_create_write_struct(PNG_LIBPNG_VER_STRING, NULL, give_up, NULL);
    png_infop info = png_create_info_struct(png);
    const bool packed = rgb && info && write_png(png, info, canvas, output.file, rgb);
    png_destroy_write_struct(&png, &info);
    free(rgb);
    if (packed) return output_commit(&output, problems);
    output_discard(&output);
    return problems_fail(problems, path, 0, "%s", platform_interrupted() ? "interrupted" : "out of memory");
}
