/* PNG is written here a row at a time, since SDL_image would hold a second copy of a picture of up to 1 GiB.
 */
#include "viewer/raster/image_file.h"

#include <stdlib.h>
#include <string.h>
#include <zlib.h>

#include "formats/platform/platform.h"

#define PNG_FILTER_FROM_LEFT 1
#define CHUNK_BYTES 65536

static void row_to_rgb(const Canvas *canvas, int32_t y, uint8_t *rgb) {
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
        row_to_rgb(canvas, y, rgb);
        written = fwrite(rgb, 1, row_bytes, file) == row_bytes;
    }
    free(rgb);
    return written;
}

static void put_big_endian(uint8_t *bytes, uint32_t value) {
    for (int32_t i = 0; i < 4; i++) bytes[i] = (uint8_t)(value >> (24 - 8 * i));
}

static void write_chunk(FILE *file, const char *type, const uint8_t *data, size_t size) {
    uint8_t length[4], checksum[4];
    put_big_endian(length, (uint32_t)size);
    put_big_endian(checksum, (uint32_t)crc32(crc32(0, (const uint8_t *)type, 4), data, (uInt)size));
    fwrite(length, 1, 4, file);
    fwrite(type, 1, 4, file);
    fwrite(data, 1, size, file);
    fwrite(checksum, 1, 4, file);
}

static void write_png_header(const Canvas *canvas, FILE *file) {
    uint8_t header[13] = {[8] = 8 /* bits a channel */, [9] = 2 /* RGB */};
    put_big_endian(header, (uint32_t)canvas->width);
    put_big_endian(header + 4, (uint32_t)canvas->height);
    fputs("\x89PNG\r\n\x1a\n", file);
    write_chunk(file, "IHDR", header, sizeof header);
}

/* `row` has room for a row and then a chunk. */
static bool write_png_rows(const Canvas *canvas, FILE *file, z_stream *packer, uint8_t *row,
                           size_t row_bytes) {
    uint8_t *packed = row + row_bytes;
    packer->next_out = packed;
    packer->avail_out = CHUNK_BYTES;
    for (int32_t y = 0; y < canvas->height; y++) {
        if (platform_interrupted()) return false;
        row[0] = PNG_FILTER_FROM_LEFT;
        row_to_rgb(canvas, y, row + 1);
        for (size_t i = row_bytes - 1; i > 3; i--) row[i] = (uint8_t)(row[i] - row[i - 3]);
        packer->next_in = row;
        packer->avail_in = (uInt)row_bytes;
        const bool is_last = y + 1 == canvas->height;
        for (bool more = true; more;) {
            const bool ended = deflate(packer, is_last ? Z_FINISH : Z_NO_FLUSH) == Z_STREAM_END;
            more = !ended && packer->avail_out == 0;
            if (!more && !ended) break;
            write_chunk(file, "IDAT", packed, CHUNK_BYTES - packer->avail_out);
            packer->next_out = packed;
            packer->avail_out = CHUNK_BYTES;
        }
    }
    write_chunk(file, "IEND", packed, 0);
    return true;
}

bool image_save_png(const Canvas *canvas, const char *path, Problems *problems) {
    Output output;
    if (!output_open(&output, path, problems)) return false;
    const size_t row_bytes = (size_t)canvas->width * 3 + 1;
    uint8_t *row = malloc(row_bytes + CHUNK_BYTES);
    z_stream packer = {0};
    write_png_header(canvas, output.file);
    const bool packed = row && deflateInit(&packer, Z_DEFAULT_COMPRESSION) == Z_OK &&
                        write_png_rows(canvas, output.file, &packer, row, row_bytes);
    deflateEnd(&packer);
    free(row);
    if (packed) return output_commit(&output, problems);
    output_discard(&output);
    return problems_fail(problems, path, 0, "%s", platform_interrupted() ? "interrupted" : "out of memory");
}
