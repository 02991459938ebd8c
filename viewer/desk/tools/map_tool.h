/* A tool that takes over clicks on the map until Enter or Esc. Its NAME_start fills in a MapTool. */
#pragma once

#include "viewer/player/viewing.h"
#include "viewer/raster/painter.h"

typedef struct {
    const char *(*prompt)(const void *state);
    void (*draw)(const void *state, const Painter *painter, const Viewport *viewport);
    void (*click)(void *state, Viewing *viewing, PlanePoint at, Problems *problems);
    /* Enter. True if the tool is then done. */
    bool (*confirm)(void *state, Viewing *viewing, Problems *problems);
    /* Esc. It puts back what it changed. */
    void (*cancel)(void *state, Viewing *viewing);
} MapToolKind;

/* A zeroed one is no tool. */
typedef struct {
    const MapToolKind *kind;
    void *state; /* from malloc */
} MapTool;

static inline void map_tool_put_down(MapTool *tool) {
    free(tool->state);
    *tool = (MapTool){0};
}
