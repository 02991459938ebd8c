/* Arrows at the edge of a view, toward the players whom it leaves out. */
#pragma once

#include "viewer/raster/labels.h"
#include "viewer/scene/scene.h"

#define MOST_EDGE_ARROWS 16

/* Team-mates who lie the same way share one. */
typedef struct {
    ScreenPoint at, way; /* `way` is one pixel long */
    uint32_t entity;     /* the first of them, as an index */
    size_t players;
    Color color;
} EdgeArrow;

typedef struct {
    EdgeArrow items[MOST_EDGE_ARROWS];
    size_t count;
} EdgeArrows;

/* None unless the lens asks for them. */
void edge_arrows_gather(EdgeArrows *arrows, const Scene *scene, const Lens *lens);
/* Also keeps labels off them. */
void edge_arrows_draw(const EdgeArrows *arrows, Labels *labels);
void edge_arrows_name(const EdgeArrows *arrows, Labels *labels, const Scene *scene);
