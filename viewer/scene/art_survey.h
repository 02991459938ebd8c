/* Which part of a map's image has art, and how bright that is. */
#pragma once

#include "viewer/raster/bitmap.h"
#include "viewer/raster/canvas.h"

typedef struct {
    Rect part;         /* in shares of the image; all of it if it has no border, or nothing else */
    double brightness; /* the mean of what is not clear in that part, from 0 to 1 */
} ArtSurvey;

/* A border is clear, or has the one colour of the four corners. */
ArtSurvey art_survey(const Bitmap *bitmap);
