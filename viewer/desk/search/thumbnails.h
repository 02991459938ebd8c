/* Small pictures of a map, kept for as long as they are in view. */
#pragma once

#include "viewer/desk/search/search.h"

#define THUMBNAIL_SLOTS 64

/* A zeroed one is empty. */
typedef struct {
    Canvas canvases[THUMBNAIL_SLOTS];
    uint64_t drawn_from[THUMBNAIL_SLOTS];
} Thumbnails;

/* True if the picture is to be drawn now, with `*own`, since it is new or its `revision` or size has changed.
 */
bool thumbnails_need(Thumbnails *thumbnails, size_t index, uint64_t revision, const Painter *painter,
                     Rect rect, Painter *own);
void thumbnails_show(const Thumbnails *thumbnails, size_t index, const Painter *painter, Rect rect);
void thumbnails_free(Thumbnails *thumbnails);

/* Fills the canvas with that part of the map of one of the viewing's sources. */
Viewport thumbnail_draw_map(const Painter *painter, const Viewing *viewing, const Match *match, PlaneBox box,
                            int32_t floor);
/* A found moment's: the way that its entity came, on the map around it. */
void thumbnails_draw(Thumbnails *thumbnails, const Search *search, size_t index, const Painter *painter,
                     Rect rect);
