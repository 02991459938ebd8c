#include "viewer/raster/bitmap.h"

#include <SDL_image.h>

bool bitmap_create(Bitmap *bitmap, int32_t width, int32_t height) {
    *bitmap = (Bitmap){calloc((size_t)width * (size_t)height, sizeof *bitmap->pixels), width, height};
    return bitmap->pixels != NULL;
}

void bitmap_free(Bitmap *bitmap) {
    free(bitmap->pixels);
    *bitmap = (Bitmap){0};
}

static uint32_t average(uint32_t p, uint32_t q, uint32_t r, uint32_t s) {
    const uint32_t mask = 0xff00ffU, half = 0x20002U;
    const uint32_t even = (p & mask) + (q & mask) + (r & mask) + (s & mask) + half;
    const uint32_t odd = (p >> 8 & mask) + (q >> 8 & mask) + (r >> 8 & mask) + (s >> 8 & mask) + half;
    return (even >> 2 & mask) | (odd >> 2 & mask) << 8;
}

bool bitmap_halve(const Bitmap *bitmap, Bitmap *half) {
    if (!bitmap_create(half, (bitmap->width + 1) / 2, (bitmap->height + 1) / 2)) return false;
    for (int32_t y = 0; y < half->height; y++) {
        const uint32_t *upper = bitmap_row(bitmap, 2 * y);
        const uint32_t *lower = 2 * y + 1 < bitmap->height ? bitmap_row(bitmap, 2 * y + 1) : upper;
        uint32_t *out = bitmap_row(half, y);
        for (int32_t left = 0, last = bitmap->width - 1; left <= last; left += 2) {
            const int32_t right = left + (left < last);
            *out++ = average(upper[left], upper[right], lower[left], lower[right]);
        }
    }
    return true;
}

/* Calls the one decoder that the checked header is for. Left to guess, SDL_image might take another. */
static SDL_Surface *decode_as(ImageFormat format, const uint8_t *bytes, size_t size) {
    static SDL_Surface *(*const decoders[IMAGE_FORMAT_COUNT])(SDL_RWops *) = {
        [IMAGE_PNG] = IMG_LoadPNG_RW, [IMAGE_JPEG] = IMG_LoadJPG_RW,  [IMAGE_GIF] = IMG_LoadGIF_RW,
        [IMAGE_BMP] = IMG_LoadBMP_RW, [IMAGE_WEBP] = IMG_LoadWEBP_RW,
    };
    SDL_RWops *stream = SDL_RWFromConstMem(bytes, (int)size);
    SDL_Surface *surface = stream ? decoders[format](stream) : NULL;
    if (stream) SDL_RWclose(stream);
    return surface;
}

/* libpng prints its complaints about colour profiles, and inflates text chunks however large they are. */
static SDL_Surface *decode(const ArtImage *image) {
    if (image->header.format != IMAGE_PNG) return decode_as(image->header.format, image->bytes, image->size);
    uint8_t *stripped = malloc(image->size);
    if (!stripped) SDL_OutOfMemory();
    SDL_Surface *surface =
        stripped ? decode_as(IMAGE_PNG, stripped, image_strip_png(image->bytes, image->size, stripped))
                 : NULL;
    free(stripped);
    return surface;
}

/* A copy without blending leaves pixels of the colour key clear, and keeps the alpha of all others. */
static bool copy_surface(SDL_Surface *surface, Bitmap *bitmap) {
    if (!bitmap_create(bitmap, surface->w, surface->h)) return SDL_OutOfMemory() == 0;
    SDL_Surface *target = SDL_CreateRGBSurfaceWithFormatFrom(bitmap->pixels, bitmap->width, bitmap->height,
                                                             32, bitmap->width * 4, SDL_PIXELFORMAT_ARGB8888);
    const bool copied = target && SDL_SetSurfaceBlendMode(surface, SDL_BLENDMODE_NONE) == 0 &&
                        SDL_BlitSurface(surface, NULL, target, NULL) == 0;
    SDL_FreeSurface(target);
    return copied;
}

/* SDL_image hands over a CMYK JPEG's four inks, inverted as Adobe stores them, as if they were colours. */
static bool copy_inks(const SDL_Surface *surface, Bitmap *bitmap) {
    if (!bitmap_create(bitmap, surface->w, surface->h)) return SDL_OutOfMemory() == 0;
    for (int32_t y = 0; y < bitmap->height; y++) {
        const uint8_t *inks = (const uint8_t *)surface->pixels + (ptrdiff_t)y * surface->pitch;
        for (int32_t x = 0; x < bitmap->width; x++, inks += 4) {
            const uint32_t without_black = (uint32_t)inks[0] << 16 | (uint32_t)inks[1] << 8 | inks[2];
            bitmap_row(bitmap, y)[x] = COLOR_OPAQUE(pixel_scale(without_black, inks[3]));
        }
    }
    return true;
}

static void multiply_by_alpha(const Bitmap *bitmap, Color transparent) {
    for (uint32_t *pixel = bitmap->pixels, *end = bitmap_row(bitmap, bitmap->height); pixel < end; pixel++) {
        if (*pixel == transparent) *pixel = 0;
        if (*pixel < 0xff000000U) *pixel = pixel_scale(*pixel | 0xff000000U, *pixel >> 24);
    }
}

bool bitmap_decode(Bitmap *bitmap, const ArtImage *image, Problems *problems) {
    *bitmap = (Bitmap){0};
    SDL_Surface *surface = decode(image);
    const bool as_stated = surface && surface->w == image->header.width && surface->h == image->header.height;
    const bool has_inks = surface && image->header.format == IMAGE_JPEG && surface->format->Amask != 0;
    const bool decoded = as_stated && (has_inks ? copy_inks(surface, bitmap) : copy_surface(surface, bitmap));
    if (decoded) {
        multiply_by_alpha(bitmap, image->transparent);
    } else {
        problems_warn(problems, image->name, 0, "cannot decode the image (%s); the map goes without it",
                      surface && !as_stated ? "its size is not what its header says" : SDL_GetError());
        bitmap_free(bitmap);
    }
    SDL_FreeSurface(surface);
    return decoded;
}
