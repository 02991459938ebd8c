/* Dragging and zooming the map with the pointer. */
#pragma once

#include "viewer/player/viewing.h"
#include "viewer/scene/map_view.h"
#include "viewer/widgets/gui.h"

typedef struct {
    bool hovered;
    bool clicked;      /* pressed and released without a drag */
    ScreenPoint at_px; /* the pointer */
    PlanePoint at;
} MapTouch;

/* `*dragged_to` remembers the pointer between passes. Call it after the controls that lie over the map. */
MapTouch map_gestures(Gui *gui, Viewing *viewing, const MapViewLayout *layout, ScreenPoint *dragged_to);
