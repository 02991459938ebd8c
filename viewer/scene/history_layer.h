/* Old trails, kept as clear tiles that are fixed to the ground. A view that pans or follows someone draws
 * only the tiles that come into it, and the picture is the same as if it had drawn them all. */
#pragma once

#include "viewer/scene/scene.h"

/* The viewport in which old trails are drawn. That of a view that glides is moved, by half a pixel at most,
 * onto the tiles' grid. */
Viewport history_viewport(const Scene *scene, const Lens *lens);
/* Lays the first `slab_count` slabs on a canvas that is the lens's area. `*layer` starts as NULL. What memory
 * does not suffice for is left undrawn. */
void history_layer_draw(HistoryLayer **layer, Renderer *renderer, const Canvas *canvas, const Scene *scene,
                        const Lens *lens, int32_t slab_count);
/* NULL is ignored. */
void history_layer_free(HistoryLayer *layer);
