#include "paint.h"

/* The build turns Inter's two files into these arrays, so that the game needs no font installed. */
extern const unsigned char font_regular[], font_bold[];
extern const size_t font_regular_size, font_bold_size;

static const struct {
    bool is_bold;
    double points;
} FONTS[FONT_COUNT] = {[FONT_LABEL] = {true, 11}, [FONT_BODY] = {false, 14}, [FONT_TITLE] = {true, 18}};

static TTF_Font *open_font(bool is_bold, int size_px) {
    SDL_RWops *file = is_bold ? SDL_RWFromConstMem(font_bold, (int)font_bold_size)
                              : SDL_RWFromConstMem(font_regular, (int)font_regular_size);
    return TTF_OpenFontRW(file, true, size_px);
}

bool paint_open(Paint *paint, int width_px, int height_px) {
    const double scale = fmin((double)width_px / PAGE_WIDTH, (double)height_px / PAGE_HEIGHT);
    *paint =
        (Paint){.surface = SDL_CreateRGBSurfaceWithFormat(0, width_px, height_px, 32, SDL_PIXELFORMAT_RGB888),
                .scale = scale,
                .corner = {(width_px - scale * PAGE_WIDTH) / 2, (height_px - scale * PAGE_HEIGHT) / 2}};
    for (int i = 0; i < FONT_COUNT; i++) {
        paint->fonts[i] = open_font(FONTS[i].is_bold, (int)fmax(4, round(FONTS[i].points * scale)));
        if (!paint->fonts[i]) return false;
        TTF_SetFontHinting(paint->fonts[i], TTF_HINTING_LIGHT_SUBPIXEL);
    }
    return paint->surface != NULL;
}

void paint_close(Paint *paint) {
    for (int i = 0; i < FONT_COUNT; i++)
        if (paint->fonts[i]) TTF_CloseFont(paint->fonts[i]);
    SDL_FreeSurface(paint->surface);
    *paint = (Paint){0};
}

Ink ink_faded(Ink ink, double opacity) {
    return (Ink)((ink >> 24) * clamped(opacity, 0, 1)) << 24 | (ink & 0xffffff);
}

void paint_pixel(const Paint *paint, int x_px, int y_px, Ink ink) {
    uint32_t *pixel = (uint32_t *)paint->surface->pixels + y_px * (paint->surface->pitch / 4) + x_px;
    const uint32_t over = (ink >> 24) + (ink >> 31), under = 256 - over;
    const uint32_t red_and_blue = ((ink & 0xff00ff) * over + (*pixel & 0xff00ff) * under) & 0xff00ff00;
    const uint32_t green = ((ink & 0xff00) * over + (*pixel & 0xff00) * under) & 0xff0000;
    *pixel = (red_and_blue | green) >> 8;
}

/* Every shape is all that lies within `radius` of a core. */
typedef struct {
    enum { CORE_SEGMENT, CORE_BOX, CORE_ARC } core;
    Vec a, b; /* the segment's ends, or the corners of the box or of the arc's circle */
    double radius, part;
} Shape;

static double distance_to_core(const Shape *shape, Vec point) {
    const Vec a = shape->a, b = shape->b;
    if (shape->core == CORE_SEGMENT) return vec_distance(point, vec_nearest(a, b, point));
    if (shape->core == CORE_BOX)
        return vec_distance(point, (Vec){clamped(point.x, a.x, b.x), clamped(point.y, a.y, b.y)});
    const Vec spoke = vec_sub(point, vec_mix(a, b, 0.5));
    const bool drawn = shape->part >= 1 || fmod(vec_heading_deg(spoke) + 450, 360) < 360 * shape->part;
    return drawn ? fabs(vec_length(spoke) - (b.x - a.x) / 2) : INFINITY;
}

static Vec to_pixels(const Paint *paint, Vec point) {
    return vec_add(paint->corner, vec_scale(point, paint->scale));
}

static void fill(const Paint *paint, Shape shape, Ink ink) {
    shape.a = to_pixels(paint, shape.a);
    shape.b = to_pixels(paint, shape.b);
    const double reach = shape.radius * paint->scale + 0.5;
    const int left = (int)fmax(0, fmin(shape.a.x, shape.b.x) - reach);
    const int top = (int)fmax(0, fmin(shape.a.y, shape.b.y) - reach);
    const int right = (int)fmin(paint->surface->w - 1, fmax(shape.a.x, shape.b.x) + reach);
    const int bottom = (int)fmin(paint->surface->h - 1, fmax(shape.a.y, shape.b.y) + reach);
    for (int y = top; y <= bottom; y++) {
        for (int x = left; x <= right; x++) {
            const double cover = reach - distance_to_core(&shape, (Vec){x + 0.5, y + 0.5});
            if (cover > 0) paint_pixel(paint, x, y, ink_faded(ink, cover));
        }
    }
}

void paint_line(const Paint *paint, Vec from, Vec to, double width, Ink ink) {
    fill(paint, (Shape){CORE_SEGMENT, from, to, width / 2, 0}, ink);
}

void paint_disc(const Paint *paint, Vec center, double radius, Ink ink) {
    fill(paint, (Shape){CORE_SEGMENT, center, center, radius, 0}, ink);
}

void paint_ring(const Paint *paint, Vec center, double radius, double part, Ink ink) {
    const Vec half = {radius, radius};
    fill(paint, (Shape){CORE_ARC, vec_sub(center, half), vec_add(center, half), 1, part}, ink);
}

void paint_box(const Paint *paint, Vec corner, Vec size, double rounding, Ink ink) {
    const Vec inset = {rounding, rounding};
    fill(paint, (Shape){CORE_BOX, vec_add(corner, inset), vec_sub(vec_add(corner, size), inset), rounding, 0},
         ink);
}

double paint_text_width(const Paint *paint, Font font, const char *text) {
    int width_px = 0;
    TTF_SizeUTF8(paint->fonts[font], text, &width_px, NULL);
    return width_px / paint->scale;
}

double paint_text(const Paint *paint, Vec at, Align align, Font font, Ink ink, const char *text) {
    const SDL_Color color = {(Uint8)(ink >> 16), (Uint8)(ink >> 8), (Uint8)ink, (Uint8)(ink >> 24)};
    SDL_Surface *glyphs = TTF_RenderUTF8_Blended(paint->fonts[font], text, color);
    if (!glyphs) return 0;
    const Vec anchor = to_pixels(paint, at);
    const int width_px = glyphs->w;
    SDL_Rect place = {.x = (int)(anchor.x - width_px * 0.5 * align),
                      .y = (int)round(anchor.y - glyphs->h * 0.5)};
    SDL_BlitSurface(glyphs, NULL, paint->surface, &place);
    SDL_FreeSurface(glyphs);
    return width_px / paint->scale;
}
