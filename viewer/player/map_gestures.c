#include "viewer/player/map_gestures.h"

#define ZOOM_PER_NOTCH 1.25

MapTouch map_gestures(Gui *gui, Viewing *viewing, const MapViewLayout *layout, ScreenPoint *dragged_to) {
    const Touch touch = gui_touch(gui, "map", layout->area);
    const Scene scene = viewing_scene(viewing);
    const Viewport viewport = map_view_viewport(&gui->painter, &scene, layout);
    const ScreenPoint at = {gui->pointer.at.x * gui->painter.scale, gui->pointer.at.y * gui->painter.scale};
    if (touch.pressed) *dragged_to = at;
    if (touch.held && gui->pointer.has_dragged) {
        map_view_pan(&viewing->view, &viewport, (ScreenPoint){at.x - dragged_to->x, at.y - dragged_to->y});
        *dragged_to = at;
    }
    const double notches = gui_wheel(gui, layout->area);
    if (notches != 0)
        map_view_zoom(&viewing->view, &scene, &viewport, at, pow(ZOOM_PER_NOTCH, clamp(notches, -50, 50)));
    return (MapTouch){touch.hovered, touch.clicked && !gui->pointer.has_dragged, at,
                      viewport_to_plane(&viewport, at)};
}
