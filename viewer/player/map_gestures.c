#include "viewer/player/map_gestures.h"

#define ZOOM_PER_NOTCH 1.25

MapTouch map_gestures(Gui *gui, Screening *screening, const StageLayout *layout, ScreenPoint *dragged_to) {
    const Touch touch = gui_touch(gui, "map", layout->area);
    const Scene scene = screening_scene(screening);
    const Viewport viewport = stage_viewport(&gui->painter, &scene, layout);
    const ScreenPoint at = {gui->pointer.at.x * gui->painter.scale, gui->pointer.at.y * gui->painter.scale};
    if (touch.pressed) *dragged_to = at;
    if (touch.held && gui->pointer.has_dragged) {
        stage_pan(&screening->view, &viewport, (ScreenPoint){at.x - dragged_to->x, at.y - dragged_to->y});
        *dragged_to = at;
    }
    const double notches = gui_wheel(gui, layout->area);
    if (notches != 0)
        stage_zoom(&screening->view, &scene, &viewport, at, pow(ZOOM_PER_NOTCH, clamp(notches, -50, 50)));
    return (MapTouch){touch.hovered, touch.clicked && !gui->pointer.has_dragged, at,
                      viewport_to_plane(&viewport, at)};
}
