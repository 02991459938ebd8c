#include "viewer/widgets/scroll.h"

#include "formats/base/geometry.h"

#define BAR_WIDTH 10
#define SHORTEST_THUMB 24
#define POINTS_PER_NOTCH 72

/* The rows follow a finger, and the one that it went down on is then not tapped. */
static void follow_finger(Scroll *scroll, Gui *gui, Rect rows, double row_height) {
    const Pointer *pointer = &gui->pointer;
    if (pointer->pressed) scroll->first_when_pressed = scroll->first;
    if (!pointer->is_finger || !pointer->down || !pointer->has_dragged || gui->blocked ||
        !rect_contains(rows, pointer->pressed_at))
        return;
    gui_seize(gui, "rows under a finger");
    scroll->first = scroll->first_when_pressed + (pointer->pressed_at.y - pointer->at.y) / row_height;
}

VisibleRows scroll_pass(Scroll *scroll, Gui *gui, const char *name, Rect area, size_t count,
                        double row_height) {
    const double in_view = greater(floor(area.height / row_height + 0.01), 0),
                 most = greater((double)count - in_view, 0);
    const double notches = gui_wheel(gui, area);
    scroll->first -= notches * greater(round(POINTS_PER_NOTCH / row_height), 1);
    if (most > 0)
        follow_finger(scroll, gui, (Rect){area.x, area.y, area.width - BAR_WIDTH, area.height}, row_height);
    scroll->first = clamp(scroll->first, 0, most);
    if (most > 0 && in_view > 0) {
        const Rect bar = rect_take_right(&area, BAR_WIDTH);
        const double thumb =
            lesser(greater(bar.height * in_view / (double)count, SHORTEST_THUMB), bar.height - 1);
        const Touch touch = gui_touch(gui, name, bar);
        if (touch.held)
            scroll->first =
                most * clamp((gui->pointer.at.y - bar.y - thumb / 2) / (bar.height - thumb), 0, 1);
        paint_rounded(&gui->painter,
                      (Rect){bar.x + 4, bar.y + (bar.height - thumb) * scroll->first / most, 4, thumb}, 2,
                      touch.hovered || touch.held ? THEME_TEXT_SOFT : THEME_RAISED);
    }
    const double first = round(scroll->first);
    return (VisibleRows){area, row_height, (size_t)first, (size_t)lesser(first + in_view, (double)count)};
}

Rect rows_rect(const VisibleRows *rows, size_t index) {
    return (Rect){rows->area.x, rows->area.y + (double)(index - rows->first) * rows->row_height,
                  rows->area.width, rows->row_height};
}

void scroll_reveal(Scroll *scroll, size_t index, double rows_in_view) {
    scroll->first = clamp(scroll->first, (double)index + 1 - floor(rows_in_view), (double)index);
}
