/* Sprites into pixels: discs, headings, health rings and icons. */
#pragma once

#include "viewer/raster/painter.h"
#include "viewer/scene/scene.h"

/* The ground that large things such as smoke cover. It lies under the trails. */
void sprites_draw_extents(const Sprites *sprites, const Canvas *canvas, const Scene *scene, const Lens *lens);
/* Uses the renderer's strokes. */
void sprites_draw(const Sprites *sprites, const Painter *painter, const Scene *scene, const Lens *lens);
