#include "viewer/raster/fonts.h"

#include <string.h>

#include "formats/base/lookup.h"

#define CACHE_BYTES ((size_t)24 * 1024 * 1024)

struct Fonts {
    Typesetter *typesetter;
    Names keys;
    ARRAY(TextImage) images; /* numbered as `keys` is */
    Arena coverage;
    size_t cached_bytes;
    bool is_held;
};

Fonts *fonts_open(Problems *problems) {
    Fonts *fonts = calloc(1, sizeof *fonts);
    if (fonts) fonts->typesetter = typesetter_open();
    if (fonts && fonts->typesetter) return fonts;
    free(fonts);
    problems_out_of_memory(problems, NULL);
    return NULL;
}

static void forget_images(Fonts *fonts) {
    names_free(&fonts->keys);
    ARRAY_FREE(fonts->images);
    arena_free(&fonts->coverage);
    fonts->cached_bytes = 0;
}

void fonts_close(Fonts *fonts) {
    if (!fonts) return;
    forget_images(fonts);
    typesetter_close(fonts->typesetter);
    free(fonts);
}

void fonts_hold(Fonts *fonts, bool is_held) {
    fonts->is_held = is_held;
}

static void spread_halo(const TextImage *image, uint8_t *halo) {
    const int32_t reach = image->margin, width = image->width;
    for (int32_t down = -reach; down <= reach; down++) {
        for (int32_t across = -reach; across <= reach; across++) {
            const int32_t fall = 256 - 200 * (across * across + down * down) / (reach * reach + 1);
            const int32_t offset = down * width + across;
            for (int32_t at = reach * (width + 1); fall > 0 && at < (image->height - reach) * width - reach;
                 at++) {
                const uint8_t spread = (uint8_t)(image->ink[at] * fall >> 8);
                halo[at + offset] = spread > halo[at + offset] ? spread : halo[at + offset];
            }
        }
    }
}

static void clean_line(char line[TYPESETTER_LINE_BYTES], const char *text) {
    const size_t length = strlen(text);
    size_t used = 0;
    for (size_t at = 0; at < length && used + 5 < TYPESETTER_LINE_BYTES;) {
        uint32_t code_point = 0;
        const size_t step = utf8_decode(text + at, length - at, &code_point);
        used += utf8_encode(step == 0                     ? UTF8_REPLACEMENT
                            : utf8_is_control(code_point) ? ' '
                                                          : code_point,
                            line + used);
        at += step > 0 ? step : 1;
    }
    line[used] = '\0';
}

static TextImage render_line(Fonts *fonts, const char *text, int32_t size_px, FontWeight weight,
                             bool with_halo) {
    char line[TYPESETTER_LINE_BYTES];
    clean_line(line, text);
    const int32_t margin = with_halo ? (size_px < 48 ? size_px / 12 + 1 : 5) : 0;
    TextImage image = {
        .height = size_px * 7 / 4 + 2 * margin, .margin = margin, .baseline = size_px * 5 / 4 + margin};
    typesetter_draw(fonts->typesetter, line, size_px, weight, &image, &fonts->coverage);
    const size_t area = (size_t)image.width * (size_t)image.height;
    fonts->cached_bytes += with_halo ? 2 * area : area;
    if (!image.ink || !with_halo) return image;

    uint8_t *halo = arena_allocate(&fonts->coverage, area);
    if (!halo) return (TextImage){0};
    memset(halo, 0, area);
    spread_halo(&image, halo);
    image.halo = halo;
    return image;
}

const TextImage *fonts_render(Fonts *fonts, const char *text, int32_t size_px, FontWeight weight,
                              bool with_halo) {
    if (!text || !text[0] || size_px < 1) return NULL;
    if (fonts->cached_bytes > CACHE_BYTES && !fonts->is_held) forget_images(fonts);
    char key[TYPESETTER_LINE_BYTES] = {(char)('0' + weight * 2 + with_halo), (char)('0' + size_px / 64),
                                       (char)('0' + size_px % 64)};
    text_copy(key + 3, sizeof key - 3, text);
    if (!ARRAY_RESERVE(fonts->images, fonts->images.count + 1)) return NULL;
    const uint32_t index = names_add(&fonts->keys, key);
    if (index == NO_INDEX) return NULL;
    if (index == fonts->images.count) {
        fonts->images.items[fonts->images.count++] = render_line(fonts, key + 3, size_px, weight, with_halo);
    }
    return fonts->images.items[index].ink ? &fonts->images.items[index] : NULL;
}
