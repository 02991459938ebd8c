/* The entities present in a scene: their dots, headings and names. */
#pragma once

#include "viewer/raster/labels.h"
#include "viewer/scene/scene.h"

/* More than this many in view make a crowd. */
#define CROWD_SIZE 150

/* Replaces the list with those that are in view. */
void sprites_gather(Sprites *sprites, const Scene *scene, const Lens *lens);
/* The ground that large things such as smoke cover. It lies under the trails. */
void sprites_draw_extents(const Sprites *sprites, const Canvas *canvas, const Scene *scene, const Lens *lens);
void sprites_add_dots(const Sprites *sprites, Strokes *strokes, const Scene *scene, const Lens *lens);
void sprites_draw_selection(const Sprites *sprites, const Canvas *canvas, const Scene *scene,
                            const Lens *lens);
/* Keeps labels off the players. */
void sprites_reserve_dots(const Sprites *sprites, Labels *labels, const Scene *scene);
/* The selection's first, then as many players' as find room. */
void sprites_draw_names(const Sprites *sprites, Labels *labels, const Scene *scene);
