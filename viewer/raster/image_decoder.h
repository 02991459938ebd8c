/* What a port supplies to read images. Several threads may decode at once. */
#pragma once

#include "maps/image_header.h"
#include "viewer/raster/bitmap.h"

/* The pixels as stored, not yet multiplied by their alpha. Returns NULL, or else why there is no bitmap, in
 * words that last until the thread's next call. */
const char *image_decode(Bitmap *bitmap, const ImageHeader *header, const uint8_t *bytes, size_t size);
