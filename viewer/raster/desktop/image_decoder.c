#include "viewer/raster/image_decoder.h"

#include <SDL_image.h>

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
static SDL_Surface *decode_png(const uint8_t *bytes, size_t size) {
    uint8_t *stripped = malloc(size);
    if (!stripped) SDL_OutOfMemory();
    SDL_Surface *surface =
        stripped ? decode_as(IMAGE_PNG, stripped, image_strip_png(bytes, size, stripped)) : NULL;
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

const char *image_decode(Bitmap *bitmap, const ImageHeader *header, const uint8_t *bytes, size_t size) {
    /* Left alone, SDL_image would set up each decoder at its first use, with no guard against threads. */
    static SDL_SpinLock setup_lock;
    SDL_AtomicLock(&setup_lock);
    IMG_Init(IMG_INIT_PNG | IMG_INIT_JPG | IMG_INIT_WEBP);
    SDL_AtomicUnlock(&setup_lock);

    *bitmap = (Bitmap){0};
    SDL_Surface *surface =
        header->format == IMAGE_PNG ? decode_png(bytes, size) : decode_as(header->format, bytes, size);
    if (!surface) return SDL_GetError();
    const bool as_stated = surface->w == header->width && surface->h == header->height;
    const bool has_inks = header->format == IMAGE_JPEG && surface->format->Amask != 0;
    const bool decoded = as_stated && (has_inks ? copy_inks(surface, bitmap) : copy_surface(surface, bitmap));
    SDL_FreeSurface(surface);
    if (decoded) return NULL;
    bitmap_free(bitmap);
    return as_stated ? SDL_GetError() : "its size is not what its header says";
}
