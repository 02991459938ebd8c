#include "viewer/raster/text.h"

#include <string.h>

#include "formats/base/geometry.h"
#include "viewer/raster/blend.h"
#include "viewer/raster/theme.h"

#define LINE_BYTES 512
#define LINE_SPACING 1.45
#define ELLIPSIS "…"

static const TextImage *render(Fonts *fonts, const char *text, TextStyle style) {
    return fonts_render(fonts, text, (int32_t)lround(clamp(style.size, 1, 600)), style.weight, style.halo);
}

static int32_t advance(const TextImage *image) {
    return image ? image->width - 2 * image->margin : 0;
}

static void lay(const Canvas *canvas, const TextImage *image, const uint8_t *weights, ScreenPoint corner,
                Color color) {
    const PixelBox box = canvas_touched(canvas, (Rect){corner.x, corner.y, image->width, image->height});
    if (pixel_box_is_empty(box)) return;
    const uint32_t alpha = color >> 24;
    for (int32_t y = box.top; y < box.bottom; y++) {
        const uint8_t *from =
            weights + (size_t)(y - corner.y) * (size_t)image->width + (size_t)(box.left - corner.x);
        uint32_t *to = canvas_row(canvas, y) + box.left;
        if (alpha == 255) blend_weighted(to, from, (size_t)(box.right - box.left), color);
        for (int32_t x = 0; alpha < 255 && x < box.right - box.left; x++) {
            to[x] = pixel_blend(to[x], color, from[x] * alpha / 255);
        }
    }
}

static void draw_image(const Canvas *canvas, const TextImage *image, double x, double baseline, Color color) {
    if (!canvas || !image) return;
    const ScreenPoint corner = {round(x) - image->margin, round(baseline) - image->baseline};
    if (image->halo)
        lay(canvas, image, image->halo, corner, (THEME_VOID & 0xffffffU) | (color & 0xff000000U));
    lay(canvas, image, image->ink, corner, color);
}

/* Returns the width. With no canvas it only measures. */
static double set_line(const Canvas *canvas, Fonts *fonts, const char *text, double x, double baseline,
                       TextStyle style) {
    if (!style.tabular) {
        const TextImage *image = render(fonts, text, style);
        draw_image(canvas, image, x, baseline, style.color);
        return advance(image);
    }
    const int32_t digit_width = advance(render(fonts, "3", style));
    double width = 0;
    while (*text) {
        char piece[LINE_BYTES];
        const size_t length = ascii_is_digit(*text) ? 1 : strcspn(text, "0123456789");
        text_copy(piece, length < sizeof piece ? length + 1 : sizeof piece, text);
        const TextImage *image = render(fonts, piece, style);
        const int32_t slot = ascii_is_digit(*text) ? digit_width : advance(image);
        draw_image(canvas, image, round(x) + width + floor((slot - advance(image)) / 2.0), baseline,
                   style.color);
        width += slot;
        text += length;
    }
    return width;
}

double text_width(Fonts *fonts, const char *text, TextStyle style) {
    return text ? set_line(NULL, fonts, text, 0, 0, style) : 0;
}

static void copy_start(char line[LINE_BYTES], const char *text, size_t length, const char *ending) {
    text_format(line, LINE_BYTES, "%.*s%s", (int)length, text, ending);
}

/* The most bytes of `text` that fit `width` with `ending` after them. */
static size_t fitting_length(Fonts *fonts, const char *text, const char *ending, double width,
                             TextStyle style) {
    const size_t length = strlen(text);
    size_t low = 0, high = length < LINE_BYTES - 8 ? length : LINE_BYTES - 8;
    while (low < high) {
        const size_t middle = (low + high + 1) / 2;
        char line[LINE_BYTES];
        copy_start(line, text, utf8_prefix(text, length, middle), ending);
        if (text_width(fonts, line, style) <= width) {
            low = middle;
        } else {
            high = middle - 1;
        }
    }
    return utf8_prefix(text, length, low);
}

double text_draw(const Canvas *canvas, Fonts *fonts, Rect box, const char *text, TextStyle style) {
    if (!text || !(box.width > 0)) return 0;
    char shortened[LINE_BYTES];
    double width = text_width(fonts, text, style);
    if (width > box.width + 0.5) {
        const size_t length = fitting_length(fonts, text, ELLIPSIS, box.width, style);
        if (length == 0) return 0;
        copy_start(shortened, text, length, ELLIPSIS);
        text = shortened;
        width = text_width(fonts, text, style);
    }
    const double spare = box.width - width, half_cap_height = style.size * 0.365;
    const double x = box.x + (style.align == ALIGN_LEFT     ? 0
                              : style.align == ALIGN_CENTER ? spare / 2
                                                            : spare);
    return set_line(canvas, fonts, text, x, rect_center(box).y + half_cap_height, style);
}

static size_t line_length(Fonts *fonts, const char *text, double width, TextStyle style) {
    const size_t fits = fitting_length(fonts, text, "", width, style);
    size_t at_space = fits;
    while (text[fits] && at_space > 0 && text[at_space] != ' ') at_space--;
    return at_space > 0 ? at_space : fits;
}

double text_draw_wrapped(const Canvas *canvas, Fonts *fonts, Rect box, const char *text, TextStyle style) {
    const double line_height = style.size * LINE_SPACING;
    double used = 0;
    while (*text && used + line_height <= box.height + 0.5) {
        const bool is_last = used + 2 * line_height > box.height + 0.5;
        const size_t length = is_last ? strlen(text) : line_length(fonts, text, box.width, style);
        if (length == 0) break;
        char line[LINE_BYTES];
        copy_start(line, text, length, "");
        text_draw(canvas, fonts, (Rect){box.x, box.y + used, box.width, line_height}, line, style);
        text += length + strspn(text + length, " ");
        used += line_height;
    }
    return used;
}

bool glyph_place(Glyph *glyph, Fonts *fonts, ScreenPoint center, const char *name, TextStyle style) {
    /* A known name joins into one square, and any other stays a row of blank letters. */
    if (!name || !name[0] || !name[1]) return false;
    style.weight = WEIGHT_ICONS;
    const TextImage *image = render(fonts, name, style);
    const double size = round(clamp(style.size, 1, 600));
    if (advance(image) == 0 || advance(image) > 1.5 * size) return false;
    *glyph = (Glyph){*image, center.x - size / 2, center.y + size / 2, style.color};
    return true;
}

void glyph_lay(const Glyph *glyph, const Canvas *canvas) {
    draw_image(canvas, &glyph->image, glyph->x, glyph->baseline, glyph->color);
}

bool glyph_draw(const Canvas *canvas, Fonts *fonts, ScreenPoint center, const char *name, TextStyle style) {
    Glyph glyph;
    if (!glyph_place(&glyph, fonts, center, name, style)) return false;
    glyph_lay(&glyph, canvas);
    return true;
}
