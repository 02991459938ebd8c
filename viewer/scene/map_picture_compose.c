#include "viewer/scene/map_picture_compose.h"

#include <assert.h>

#include "formats/base/limits.h"
#include "viewer/raster/canvas.h"
#include "viewer/raster/image_decoder.h"

/* Art that needs more work than this, in pixels copied, is painted smaller, so that opening takes seconds. */
#define MOST_WORK 0x1p31
/* What a pixel that is resampled costs, beside one that is copied. */
#define RESAMPLING_COST 16
/* Art past the limit on an image's side is not worth the memory of the largest image. */
#define MOST_REDUCED_PIXELS (8192.0 * 8192.0)

typedef struct {
    Bitmap bitmap;
    bool tried;
} StampSource;

typedef struct {
    const MapArt *art;
    Problems *problems;
    StampSource *sheets; /* one for each of the art's images, decoded when first needed */
    Bitmap target;
    double reduction, work;
} Composer;

/* A stamp in the target's pixels. */
typedef struct {
    ArtPiece piece;
    PlanePoint corner, across, down;
    PixelBox box;
    bool is_pixel_for_pixel;
    Color tint;
    uint32_t opacity; /* to 255 */
} Placement;

static bool decode(Bitmap *bitmap, const ArtImage *image, Problems *problems) {
    const char *cause = image_decode(bitmap, &image->header, image->bytes, image->size);
    if (cause) {
        problems_warn(problems, image->name, 0, "cannot decode the image (%s); the map goes without it",
                      cause);
        return false;
    }
    bitmap_multiply_by_alpha(bitmap, image->transparent);
    return true;
}

static bool is_unit_step(PlanePoint step) {
    return step.a * step.b == 0 && fabs(step.a + step.b) == 1;
}

static PlanePoint moved(PlanePoint point, PlanePoint step, double count) {
    return (PlanePoint){point.a + step.a * count, point.b + step.b * count};
}

static Placement place(const Composer *composer, const ArtStamp *stamp) {
    const PlanePoint zero = {0, 0};
    const double scale = 1 / composer->reduction;
    Placement at = {.piece = stamp->piece,
                    .corner = moved(zero, stamp->corner, scale),
                    .across = moved(zero, stamp->across, scale),
                    .down = moved(zero, stamp->down, scale),
                    .tint = stamp->tint,
                    .opacity = (uint32_t)(stamp->opacity * 255 + 0.5)};
    /* Tiled snaps only what is neither flipped, turned nor scaled to whole pixels. */
    const PlanePoint snapped = {floor(at.corner.a + 0.5), floor(at.corner.b + 0.5)};
    const bool is_on_grid = snapped.a == at.corner.a && snapped.b == at.corner.b;
    at.is_pixel_for_pixel = is_unit_step(at.across) && is_unit_step(at.down) &&
                            (is_on_grid || (at.across.a == 1 && at.down.b == 1));
    if (at.is_pixel_for_pixel) at.corner = snapped;
    const PlanePoint top_right = moved(at.corner, at.across, at.piece.width);
    PlaneBox box = box_include((PlaneBox){at.corner, at.corner}, top_right);
    box = box_include(box_include(box, moved(at.corner, at.down, at.piece.height)),
                      moved(top_right, at.down, at.piece.height));
    const Bitmap *target = &composer->target;
    at.box = (PixelBox){(int32_t)clamp(floor(box.min.a), 0, target->width),
                        (int32_t)clamp(floor(box.min.b), 0, target->height),
                        (int32_t)clamp(ceil(box.max.a), 0, target->width),
                        (int32_t)clamp(ceil(box.max.b), 0, target->height)};
    return at;
}

/* Tiled multiplies over the tile as if white lay behind it, and then restores the tile's alpha. */
static uint32_t tinted(uint32_t pixel, Color tint) {
    const uint32_t alpha = pixel >> 24, on_white = pixel_over(NO_TINT, pixel);
    uint32_t product = 0xff000000U;
    for (int32_t shift = 0; shift < 24; shift += 8) {
        product |= ((on_white >> shift & 0xff) * (tint >> shift & 0xff) + 127) / 255 << shift;
    }
    return pixel_scale(pixel_scale(product, alpha), tint >> 24);
}

static inline void lay(uint32_t *under, uint32_t pixel, const Placement *at) {
    if (pixel == 0) return;
    if (at->tint != NO_TINT) pixel = tinted(pixel, at->tint);
    if (at->opacity < 255) pixel = pixel_scale(pixel, at->opacity);
    *under = pixel >= 0xff000000U ? pixel : pixel_over(*under, pixel);
}

/* The place on the piece, in its pixels, that a way on the target corresponds to. */
static PlanePoint on_piece(const Placement *at, double x, double y) {
    const double area = at->across.a * at->down.b - at->across.b * at->down.a;
    return (PlanePoint){(x * at->down.b - y * at->down.a) / area,
                        (y * at->across.a - x * at->across.b) / area};
}

static void copy_stamp(const Bitmap *target, const Bitmap *sheet, const Placement at) {
    const PlanePoint start = on_piece(&at, at.box.left + 0.5 - at.corner.a, at.box.top + 0.5 - at.corner.b);
    const uint32_t *first =
        bitmap_row(sheet, at.piece.top + (int32_t)start.b) + at.piece.left + (int32_t)start.a;
    const ptrdiff_t right = (ptrdiff_t)at.across.a + (ptrdiff_t)at.down.a * sheet->width;
    const ptrdiff_t below = (ptrdiff_t)at.across.b + (ptrdiff_t)at.down.b * sheet->width;
    for (int32_t y = 0; y < at.box.bottom - at.box.top; y++) {
        uint32_t *row = bitmap_row(target, at.box.top + y) + at.box.left;
        for (int32_t x = 0; x < at.box.right - at.box.left; x++)
            lay(&row[x], first[y * below + x * right], &at);
    }
}

/* Never reaches outside the piece, where the neighbouring tile lies. */
static uint32_t sample(const Bitmap *sheet, const ArtPiece *piece, PlanePoint point) {
    const int32_t x = (int32_t)(clamp(point.a - 0.5, 0, piece->width - 1) * 256);
    const int32_t y = (int32_t)(clamp(point.b - 0.5, 0, piece->height - 1) * 256);
    const uint32_t across = (uint32_t)x & 255, down = (uint32_t)y & 255;
    const uint32_t *upper = bitmap_row(sheet, piece->top + (y >> 8)) + piece->left + (x >> 8);
    const uint32_t *lower = down > 0 ? upper + sheet->width : upper;
    return pixel_between(pixel_between(upper[0], upper[across > 0], across),
                         pixel_between(lower[0], lower[across > 0], across), down);
}

static void resample_stamp(const Bitmap *target, const Bitmap *sheet, const Placement at) {
    const PlanePoint step = on_piece(&at, 1, 0);
    const PlaneBox whole = {{0, 0}, {at.piece.width, at.piece.height}};
    for (int32_t y = at.box.top; y < at.box.bottom; y++) {
        const PlanePoint start = on_piece(&at, 0.5 - at.corner.a, y + 0.5 - at.corner.b);
        uint32_t *row = bitmap_row(target, y);
        for (int32_t x = at.box.left; x < at.box.right; x++) {
            const PlanePoint point = moved(start, step, x);
            if (box_contains(whole, point)) lay(&row[x], sample(sheet, &at.piece, point), &at);
        }
    }
}

static void paint_stamp(void *context, const ArtStamp *stamp) {
    Composer *composer = context;
    const Placement at = place(composer, stamp);
    StampSource *sheet = &composer->sheets[at.piece.image];
    if (pixel_box_is_empty(at.box)) return;
    if (!sheet->tried) decode(&sheet->bitmap, &composer->art->images[at.piece.image], composer->problems);
    sheet->tried = true;
    if (!sheet->bitmap.pixels) return;
    assert(at.piece.left >= 0 && at.piece.left + at.piece.width <= sheet->bitmap.width);
    assert(at.piece.top >= 0 && at.piece.top + at.piece.height <= sheet->bitmap.height);
    (at.is_pixel_for_pixel ? copy_stamp : resample_stamp)(&composer->target, &sheet->bitmap, at);
}

static void weigh_stamp(void *context, const ArtStamp *stamp) {
    Composer *composer = context;
    const Placement at = place(composer, stamp);
    if (pixel_box_is_empty(at.box)) return;
    const double pixels = (double)(at.box.right - at.box.left) * (at.box.bottom - at.box.top);
    composer->work += pixels * (at.is_pixel_for_pixel ? 1 : RESAMPLING_COST);
}

static bool is_affordable(Composer *composer) {
    const double width = ceil(box_width(composer->art->frame) / composer->reduction);
    const double height = ceil(box_height(composer->art->frame) / composer->reduction);
    if (greater(width, height) > LIMIT_IMAGE_SIDE) return false;
    if (composer->reduction > 1 && width * height > MOST_REDUCED_PIXELS) return false;
    composer->target = (Bitmap){NULL, (int32_t)width, (int32_t)height};
    composer->work = 0;
    map_art_visit(composer->art, weigh_stamp, composer);
    if (composer->work <= MOST_WORK || width * height == 1) return true;
    /* Halving a side at best quarters the work, so sizes that cannot do are passed over unweighed. */
    composer->reduction *= exp2(floor(log2(composer->work / MOST_WORK) / 2));
    return false;
}

bool map_picture_compose(Bitmap *bitmap, const MapArt *art, double *reduction, Problems *problems) {
    *reduction = 1;
    if (!art->is_tiled && art->images[0].header.flips == 0) return decode(bitmap, art->images, problems);
    Composer composer = {art, problems, calloc(art->image_count + 1, sizeof(StampSource)), .reduction = 1};
    while (!is_affordable(&composer)) composer.reduction *= 2;
    if (composer.sheets && bitmap_create(&composer.target, composer.target.width, composer.target.height)) {
        map_art_visit(art, paint_stamp, &composer);
    } else {
        problems_warn(problems, art->file, 0, "out of memory for the map's art; the map goes without it");
    }
    if (composer.target.pixels && composer.reduction > 1) {
        problems_note(problems, art->file, 0,
                      "its art is too large to hold, so it is drawn at 1/%lld of its size",
                      (long long)composer.reduction);
    }
    for (size_t i = 0; composer.sheets && i < art->image_count; i++) bitmap_free(&composer.sheets[i].bitmap);
    free(composer.sheets);
    *bitmap = composer.target;
    *reduction = composer.reduction;
    return bitmap->pixels != NULL;
}
