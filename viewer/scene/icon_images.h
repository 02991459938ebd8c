/* The images that a match names as icons, decoded. */
#pragma once

#include "viewer/playback/match.h"
#include "viewer/raster/bitmap.h"
#include "viewer/raster/canvas.h"

#define LIMIT_ICON_IMAGES 256
#define LIMIT_ICON_BYTES (4 * 1024 * 1024)
#define LIMIT_ICON_SIDE 1024

/* A zeroed one is empty. */
typedef struct {
    Names names;
    ARRAY(Bitmap) bitmaps; /* numbered as `names` is; one that could not be read has no pixels */
    bool is_past_limit;
} IconImages;

/* Reads those that it has not tried yet. Only `check` hears of one that cannot be read, since a game may use
 * the key in its own way. */
void icon_images_update(IconImages *images, const Match *match, Problems *problems);
void icon_images_free(IconImages *images);
/* NULL if `icon` is NULL, or is no image that could be read. */
const Bitmap *icon_images_find(const IconImages *images, const char *icon);
/* In its own colours and shape, with its longer side `side_px`. */
void icon_image_draw(const Bitmap *image, const Canvas *canvas, ScreenPoint center, double side_px,
                     double opacity);
