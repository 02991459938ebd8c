#include "viewer/scene/icon_images.h"

#include "formats/platform/platform.h"
#include "maps/load/loader.h"
#include "viewer/raster/image_decoder.h"

/* No icon is drawn larger, so more would only cost memory and time. */
#define KEPT_SIDE 128

/* Returns NULL, or else why there is no bitmap. */
static const char *decode(Bitmap *bitmap, const uint8_t *bytes, size_t size) {
    ImageHeader header;
    if (!image_header_read(bytes, size, &header)) return "it is not a whole PNG, JPEG, GIF, BMP or WebP";
    if (header.width > LIMIT_ICON_SIDE || header.height > LIMIT_ICON_SIDE)
        return "it is past the limit of 1024 pixels a side";
    const char *cause = image_decode(bitmap, &header, bytes, size);
    if (cause) return cause;
    bitmap_multiply_by_alpha(bitmap, COLOR_NONE);
    while (bitmap->width > KEPT_SIDE || bitmap->height > KEPT_SIDE) {
        Bitmap half;
        const bool halved = bitmap_halve(bitmap, &half);
        bitmap_free(bitmap);
        if (!halved) return "out of memory";
        *bitmap = half;
    }
    return NULL;
}

static const char *read_stream(Bitmap *bitmap, FILE *stream) {
    const int64_t size = platform_open_file_facts(stream).size;
    if (size > (int64_t)LIMIT_ICON_BYTES) return "it is past the limit of 4 MiB";
    uint8_t *bytes = malloc((size_t)size + 1);
    if (!bytes) return "out of memory";
    const char *cause = decode(bitmap, bytes, fread(bytes, 1, (size_t)size, stream));
    free(bytes);
    return cause;
}

static Bitmap read_image(const char *icon, const char *replay_path, Problems *problems) {
    const Path path = reference_path(icon, replay_path);
    Problems opening = {0};
    Bitmap bitmap = {0};
    FILE *stream = platform_open_regular(path.text, &opening);
    const char *cause = stream ? read_stream(&bitmap, stream) : opening.first[SEVERITY_ERROR];
    if (stream) fclose(stream);
    if (!cause) return bitmap;
    problems_depart(problems, replay_path, 0, "the icon \"%s\" is drawn as a plain dot: %s", icon, cause);
    return (Bitmap){0};
}

static void add(IconImages *images, const char *icon, const Match *match, Problems *problems) {
    if (!icon_is_image(icon) || images->is_past_limit || names_find(&images->names, icon) != NO_INDEX) return;
    if (images->bitmaps.count == LIMIT_ICON_IMAGES) {
        images->is_past_limit = true;
        problems_depart(problems, match->path.text, 0,
                        "more than the limit of %d images are icons; the rest are drawn as plain dots",
                        LIMIT_ICON_IMAGES);
    } else if (ARRAY_RESERVE(images->bitmaps, images->bitmaps.count + 1) &&
               names_add(&images->names, icon) != NO_INDEX) {
        images->bitmaps.items[images->bitmaps.count++] = read_image(icon, match->path.text, problems);
    }
}

void icon_images_update(IconImages *images, const Match *match, Problems *problems) {
    const Replay *replay = &match->replay;
    for (size_t e = 0; e < replay->entities.count; e++) {
        const Entity *entity = &replay->entities.items[e];
        for (size_t l = 0; l < entity->lives.count; l++)
            add(images, entity->lives.items[l].description.icon, match, problems);
    }
    for (size_t i = 0; i < replay->events.count; i++)
        add(images, replay->events.items[i].icon, match, problems);
    for (size_t i = 0; i < replay->shapes.icons.list.count; i++)
        add(images, replay->shapes.icons.list.items[i], match, problems);
}

void icon_images_free(IconImages *images) {
    for (size_t i = 0; i < images->bitmaps.count; i++) bitmap_free(&images->bitmaps.items[i]);
    ARRAY_FREE(images->bitmaps);
    names_free(&images->names);
    images->is_past_limit = false;
}

const Bitmap *icon_images_find(const IconImages *images, const char *icon) {
    const uint32_t index = icon ? names_find(&images->names, icon) : NO_INDEX;
    return index != NO_INDEX && images->bitmaps.items[index].pixels ? &images->bitmaps.items[index] : NULL;
}

/* The mean of the square that is `step` pixels wide from `corner`. What lies off the image is clear. */
static uint32_t mean_of_square(const Bitmap *image, ScreenPoint corner, double step, double opacity) {
    double sums[4] = {0};
    const int32_t right = (int32_t)lesser(ceil(corner.x + step), image->width);
    const int32_t bottom = (int32_t)lesser(ceil(corner.y + step), image->height);
    for (int32_t y = (int32_t)greater(corner.y, 0); y < bottom; y++) {
        const double height = lesser(y + 1, corner.y + step) - greater(y, corner.y);
        for (int32_t x = (int32_t)greater(corner.x, 0); x < right; x++) {
            const double area = height * (lesser(x + 1, corner.x + step) - greater(x, corner.x));
            for (size_t c = 0; c < 4; c++) sums[c] += area * (bitmap_row(image, y)[x] >> 8 * c & 0xff);
        }
    }
    uint32_t mean = 0;
    for (size_t c = 0; c < 4; c++)
        mean |= (uint32_t)clamp(sums[c] * opacity / (step * step) + 0.5, 0, 255) << 8 * c;
    return mean;
}

void icon_image_draw(const Bitmap *image, const Canvas *canvas, ScreenPoint center, double side_px,
                     double opacity) {
    const double step = greater(image->width, image->height) / greater(side_px, 1);
    const Rect rect = rect_around(center, image->width / step, image->height / step);
    const PixelBox box = canvas_touched(canvas, rect);
    for (int32_t y = box.top; y < box.bottom; y++) {
        uint32_t *row = canvas_row(canvas, y);
        for (int32_t x = box.left; x < box.right; x++) {
            const ScreenPoint corner = {(x - rect.x) * step, (y - rect.y) * step};
            row[x] = pixel_over(row[x], mean_of_square(image, corner, step, opacity));
        }
    }
}
