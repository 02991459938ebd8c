/* Small pictures of found moments, kept for as long as they are in view. */
#pragma once

#include "viewer/desk/search/search.h"

#define THUMBNAIL_SLOTS 64

/* A zeroed one is empty. */
typedef struct {
    Canvas canvases[THUMBNAIL_SLOTS];
    uint64_t drawn_from[THUMBNAIL_SLOTS];
} Thumbnails;

/* The way that its entity came, on the map around it. */
void thumbnails_draw(Thumbnails *thumbnails, const Search *search, size_t index, const Painter *painter,
                     Rect rect);
void thumbnails_free(Thumbnails *thumbnails);
